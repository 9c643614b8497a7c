//! Never clears its table, so the wins marked for one set of amounts carry over to the next.

use std::io::{self, BufWriter, Write};

fn first_wins(n: usize, amounts: &[usize], wins: &mut [u64]) -> bool {
    let small = amounts.iter().filter(|&&amount| amount < 64);
    let small_moves = small.fold(0u64, |mask, amount| mask | (1 << amount));
    for word in 0..=n / 64 {
        let mut settled = wins[word];
        for bit in 0..64 {
            if (settled >> bit) & 1 == 0 {
                settled |= small_moves << bit;
            }
        }
        for amount in amounts {
            let marks = u128::from(!settled) << (amount % 64);
            if let Some([low, high, ..]) = wins.get_mut(word + amount / 64..) {
                *low |= marks as u64;
                *high |= (marks >> 64) as u64;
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
    let mut wins = vec![0; 1_000_000 / 64 + 2];
    while let (Some(n), Some(m)) = (numbers.next(), numbers.next()) {
        let amounts: Vec<usize> = numbers.by_ref().take(m).collect();
        let winner = if first_wins(n, &amounts, &mut wins) {
            "Stan"
        } else {
            "Ollie"
        };
        writeln!(out, "{winner} wins")?;
    }
    out.flush()
}
