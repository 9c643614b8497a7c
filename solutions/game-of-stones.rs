//! Game of Stones (HackerRank).
//!
//! Problem: Two players take turns to remove 2, 3 or 5 stones from a pile of n. Whoever cannot
//! move loses.
//!
//! Why: The losing piles are those that leave 0 or 1 modulo 7, which covers the two piles with no
//! move. Taking 2, 3 or 5 from one of them leaves a remainder from 2 to 6, never 0 or 1. From the
//! remainders 2, 3, 4, 5 and 6, taking 2, 2, 3, 5 and 5 gets back to 0 or 1.
//!
//! Complexity: O(1) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u32) -> bool {
    n % 7 >= 2
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
