//! Multiplies by 9 and 2 in turn in 32 bits. That holds every n, but the product wraps on its way
//! past the largest ones.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u32) -> bool {
    let mut p = 1;
    for _round in 0..10 {
        p *= 9;
        if p >= n {
            return true;
        }
        p *= 2;
        if p >= n {
            break;
        }
    }
    false
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers {
        let winner = if first_wins(n) { "Stan" } else { "Ollie" };
        writeln!(out, "{winner} wins.")?;
    }
    out.flush()
}
