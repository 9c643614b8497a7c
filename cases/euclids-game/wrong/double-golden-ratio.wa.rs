//! Compares the ratio with the golden ratio in doubles, which cannot tell them apart for large
//! Fibonacci neighbours such as `102334155 165580141`.

use std::io::{self, BufWriter, Write};

fn first_wins(a: u64, b: u64) -> bool {
    let phi = (1.0 + 5f64.sqrt()) / 2.0;
    a == b || a.max(b) as f64 / a.min(b) as f64 > phi
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        if (a, b) == (0, 0) {
            break;
        }
        let winner = if first_wins(a, b) { "Stan" } else { "Ollie" };
        writeln!(out, "{winner} wins")?;
    }
    out.flush()
}
