//! Takes a XOR of 0 to mean that equal numbers pair off, and so misses boards such as 1 2 3.

use std::io::{self, BufWriter, Write};

fn xor_game(mut nums: Vec<i32>) -> bool {
    nums.sort_unstable();
    let cancels = nums
        .chunks(2)
        .all(|pair| pair[0] == *pair.get(1).unwrap_or(&0));
    cancels || nums.len() % 2 == 0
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
