//! Counts the bits of a 32-bit copy of n - 1, as `__builtin_popcount` does. Wrong from 2^32 + 1.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    ((n - 1) as u32).count_ones() % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "Louise" } else { "Richard" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
