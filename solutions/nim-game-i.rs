//! Nim Game I (CSES 1730).
//!
//! Problem: Two players take turns to remove one or more sticks from one of n heaps. Whoever
//! cannot move loses.
//!
//! Why: A move changes one heap, so it turns a XOR of 0 into something else. If the XOR is x > 0,
//! some heap h has the top bit of x set, so h XOR x < h, and lowering that heap to h XOR x makes
//! the XOR 0. The empty position has XOR 0, so the first player loses exactly when the XOR is 0.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(heaps: &[u32]) -> bool {
    heaps.iter().fold(0, |xor, heap| xor ^ heap) != 0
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
