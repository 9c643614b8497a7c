//! Constrained Nim 2 (AtCoder ABC297, G).
//!
//! Problem: Two players take turns to remove from L to R stones from one of N piles. Whoever
//! cannot move loses.
//!
//! Why: Let r be a pile modulo L + R; its Grundy value is r / L, rounded down. A move either
//! lowers r by at least L or wraps round and raises it by at least L, so it always changes that
//! value. Each smaller value v is in reach: the remainders vL to vL + L - 1 include one from L to
//! R below r, as r < L + R. By the Sprague-Grundy theorem the first player wins exactly when the
//! XOR of the values is not 0.
//!
//! Complexity: O(N).

use std::io;

fn first_wins(least: u32, most: u32, piles: &[u32]) -> bool {
    let grundy = |pile: u32| pile % (least + most) / least;
    piles.iter().fold(0, |xor, &pile| xor ^ grundy(pile)) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<u32>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let least = numbers.next().unwrap();
    let most = numbers.next().unwrap();
    let piles: Vec<u32> = numbers.take(n).collect();
    let winner = if first_wins(least, most, &piles) { "First" } else { "Second" };
    println!("{winner}");
    Ok(())
}
