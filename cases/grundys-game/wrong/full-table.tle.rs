//! Computes the Grundy value of every heap up to the largest one asked for, in quadratic time.

use std::io::{self, BufWriter, Write};

fn grundy_values(largest: usize) -> Vec<usize> {
    let mut values = vec![0; largest + 1];
    for heap in 3..=largest {
        // No value exceeds the number of moves, which keeps every XOR below `2 * heap`.
        let mut reached = vec![false; 2 * heap];
        for part in 1..heap.div_ceil(2) {
            reached[values[part] ^ values[heap - part]] = true;
        }
        values[heap] = reached.iter().position(|&seen| !seen).unwrap();
    }
    values
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    let heaps: Vec<usize> = numbers.take(cases).collect();
    let values = grundy_values(*heaps.iter().max().unwrap());
    for n in heaps {
        let winner = if values[n] != 0 { "first" } else { "second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
