//! Bowling Pins (HackerRank), the game known as Kayles.
//!
//! Problem: In a row of n <= 300 pins, `I` stands and `X` is down. Two players take turns to knock
//! down one pin or two neighbouring pins. Whoever cannot move loses.
//!
//! Why: No move spans a gap, so the runs of standing pins are independent games. A move leaves two
//! runs, either of which may be empty. By the Sprague-Grundy theorem, the value of a run is the
//! least number that is not the XOR of the values of two such runs, and the first player wins
//! exactly when the XOR over the row is not 0.
//!
//! Complexity: O(N^2) for the table up to N = 300, then O(n) a case.

use std::io::{self, BufWriter, Write};

const MOST_PINS: usize = 300;

/// The Grundy values of runs of 0 to `longest` pins.
fn grundy_values(longest: usize) -> Vec<usize> {
    let mut values = vec![0; longest + 1];
    for run in 1..=longest {
        let mut reached = Vec::new();
        for standing in run.saturating_sub(2)..run {
            reached.extend((0..=standing).map(|left| values[left] ^ values[standing - left]));
        }
        values[run] = (0..=reached.len()).find(|value| !reached.contains(value)).unwrap();
    }
    values
}

fn first_wins(row: &str, values: &[usize]) -> bool {
    row.split('X').fold(0, |xor, run| xor ^ values[run.len()]) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout().lock());
    let values = grundy_values(MOST_PINS);
    let cases: usize = tokens.next().unwrap().parse().unwrap();
    for _ in 0..cases {
        let _length = tokens.next();
        let row = tokens.next().unwrap();
        let answer = if first_wins(row, &values) { "WIN" } else { "LOSE" };
        writeln!(out, "{answer}")?;
    }
    out.flush()
}
