//! Counts the subtractions and forgets the halvings that follow them. Wrong from n = 2.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let subtractions = n.count_ones() - 1;
    subtractions % 2 == 1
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
        let winner = if first_wins(n) { "Amal" } else { "Bimal" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
