//! Fibonacci Nim (HDU 2516).
//!
//! Problem: Two players take turns to remove stones from a pile of n < 2^31. The first move may
//! take any amount short of the whole pile, and each later one at most twice the previous one.
//! Whoever takes the last stone wins.
//!
//! Why: Write the pile as a sum of non-adjacent Fibonacci numbers, which can be done in just one
//! way. The mover wins exactly when the smallest term F may be taken. Taking it leaves nothing, or
//! a smallest term above 2F, out of the opponent's reach. Taking x < F leaves a smallest term of
//! at most 2x, or else the sums for x and F - x would join into a second way to write F. On the
//! first move the smallest term is out of reach only if it is the whole pile, so the losing piles
//! are the Fibonacci numbers.
//!
//! Complexity: O(log n) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let (mut fibonacci, mut next) = (1, 2);
    while fibonacci < n {
        (fibonacci, next) = (next, fibonacci + next);
    }
    fibonacci != n
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers.take_while(|&n| n != 0) {
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner} win")?;
    }
    out.flush()
}
