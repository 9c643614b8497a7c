//! Never resets the XOR, so each case starts from what the one before it left.

use std::io::{self, BufWriter, Write};

fn first_wins(values: &[u32], xor: &mut u32) -> bool {
    for value in values {
        *xor ^= value;
    }
    *xor == 0 || values.len() % 2 == 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let mut xor = 0;
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let values: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&values, &mut xor) {
            "First"
        } else {
            "Second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
