//! A Chessboard Game (HackerRank).
//!
//! Problem: Two players take turns to move a coin on a 15 by 15 board by (-2, +1), (-2, -1), (+1,
//! -2) or (-1, -2), without leaving the board. Whoever cannot move loses.
//!
//! Why: Call a coordinate cold if it is 1 or 2 modulo 4. Every move lowers one coordinate by 2,
//! which warms it if it was cold, so no move joins two squares that are cold in both. From any
//! other square, lower a warm coordinate by 2 and step the other to a cold neighbour, which each
//! of 1 to 15 has on the board. So the losing squares are those that are cold in both.
//!
//! Complexity: O(1) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(x: u32, y: u32) -> bool {
    let cold = |coordinate: u32| matches!(coordinate % 4, 1 | 2);
    !(cold(x) && cold(y))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let x = numbers.next().unwrap();
        let y = numbers.next().unwrap();
        let winner = if first_wins(x, y) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
