//! Names whoever moved last, starting from Louise, so she also wins n = 1, where nobody moves.

use std::io::{self, BufWriter, Write};

fn first_wins(mut n: u64) -> bool {
    let mut louise_moves = true;
    loop {
        n = if n.is_power_of_two() {
            n / 2
        } else {
            n - (1 << n.ilog2())
        };
        if n <= 1 {
            return louise_moves;
        }
        louise_moves = !louise_moves;
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let n = numbers.next().unwrap();
        let winner = if first_wins(n) { "Louise" } else { "Richard" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
