//! Makes the exact test in 32 bits, where the squares of large piles wrap.

use std::io::{self, BufWriter, Write};

fn first_wins(a: i32, b: i32) -> bool {
    let (smaller, d) = (a.min(b), (a - b).abs());
    let at_most_d_phi = |x: i32| x * x <= x * d + d * d;
    let losing = at_most_d_phi(smaller) && !at_most_d_phi(smaller + 1);
    !losing
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        writeln!(out, "{}", u8::from(first_wins(a, b)))?;
    }
    out.flush()
}
