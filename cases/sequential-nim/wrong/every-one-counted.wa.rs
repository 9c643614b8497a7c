//! Lets every pile of 1 pass the turn, though only those before the first larger pile do.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    let ones = piles.iter().filter(|&&pile| pile == 1).count();
    if ones == piles.len() {
        ones % 2 == 1
    } else {
        ones % 2 == 0
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let piles: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&piles) {
            "First"
        } else {
            "Second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
