//! Bachet's Game (Kattis bachetsgame).
//!
//! Problem: Stan and Ollie, in that order, take turns to remove stones from a heap of n <= 10^6,
//! in any of m <= 10 given amounts, one of which is 1. Whoever takes the last stone wins.
//!
//! Why: A heap wins exactly when some move leads to a losing one. Go up from 0, which loses: a
//! size still unmarked when its turn comes has no move to a losing size, so it loses, and every
//! size one move above it is marked as a win. An input can hold 100 large heaps, so the table
//! packs 64 sizes into a word, and one shift marks the wins above all the losing sizes in it.
//!
//! Complexity: O(n + nm / 64) time and O(n / 64) memory a case.

use std::io::{self, BufWriter, Write};

fn first_wins(n: usize, amounts: &[usize]) -> bool {
    let small = amounts.iter().filter(|&&amount| amount < 64);
    let small_moves = small.fold(0, |mask, amount| mask | (1 << amount));
    // Bit i of `wins[word]` is for the heap 64 * word + i.
    let mut wins = vec![0u64; n / 64 + 2];
    for word in 0..=n / 64 {
        // Small amounts act within the word, so its bits have to be settled in order.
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
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(n), Some(m)) = (numbers.next(), numbers.next()) {
        let amounts: Vec<usize> = numbers.by_ref().take(m).collect();
        let winner = if first_wins(n, &amounts) { "Stan" } else { "Ollie" };
        writeln!(out, "{winner} wins")?;
    }
    out.flush()
}
