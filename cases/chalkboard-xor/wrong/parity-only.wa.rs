//! Looks only at the count, and misses that an odd count wins when its XOR is already 0.

use std::io::{self, BufWriter, Write};

fn xor_game(nums: Vec<i32>) -> bool {
    nums.len() % 2 == 0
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
        let nums: Vec<i32> = numbers.by_ref().take(n).collect();
        let winner = if xor_game(nums) { "Alice" } else { "Bob" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
