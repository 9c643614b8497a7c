//! Number reducing game (a tutorial problem, by its stated rule).
//!
//! Problem: Amal and Bimal, in that order, take turns to lower a number n <= 10^18. If it is a
//! power of two it is halved; otherwise it loses the largest power of two below it. Whoever faces
//! 1 loses.
//!
//! Why: Every move is forced, so only their number matters. Watch n - 1 in binary. For n = 2^k it
//! is k ones, and halving n leaves k - 1 of them. Any other n has the same top bit as n - 1, and
//! the subtraction clears that bit. So each move clears one set bit of n - 1, the game ends when
//! none is left, and Amal wins exactly when their count is odd.
//!
//! Complexity: O(1) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    (n - 1).count_ones() % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "Amal" } else { "Bimal" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
