//! Breaks off the lowest bit. That wins too, but an opponent can make it take over 63 moves.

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
            let low = number & -number;
            writeln!(out, "{} {}", low, number ^ low)?;
            out.flush()?;
            parts = read();
        }
        if parts[0] < 0 {
            break;
        }
    }
    Ok(())
}
