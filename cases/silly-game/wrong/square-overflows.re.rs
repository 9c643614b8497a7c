//! Starts crossing out at the square of each prime in 32 bits, which wraps to a negative index
//! from 46349 on.

use std::io::{self, BufWriter, Write};

fn primes_up_to(limit: i32) -> Vec<i32> {
    let mut composite = vec![false; limit as usize + 1];
    let mut primes = Vec::new();
    for number in 2..=limit {
        if !composite[number as usize] {
            primes.push(number);
            let mut multiple = number * number;
            while multiple <= limit {
                composite[multiple as usize] = true;
                multiple += number;
            }
        }
    }
    primes
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap() as usize;
    let games: Vec<i32> = numbers.take(cases).collect();
    let primes = primes_up_to(*games.iter().max().unwrap());
    for n in games {
        let winner = if primes.partition_point(|&prime| prime <= n) % 2 == 1 {
            "Alice"
        } else {
            "Bob"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
