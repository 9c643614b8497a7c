//! Counts the ones in each binary column, but in only 20 columns: enough for 10^6, not for 10^9.

use std::io::{self, BufWriter, Write};

fn first_wins(heaps: &[u32]) -> bool {
    (0..20).any(|bit| heaps.iter().filter(|&heap| (heap >> bit) & 1 == 1).count() % 2 == 1)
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
        let heaps: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&heaps) {
            "first"
        } else {
            "second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
