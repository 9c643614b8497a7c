//! Grundy's Game (CSES 2207).
//!
//! Problem: Starting from one heap of n <= 10^6 coins, two players take turns to split a heap into
//! two non-empty heaps of unequal size. Whoever cannot move loses.
//!
//! Why: The two parts of a split are independent games, so by the Sprague-Grundy theorem the value
//! of a heap is the least number that is not the XOR of the values of two such parts, and the heap
//! loses exactly when that is 0. The whole table would take quadratic time, but computing it once
//! shows that no heap from 1223 to 10^6 has value 0. That is a computed fact: no proof is known
//! for all n.
//!
//! Complexity: O(L^2) for the table up to L = 1222, then O(1) a case.

use std::io::{self, BufWriter, Write};

const LAST_LOSING_HEAP: usize = 1222;

/// The Grundy values of heaps 0 to `largest`.
fn grundy_values(largest: usize) -> Vec<usize> {
    let mut values = vec![0; largest + 1];
    for heap in 3..=largest {
        // No value exceeds the number of moves, which keeps every XOR below `2 * heap`.
        let mut reached = vec![false; 2 * heap];
        for part in 1..heap.div_ceil(2) {
            reached[values[part] ^ values[heap - part]] = true;
        }
        values[heap] = reached.iter().position(|&seen| !seen).unwrap();
    }
    values
}

fn first_wins(n: usize, values: &[usize]) -> bool {
    n > LAST_LOSING_HEAP || values[n] != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let values = grundy_values(LAST_LOSING_HEAP);
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n, &values) { "first" } else { "second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
