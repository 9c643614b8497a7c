//! Remembers only the last 64 heaps, in the bits of one word, and so ignores any amount above 64.

use std::io::{self, BufWriter, Write};

fn first_wins(n: usize, amounts: &[usize]) -> bool {
    let small = amounts.iter().filter(|&&amount| amount <= 64);
    let moves = small.fold(0u64, |mask, amount| mask | (1 << (amount - 1)));
    let mut recent_losses = 1;
    for _heap in 1..=n {
        recent_losses = (recent_losses << 1) | u64::from(recent_losses & moves == 0);
    }
    recent_losses & 1 == 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(n), Some(m)) = (numbers.next(), numbers.next()) {
        let amounts: Vec<usize> = numbers.by_ref().take(m).collect();
        let winner = if first_wins(n, &amounts) {
            "Stan"
        } else {
            "Ollie"
        };
        writeln!(out, "{winner} wins")?;
    }
    out.flush()
}
