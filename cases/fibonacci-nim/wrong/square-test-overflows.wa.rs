//! Asks whether 5n^2 + 4 or 5n^2 - 4 is a square. That overflows signed 64 bits for the largest
//! Fibonacci number in range.

use std::io::{self, BufWriter, Write};

fn is_square(x: i64) -> bool {
    let root = (x as f64).sqrt().round() as i64;
    root * root == x
}

fn first_wins(n: i64) -> bool {
    !is_square(5 * n * n + 4) && !is_square(5 * n * n - 4)
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers.take_while(|&n| n != 0) {
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner} win")?;
    }
    out.flush()
}
