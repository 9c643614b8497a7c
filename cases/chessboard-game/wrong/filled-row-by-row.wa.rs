//! Fills its table row by row, so the move (+1, -2) reads a square that is not solved yet and
//! takes it for a loss.

use std::io::{self, BufWriter, Write};

const MOVES: [(i32, i32); 4] = [(-2, 1), (-2, -1), (1, -2), (-1, -2)];

fn first_wins(x: i32, y: i32) -> bool {
    let mut wins = [[false; 16]; 16];
    for row in 1..=15 {
        for column in 1..=15 {
            for (down, across) in MOVES {
                let (r, c) = (row + down, column + across);
                if (1..=15).contains(&r) && (1..=15).contains(&c) && !wins[r as usize][c as usize] {
                    wins[row as usize][column as usize] = true;
                }
            }
        }
    }
    wins[x as usize][y as usize]
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = numbers.next().unwrap();
    for _ in 0..cases {
        let x = numbers.next().unwrap();
        let y = numbers.next().unwrap();
        let winner = if first_wins(x, y) { "First" } else { "Second" };
        writeln!(out, "{winner}")?;
    }
    out.flush()
}
