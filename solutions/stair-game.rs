//! Stair Game (CSES 1099).
//!
//! Problem: Stairs 1 to n each hold some balls. Two players take turns to move one or more balls
//! from a stair k > 1 to stair k - 1. Whoever cannot move loses.
//!
//! Why: Treat the even stairs as Nim heaps. Moving balls off an even stair is a Nim move, and
//! every Nim move can be made that way. Any other move adds balls to one even stair. Either kind
//! changes exactly one heap, so a XOR of 0 cannot be kept, while any other XOR can be made 0 as in
//! Nim. The game ends with those stairs empty, so the first player loses exactly when their XOR is
//! 0.
//!
//! Complexity: O(n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(balls: &[u32]) -> bool {
    let even_stairs = balls.iter().skip(1).step_by(2);
    even_stairs.fold(0, |xor, count| xor ^ count) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let balls: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&balls) { "first" } else { "second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
