//! Has a table of 100 entries, which ends just before the largest pile.

use std::io::{self, BufWriter, Write};

fn first_wins(n: usize) -> bool {
    let mut wins = [false; 100];
    for pile in 2..=n {
        wins[pile] = [2, 3, 5]
            .iter()
            .any(|&take| take <= pile && !wins[pile - take]);
    }
    wins[n]
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
