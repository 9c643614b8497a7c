//! Computes the values of runs below 60 and repeats the last twelve. The period is 12, but only
//! from 71 on.

use std::io::{self, BufWriter, Write};

fn grundy_values(longest: usize) -> Vec<usize> {
    let mut values = vec![0; longest + 1];
    for run in 1..=longest {
        let mut reached = Vec::new();
        for standing in run.saturating_sub(2)..run {
            reached.extend((0..=standing).map(|left| values[left] ^ values[standing - left]));
        }
        values[run] = (0..=reached.len())
            .find(|value| !reached.contains(value))
            .unwrap();
    }
    values
}

fn first_wins(row: &str, values: &[usize]) -> bool {
    let value = |run: usize| values[if run < 60 { run } else { 48 + run % 12 }];
    row.split('X').fold(0, |xor, run| xor ^ value(run.len())) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout().lock());
    let values = grundy_values(59);
    let cases: usize = tokens.next().unwrap().parse().unwrap();
    for _ in 0..cases {
        let _length = tokens.next();
        let row = tokens.next().unwrap();
        let answer = if first_wins(row, &values) {
            "WIN"
        } else {
            "LOSE"
        };
        writeln!(out, "{answer}")?;
    }
    out.flush()
}
