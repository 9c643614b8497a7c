//! Another Game (CSES 2208).
//!
//! Problem: Two players take turns to choose one or more non-empty heaps and remove one coin from
//! each. Whoever cannot move loses.
//!
//! Why: When all heaps are even, any move makes the chosen ones odd. When some are odd, choosing
//! exactly those makes all of them even. The empty position is all even, so the first player wins
//! exactly when some heap is odd.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(heaps: &[u32]) -> bool {
    heaps.iter().any(|heap| heap % 2 == 1)
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let heaps: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&heaps) { "first" } else { "second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
