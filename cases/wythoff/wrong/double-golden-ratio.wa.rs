//! Multiplies by the golden ratio in doubles, which rounds up to a whole number for a few large
//! differences, first at `165580140 267914295`.

use std::io::{self, BufWriter, Write};

fn first_wins(a: i64, b: i64) -> bool {
    let phi = (1.0 + 5f64.sqrt()) / 2.0;
    ((a - b).abs() as f64 * phi) as i64 != a.min(b)
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        writeln!(out, "{}", u8::from(first_wins(a, b)))?;
    }
    out.flush()
}
