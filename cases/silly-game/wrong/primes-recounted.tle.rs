//! Counts the primes afresh for every game, trying each smaller number as a divisor.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u32) -> bool {
    let is_prime = |&number: &u32| (2..number).all(|divisor| number % divisor != 0);
    (2..=n).filter(is_prime).count() % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "Alice" } else { "Bob" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
