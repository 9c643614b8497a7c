//! Counts every occupied square once, though an even number of coins on a square cancels.

use std::io::{self, BufWriter, Write};

fn first_wins(coins: &[u32]) -> bool {
    let occupied = (0..coins.len()).filter(|&square| coins[square] > 0);
    occupied.fold(0, |xor, square| xor ^ square) != 0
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
