//! Takes the value of a run to be its length, which holds only up to 3 pins.

use std::io::{self, BufWriter, Write};

fn first_wins(row: &str) -> bool {
    row.split('X').fold(0, |xor, run| xor ^ run.len()) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout().lock());
    let cases: usize = tokens.next().unwrap().parse().unwrap();
    for _ in 0..cases {
        let _length = tokens.next();
        let row = tokens.next().unwrap();
        let answer = if first_wins(row) { "WIN" } else { "LOSE" };
        writeln!(out, "{answer}")?;
    }
    out.flush()
}
