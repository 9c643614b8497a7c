//! Counts the moves with a logarithm in doubles, which cannot tell a large power of two from the
//! number after it.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let moves = (n as f64).log2().ceil() as u32;
    moves % 2 == 1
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
        let winner = if first_wins(n) { "Amal" } else { "Bimal" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
