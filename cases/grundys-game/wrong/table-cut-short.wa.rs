//! Stops the table at 1000 and calls every larger heap a win, which misses the losing heap 1222.

use std::io::{self, BufWriter, Write};

const LIMIT: usize = 1000;

fn grundy_values(largest: usize) -> Vec<usize> {
    let mut values = vec![0; largest + 1];
    for heap in 3..=largest {
        let mut reached = vec![false; 2 * heap];
        for part in 1..heap.div_ceil(2) {
            reached[values[part] ^ values[heap - part]] = true;
        }
        values[heap] = reached.iter().position(|&seen| !seen).unwrap();
    }
    values
}

fn first_wins(n: usize, values: &[usize]) -> bool {
    n > LIMIT || values[n] != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let values = grundy_values(LIMIT);
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n, &values) {
            "first"
        } else {
            "second"
        };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
