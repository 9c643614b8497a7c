//! XOR Break, Game Version (Codeforces 1934D2). Interactive.
//!
//! Problem: The mover breaks a number into two smaller ones whose XOR it is, and the opponent picks
//! one of them to break next. Whoever cannot move loses. For each of T <= 1000 numbers up to 10^18,
//! pick a side and win within 63 moves.
//!
//! Why: A number with an even count of set bits wins. Breaking off its top bit leaves two odd
//! counts, and any break of an odd count has a part with an even one. The top bit alone cannot be
//! broken, so the numbers lose a bit of their length with each of our moves.
//!
//! Complexity: O(log N) moves a case, and O(1) memory.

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
            out.flush()?;
            parts = read();
        }
        if parts[0] < 0 {
            break;
        }
    }
    Ok(())
}
