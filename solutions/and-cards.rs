//! The AND card game (GeeksforGeeks; Coding Ninjas).
//!
//! Problem: A and B, in that order, take turns to remove k cards from a pile of n <= 10^18, where
//! 1 <= k <= n and k AND n = 0. Whoever cannot move loses.
//!
//! Why: Read n from its highest bit. The bits of k lie in the gaps of zeros, and subtracting
//! inside a gap borrows the last one of the run before it and leaves any non-zero pattern in the
//! gap. Call n calm if every run of ones that a zero follows has even length; a pile with no move
//! is calm. Any move from a calm pile makes the run before the highest gap it touches odd. From
//! any other pile, go down the bits and borrow from each odd run, leaving 0...01 in its gap, which
//! lengthens the next run before its turn comes. The result is calm, so the calm piles are the
//! losing ones.
//!
//! Complexity: O(log n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let mut ones = 0;
    for bit in (0..u64::BITS).rev() {
        if (n >> bit) & 1 == 1 {
            ones += 1;
        } else if ones % 2 == 1 {
            return true;
        } else {
            ones = 0;
        }
    }
    false
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "A" } else { "B" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
