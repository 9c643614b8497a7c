//! Keeps the XOR in 16 bits, so piles that differ only in higher bits seem to cancel.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    piles.iter().fold(0u16, |xor, &pile| xor ^ pile as u16) != 0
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
