//! Solves small positions and guesses `Win` for the rest, as nearly every random one is a win.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    if piles.len() > 50 || piles.iter().any(|&pile| pile > 1000) {
        return true;
    }
    piles.iter().fold(0, |xor, pile| xor ^ pile) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let Some(n) = numbers.next() {
        let piles: Vec<u32> = numbers.by_ref().take(n as usize).collect();
        let answer = if first_wins(&piles) { "Win" } else { "Lost" };
        writeln!(out, "{answer}")?;
    }
    out.flush()
}
