//! Treats the losing pile 1 as a special case, and misses that it recurs at 8, 15 and so on.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u32) -> bool {
    n != 1 && n % 7 != 0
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
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
