//! Reduces the heaps modulo the largest move, 3, where the period is one more than that.

use std::io::{self, BufWriter, Write};

fn first_wins(heaps: &[u32]) -> bool {
    heaps.iter().fold(0, |xor, heap| xor ^ (heap % 3)) != 0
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
        let heaps: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&heaps) {
            "first"
        } else {
            "second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
