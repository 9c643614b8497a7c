//! Sequential Nim (Codeforces 1382B).
//!
//! Problem: Two players take turns to remove one or more stones from the leftmost non-empty pile.
//! Whoever cannot move loses.
//!
//! Why: Whoever starts a pile larger than 1 wins: taking all of it makes the opponent start the
//! rest, and leaving one stone makes the mover start it, and one of those two is the winning side.
//! The piles of 1 before it are forced moves, so the first player gets it when their count is
//! even. If every pile is 1, the first player takes the last when the count is odd.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    match piles.iter().position(|&pile| pile > 1) {
        Some(leading_ones) => leading_ones % 2 == 0,
        None => piles.len() % 2 == 1,
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let piles: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&piles) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
