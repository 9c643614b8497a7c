//! Nim Game II (CSES 1098).
//!
//! Problem: Two players take turns to remove 1, 2 or 3 sticks from one of n heaps. Whoever cannot
//! move loses.
//!
//! Why: A heap h reaches the three sizes just below it, which hold every remainder modulo 4 but
//! its own (or, for h < 3, every smaller one). By induction its Grundy value is h mod 4. The heaps
//! are independent games, so by the Sprague-Grundy theorem the first player wins exactly when the
//! XOR of those values is not 0.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(heaps: &[u32]) -> bool {
    heaps.iter().fold(0, |xor, heap| xor ^ (heap % 4)) != 0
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
