//! Plays Nim on the counts of coins, where the heaps are really their squares.

use std::io::{self, BufWriter, Write};

fn first_wins(coins: &[u32]) -> bool {
    coins.iter().fold(0, |xor, count| xor ^ count) != 0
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
        let coins: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&coins) {
            "First"
        } else {
            "Second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
