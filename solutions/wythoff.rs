//! Wythoff's game (POJ 1067).
//!
//! Problem: There are two piles of up to 10^9 stones. Two players take turns to remove any amount
//! from one pile, or the same amount from both. Whoever cannot move loses.
//!
//! Why: With phi the golden ratio, the losing pairs are (floor(d phi), floor(d phi) + d) for
//! d >= 0. They use each difference once and, by Beatty's theorem, each positive size once, so no
//! move joins two of them. From any other a <= b, lower b to the partner of a if that is smaller;
//! if not, the pair with difference b - a lies below, and taking from both reaches it. Doubles
//! misjudge floor(d phi) near Fibonacci numbers, so compare in integers: as phi^2 = phi + 1,
//! x <= d phi exactly when x^2 <= xd + d^2.
//!
//! Complexity: O(1) a case.

use std::io::{self, BufWriter, Write};

fn first_wins(a: i64, b: i64) -> bool {
    let (smaller, d) = (a.min(b), (a - b).abs());
    let at_most_d_phi = |x: i64| x * x <= x * d + d * d;
    let losing = at_most_d_phi(smaller) && !at_most_d_phi(smaller + 1);
    !losing
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    while let (Some(a), Some(b)) = (numbers.next(), numbers.next()) {
        writeln!(out, "{}", u8::from(first_wins(a, b)))?;
    }
    out.flush()
}
