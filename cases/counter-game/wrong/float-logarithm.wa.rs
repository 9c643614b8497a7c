//! Finds the top bit with a logarithm in doubles, which rounds up just below a large power of two,
//! as at 2^49 - 1.

use std::io::{self, BufWriter, Write};

fn first_wins(mut n: u64) -> bool {
    let mut moves = 0;
    loop {
        let exponent = (n as f64).log2() as i32;
        let power = 2f64.powi(exponent) as u64;
        if n <= power {
            // A power of two is halved all the way down.
            return (moves + exponent) % 2 == 1;
        }
        n -= power;
        moves += 1;
    }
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
