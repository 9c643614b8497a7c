//! Counts the moves as if each lowered a tower by one block.

use std::io::{self, BufWriter, Write};

fn first_wins(towers: u64, height: u64) -> bool {
    towers * (height - 1) % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let towers = numbers.next().unwrap();
        let height = numbers.next().unwrap();
        let winner = if first_wins(towers, height) { "1" } else { "2" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
