//! Tests for blocks to remove with the product n(m - 1) in 32 bits, which can wrap to a negative
//! number.

use std::io::{self, BufWriter, Write};

fn first_wins(towers: i32, height: i32) -> bool {
    let removable = towers * (height - 1);
    removable > 0 && towers % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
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
