//! Works out the XOR of the other piles afresh for each pile, in quadratic time.

use std::io::{self, BufWriter, Write};

fn xor_of(piles: &[u64]) -> u64 {
    piles.iter().fold(0, |xor, pile| xor ^ pile)
}

fn winning_move(piles: &[u64]) -> Option<(usize, u64)> {
    let others: Vec<u64> = (0..piles.len())
        .map(|i| xor_of(&piles[..i]) ^ xor_of(&piles[i + 1..]))
        .collect();
    let index = (0..piles.len()).find(|&i| others[i] < piles[i])?;
    Some((index, piles[index] - others[index]))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let k = numbers.next().unwrap() as usize;
    let mut piles: Vec<u64> = numbers.take(k).collect();
    if let Some((index, amount)) = winning_move(&piles) {
        piles[index] -= amount;
        writeln!(out, "{amount} {}", index + 1)?;
        let left: Vec<String> = piles.iter().map(u64::to_string).collect();
        writeln!(out, "{}", left.join(" "))?;
    } else {
        writeln!(out, "lose")?;
    }
    out.flush()
}
