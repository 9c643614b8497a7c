//! Dual Nim (CodeChef TWONIM).
//!
//! Problem: Two players take turns to erase one number from a list. A player wins on starting a
//! turn with numbers whose XOR is 0, which includes an empty list.
//!
//! Why: A XOR of 0 wins at once. Otherwise a move is fatal only if it erases a number equal to the
//! XOR. With an even count the numbers cannot all equal the XOR, for then they would cancel to 0.
//! So a player facing an even count always has a safe move, and faces an even count again on the
//! next turn: that player never loses. With an odd count, every move hands that role to the
//! opponent.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(values: &[u32]) -> bool {
    let xor = values.iter().fold(0, |xor, value| xor ^ value);
    xor == 0 || values.len() % 2 == 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let values: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&values) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
