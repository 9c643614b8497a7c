//! Never resets the XOR, so each case starts from what the one before it left.

use std::io::{self, BufWriter, Write};

fn add_piles(xor: &mut u32, piles: &[u32]) {
    for pile in piles {
        *xor ^= pile;
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let mut xor = 0;
    while let Some(n) = numbers.next() {
        let piles: Vec<u32> = numbers.by_ref().take(n as usize).collect();
        add_piles(&mut xor, &piles);
        let answer = if xor != 0 { "Win" } else { "Lost" };
        writeln!(out, "{answer}")?;
    }
    out.flush()
}
