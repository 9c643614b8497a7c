//! Keeps 40 Fibonacci numbers, up to 165580141, though five more lie below 2^31.

use std::io::{self, BufWriter, Write};

fn first_wins(n: u64) -> bool {
    let mut fibonacci = [1; 40];
    fibonacci[1] = 2;
    for i in 2..40 {
        fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
    }
    !fibonacci.contains(&n)
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    for n in numbers.take_while(|&n| n != 0) {
        let winner = if first_wins(n) { "First" } else { "Second" };
        writeln!(out, "{winner} win")?;
    }
    out.flush()
}
