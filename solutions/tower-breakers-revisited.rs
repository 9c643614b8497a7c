//! Tower Breakers, Revisited! (HackerRank).
//!
//! Problem: There are n towers, each with its own height up to 10^6. Two players take turns to
//! lower one tower to a proper divisor of its height. Whoever cannot move loses.
//!
//! Why: Passing to a proper divisor removes one or more prime factors, counted with repeats, and
//! any number of them can be removed. So a tower is a Nim heap of its prime factors, and the first
//! player wins exactly when the XOR of those counts is not 0.
//!
//! Complexity: O(n sqrt(h)) a case, for heights up to h.

use std::io::{self, BufWriter, Write};

/// The number of prime factors, counted with repeats.
fn prime_factors(mut height: u32) -> u32 {
    let mut count = 0;
    let mut divisor = 2;
    while divisor * divisor <= height {
        while height % divisor == 0 {
            height /= divisor;
            count += 1;
        }
        divisor += 1;
    }
    // What is left is 1 or a prime.
    count + u32::from(height > 1)
}

fn first_wins(heights: &[u32]) -> bool {
    heights.iter().fold(0, |xor, &height| xor ^ prime_factors(height)) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let heights: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&heights) { "1" } else { "2" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
