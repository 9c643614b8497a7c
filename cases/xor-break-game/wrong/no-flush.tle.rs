//! Flushes its side, but not its moves.

use std::io::{self, Write};

fn read() -> Vec<i64> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn is_won(number: i64) -> bool {
    number.count_ones() % 2 == 0
}

fn main() -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    for _ in 0..read()[0] {
        let mut parts = read();
        let goes_first = is_won(parts[0]);
        writeln!(out, "{}", if goes_first { "first" } else { "second" })?;
        out.flush()?;
        if !goes_first {
            parts = read();
        }
        while parts[0] > 0 {
            let number = if is_won(parts[0]) { parts[0] } else { parts[1] };
            let top = 1 << number.ilog2();
            writeln!(out, "{} {}", top, number ^ top)?;
            parts = read();
        }
        if parts[0] < 0 {
            break;
        }
    }
    Ok(())
}
