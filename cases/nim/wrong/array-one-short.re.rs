//! Stores the piles from index 1 in an array of 10000, which has no room for the 10000th.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    let mut stored = vec![0; 10_000];
    for (i, &value) in piles.iter().enumerate() {
        stored[i + 1] = value;
    }
    stored[1..=piles.len()]
        .iter()
        .fold(0, |xor, pile| xor ^ pile)
        != 0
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
