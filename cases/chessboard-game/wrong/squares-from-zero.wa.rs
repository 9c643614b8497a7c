//! Uses the pattern for a board that counts from 0 on squares that count from 1.

use std::io::{self, BufWriter, Write};

fn first_wins(x: u32, y: u32) -> bool {
    let cold = |coordinate: u32| matches!(coordinate % 4, 0 | 1);
    !(cold(x) && cold(y))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let x = numbers.next().unwrap();
        let y = numbers.next().unwrap();
        let winner = if first_wins(x, y) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
