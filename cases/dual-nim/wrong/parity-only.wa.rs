//! Looks only at the count, and misses that an odd count wins when its XOR is already 0.

use std::io::{self, BufWriter, Write};

fn first_wins(values: &[u32]) -> bool {
    values.len() % 2 == 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let values: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&values) {
            "First"
        } else {
            "Second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
