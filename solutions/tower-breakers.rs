//! Tower Breakers (HackerRank).
//!
//! Problem: There are n towers of height m. Two players take turns to lower one tower to a proper
//! divisor of its height. Whoever cannot move loses.
//!
//! Why: Towers of height 1 allow no move. With an even number of towers, the second player pairs
//! them up and copies each move on the partner tower, so always has a reply. With an odd number of
//! taller ones, the first player lowers one to 1 and then does the copying.
//!
//! Complexity: O(1) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(towers: u32, height: u32) -> bool {
    height > 1 && towers % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let towers = numbers.next().unwrap();
        let height = numbers.next().unwrap();
        let winner = if first_wins(towers, height) { "1" } else { "2" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
