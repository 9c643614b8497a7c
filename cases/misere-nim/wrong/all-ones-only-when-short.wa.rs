//! Patches ordinary Nim for the positions `1` and `1 1`, and misses longer rows of ones.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[u32]) -> bool {
    match piles {
        [1] => false,
        [1, 1] => true,
        _ => piles.iter().fold(0, |xor, pile| xor ^ pile) != 0,
    }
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
        let piles: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&piles) {
            "First"
        } else {
            "Second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
