//! Applies the rule for Nim, a win when the XOR is not 0, to a game in which 0 is the winning XOR.

use std::io::{self, BufWriter, Write};

fn xor_game(nums: Vec<i32>) -> bool {
    let xor = nums.iter().fold(0, |xor, num| xor ^ num);
    xor != 0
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
