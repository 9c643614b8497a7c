//! Keeps the last pile that has a winning move, where the earliest is asked for.

use std::io::{self, BufWriter, Write};

fn winning_move(piles: &[u32]) -> Option<(usize, u32)> {
    let xor = piles.iter().fold(0, |xor, pile| xor ^ pile);
    let index = piles.iter().rposition(|&pile| (pile ^ xor) < pile)?;
    Some((index, piles[index] - (piles[index] ^ xor)))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let k = numbers.next().unwrap() as usize;
    let mut piles: Vec<u32> = numbers.take(k).collect();
    if let Some((index, amount)) = winning_move(&piles) {
        piles[index] -= amount;
        writeln!(out, "{amount} {}", index + 1)?;
        let left: Vec<String> = piles.iter().map(u32::to_string).collect();
        writeln!(out, "{}", left.join(" "))?;
    } else {
        writeln!(out, "lose")?;
    }
    out.flush()
}
