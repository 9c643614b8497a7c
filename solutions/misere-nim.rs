//! Misere Nim (HackerRank).
//!
//! Problem: Two players take turns to remove one or more stones from one of n piles. Whoever takes
//! the last stone loses.
//!
//! Why: If every pile is 1, play is forced and an even count wins. With exactly one larger pile,
//! the mover wins by cutting it to 0 or 1 so as to leave an odd count of ones; the XOR of such a
//! position is never 0. With more, no single move reaches all ones, so the player who keeps making
//! the XOR 0, as in Nim, is the one who gets the position with one larger pile. So unless all
//! piles are 1, the first player wins exactly when the XOR is not 0.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    if piles.iter().all(|&pile| pile == 1) {
        piles.len() % 2 == 0
    } else {
        piles.iter().fold(0, |xor, pile| xor ^ pile) != 0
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
