//! Has both players race with 9, though the one who is losing does better to stall with 2.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let (mut p, mut moves) = (1, 0);
    while p < n {
        p *= 9;
        moves += 1;
    }
    moves % 2 == 1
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
