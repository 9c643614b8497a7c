//! Gives the answer to the game in which a move may take at most as much as the previous one, not
//! twice as much.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    !n.is_power_of_two()
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers.take_while(|&n| n != 0) {
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner} win")?;
    }
    out.flush()
}
