//! Has a table of 10^6 bits, which ends just before the largest heap.

use std::io::{self, BufWriter, Write};

fn first_wins(n: usize, amounts: &[usize]) -> bool {
    let small = amounts.iter().filter(|&&amount| amount < 64);
    let small_moves = small.fold(0, |mask, amount| mask | (1 << amount));
    let mut wins = vec![0u64; 1_000_000 / 64];
    for word in 0..=n / 64 {
        let mut settled = wins[word];
        for bit in 0..64 {
            if (settled >> bit) & 1 == 0 {
                settled |= small_moves << bit;
            }
        }
        for amount in amounts {
            let marks = u128::from(!settled) << (amount % 64);
            let halves = [marks as u64, (marks >> 64) as u64];
            for (target, half) in wins.iter_mut().skip(word + amount / 64).zip(halves) {
                *target |= half;
            }
        }
    }
    (wins[n / 64] >> (n % 64)) & 1 == 1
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
