//! Names Amal after an even number of moves, though he makes the odd ones. Wrong even at n = 2,
//! where he halves and wins.

use std::io::{self, BufWriter, Write};

fn first_wins(mut n: u64) -> bool {
    let mut moves = 0;
    while n > 1 {
        n = if n.is_power_of_two() {
            n / 2
        } else {
            1 << n.ilog2()
        };
        moves += 1;
    }
    moves % 2 == 0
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
        let winner = if first_wins(n) { "Amal" } else { "Bimal" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
