//! Alice and Bob's Silly Game (HackerRank).
//!
//! Problem: Alice and Bob, in that order, take turns to pick a prime that remains in the set 1 to
//! n, for n <= 10^5, and delete it with all its multiples. Whoever cannot move loses.
//!
//! Why: No prime is a multiple of another, so each move deletes exactly one prime, whichever is
//! picked. The game lasts as many moves as there are primes up to n, and Alice makes the last one
//! exactly when that count is odd.
//!
//! Complexity: O(N log log N) for the sieve up to N = 10^5, then O(log N) a case.

use std::io::{self, BufWriter, Write};

const LARGEST: usize = 100_000;

fn primes_up_to(limit: usize) -> Vec<usize> {
    let mut composite = vec![false; limit + 1];
    let mut primes = Vec::new();
    for number in 2..=limit {
        if !composite[number] {
            primes.push(number);
            for multiple in (2 * number..=limit).step_by(number) {
                composite[multiple] = true;
            }
        }
    }
    primes
}

fn first_wins(n: usize, primes: &[usize]) -> bool {
    primes.partition_point(|&prime| prime <= n) % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let primes = primes_up_to(LARGEST);
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n, &primes) { "Alice" } else { "Bob" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
