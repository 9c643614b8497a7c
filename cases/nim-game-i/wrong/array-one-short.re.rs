//! Stores the heaps from index 1 in an array of 200000, which has no room for the 200000th.

use std::io::{self, BufWriter, Write};

fn first_wins(heaps: &[u32], stored: &mut [u32]) -> bool {
    for (i, &heap) in heaps.iter().enumerate() {
        stored[i + 1] = heap;
    }
    stored[1..=heaps.len()]
        .iter()
        .fold(0, |xor, heap| xor ^ heap)
        != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let mut stored = vec![0; 200_000];
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let heaps: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&heaps, &mut stored) {
            "first"
        } else {
            "second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
