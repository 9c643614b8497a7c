//! Number reducing game (a tutorial problem, by its worked example).
//!
//! Problem: Amal and Bimal, in that order, take turns to lower a number n <= 10^18. If it is a
//! power of two it is halved; otherwise it becomes the largest power of two below it. Whoever
//! faces 1 loses.
//!
//! Why: Both rules send n to the largest power of two strictly below it. Play is therefore forced,
//! and visits each power of two below n once, down to 1. If 2^k is the least power that is at
//! least n, there are k of them, and Amal makes the last move exactly when k is odd.
//!
//! Complexity: O(1) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let moves = n.next_power_of_two().ilog2();
    moves % 2 == 1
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
