//! A Multiplication Game (Kattis amultiplicationgame).
//!
//! Problem: Starting from p = 1, Stan and Ollie, in that order, take turns to multiply p by a
//! number from 2 to 9. Whoever makes p >= n wins, where 1 < n < 2^32.
//!
//! Why: From p >= n / 9 the mover wins at once. From n / 18 <= p < n / 9 every move hands such a p
//! to the opponent, so the mover loses. A player who can reach n / 18 can land in that band, as
//! the least multiplier that gets there cannot double it. So for n > 18 the game has the same
//! winner as the one with target n / 18, rounded up. Targets 2 to 9 go to Stan, and 10 to 18 to
//! Ollie.
//!
//! Complexity: O(log n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(mut n: u64) -> bool {
    while n > 18 {
        n = n.div_ceil(18);
    }
    n <= 9
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers {
        let winner = if first_wins(n) { "Stan" } else { "Ollie" };
        writeln!(out, "{winner} wins.")?;
    }
    out.flush()
}
