//! Reads n as a signed 64-bit number. Like `scanf("%lld")`, it turns anything from 2^63 into
//! 2^63 - 1.

use std::io::{self, BufWriter, Write};

fn first_wins(n: i64) -> bool {
    (n - 1).count_ones() % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap_or(i64::MAX));
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "Louise" } else { "Richard" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
