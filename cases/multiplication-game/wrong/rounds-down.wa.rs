//! Rounds down when it divides the target by 18, which misplaces the targets just past the end of
//! a band.

use std::io::{self, BufWriter, Write};

fn first_wins(mut n: u64) -> bool {
    while n > 18 {
        n /= 18;
    }
    n <= 9
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers {
        let winner = if first_wins(n) { "Stan" } else { "Ollie" };
        writeln!(out, "{winner} wins.")?;
    }
    out.flush()
}
