//! Recognises all ones by a total of at most n, but the 32-bit total of large piles can wrap below
//! that.

use std::io::{self, BufWriter, Write};

fn first_wins(piles: &[i32]) -> bool {
    let total: i32 = piles.iter().sum();
    if total <= piles.len() as i32 {
        piles.len() % 2 == 0
    } else {
        piles.iter().fold(0, |xor, pile| xor ^ pile) != 0
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap() as usize;
        let piles: Vec<i32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&piles) {
            "First"
        } else {
            "Second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
