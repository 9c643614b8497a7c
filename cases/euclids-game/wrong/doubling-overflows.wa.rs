//! Doubles the smaller number in 32 bits, which wraps to a negative number from 2^30 on.

use std::io::{self, BufWriter, Write};

fn first_wins(a: i32, b: i32) -> bool {
    let (mut larger, mut smaller) = (a.max(b), a.min(b));
    let mut first_to_move = true;
    while larger != smaller && larger < 2 * smaller {
        (larger, smaller) = (smaller, larger - smaller);
        first_to_move = !first_to_move;
    }
    first_to_move
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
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
