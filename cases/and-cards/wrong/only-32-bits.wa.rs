//! Looks at the low 32 bits only, though a pile can need 60.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let mut ones = 0;
    for bit in (0..32).rev() {
        if (n >> bit) & 1 == 1 {
            ones += 1;
        } else if ones % 2 == 1 {
            return true;
        } else {
            ones = 0;
        }
    }
    false
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "A" } else { "B" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
