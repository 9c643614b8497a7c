//! Nimble Game (HackerRank).
//!
//! Problem: Squares 0 to n - 1 each hold some coins. Two players take turns to carry one coin to
//! any lower square. Whoever cannot move loses.
//!
//! Why: Coins never block each other, and a coin on square i can go to any of 0 to i - 1, so it is
//! a Nim heap of size i. The first player wins exactly when the XOR over all coins is not 0. Two
//! coins on one square cancel, which leaves the XOR of the squares with an odd count.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(coins: &[u32]) -> bool {
    let odd_squares = (0..coins.len()).filter(|&square| coins[square] % 2 == 1);
    odd_squares.fold(0, |xor, square| xor ^ square) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let coins: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&coins) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
