//! Plays Nim on all the stairs above the first, as if moved balls left the game.

use std::io::{self, BufWriter, Write};

fn first_wins(balls: &[u32]) -> bool {
    balls[1..].iter().fold(0, |xor, count| xor ^ count) != 0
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
        let balls: Vec<u32> = numbers.by_ref().take(n).collect();
        let winner = if first_wins(&balls) {
            "first"
        } else {
            "second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
