//! Nim, with the winning move (Luogu P1247).
//!
//! Problem: Two players take turns to remove one or more matches from one of k piles, and whoever
//! cannot move loses. Print the winning move from the earliest pile and the piles it leaves, or
//! `lose`.
//!
//! Why: A move changes one pile, so it cannot keep the XOR at 0, which is where the game ends.
//! With a XOR of x, pile p makes it 0 only by becoming p XOR x, and that is a move when it is less
//! than p. For x > 0 some pile has the top bit of x set and so qualifies. The winning moves are
//! exactly these, at most one a pile.
//!
//! Complexity: O(k).

use std::io::{self, BufWriter, Write};

/// The index of the earliest pile with a winning move, and the amount to take from it.
fn winning_move(piles: &[u32]) -> Option<(usize, u32)> {
    let xor = piles.iter().fold(0, |xor, pile| xor ^ pile);
    let index = piles.iter().position(|&pile| (pile ^ xor) < pile)?;
    Some((index, piles[index] - (piles[index] ^ xor)))
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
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
