//! Euclid's Game (Kattis euclidsgame).
//!
//! Problem: Stan and Ollie, in that order, take turns to subtract a positive multiple of the
//! smaller of two numbers from the larger, without going below 0. Whoever makes a 0 wins.
//!
//! Why: Let a >= b. If b divides a, the mover wins at once. If a >= 2b, the mover can leave either
//! a mod b or a mod b + b beside b. The second forces the opponent to move to the first, so one of
//! the two is a loss for the opponent, and the mover wins again. Otherwise the only move is to (b,
//! a - b), so follow the forced moves until someone has a choice.
//!
//! Complexity: O(log min(a, b)) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(a: u64, b: u64) -> bool {
    let (mut larger, mut smaller) = (a.max(b), a.min(b));
    let mut first_to_move = true;
    while larger != smaller && larger < 2 * smaller {
        (larger, smaller) = (smaller, larger - smaller);
        first_to_move = !first_to_move;
    }
    first_to_move
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        if (a, b) == (0, 0) {
            break;
        }
        let winner = if first_wins(a, b) { "Stan" } else { "Ollie" };
        writeln!(out, "{winner} wins")?;
    }
    out.flush()
}
