//! Sees the losing heaps 1, 2, 4, 7, 10 and assumes that they go on in steps of 3. Wrong from 13.

use std::io::{self, BufWriter, Write};

fn first_wins(n: usize) -> bool {
    n != 2 && n % 3 != 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "first" } else { "second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
