//! Throws away the empty stairs, as one may with Nim heaps, and so renumbers the others.

use std::io::{self, BufWriter, Write};

fn first_wins(balls: &[u32]) -> bool {
    let even_stairs = balls.iter().filter(|&&count| count > 0).skip(1).step_by(2);
    even_stairs.fold(0, |xor, count| xor ^ count) != 0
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
        let balls: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&balls) {
            "first"
        } else {
            "second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
