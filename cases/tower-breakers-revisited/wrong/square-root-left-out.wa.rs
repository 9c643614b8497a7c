//! Stops trial division just short of the square root, so the square of a prime passes for a
//! prime.

use std::io::{self, BufWriter, Write};

fn prime_factors(mut height: u32) -> u32 {
    let mut count = 0;
    let mut divisor = 2;
    while divisor * divisor < height {
        while height % divisor == 0 {
            height /= divisor;
            count += 1;
        }
        divisor += 1;
    }
    count + u32::from(height > 1)
}

fn first_wins(heights: &[u32]) -> bool {
    heights
        .iter()
        .fold(0, |xor, &height| xor ^ prime_factors(height))
        != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let heights: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&heights) { "1" } else { "2" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
