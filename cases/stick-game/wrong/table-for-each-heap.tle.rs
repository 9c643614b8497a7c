//! Solves each heap from 1 to n with a fresh table, in quadratic time.

use std::io;

fn first_wins(n: usize, moves: &[usize]) -> bool {
    let mut wins = vec![false; n + 1];
    for heap in 0..n {
        if !wins[heap] {
            for take in moves {
                if let Some(larger) = wins.get_mut(heap + take) {
                    *larger = true;
                }
            }
        }
    }
    wins[n]
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let k = numbers.next().unwrap();
    let moves: Vec<usize> = numbers.take(k).collect();
    let letters: String = (1..=n)
        .map(|heap| if first_wins(heap, &moves) { 'W' } else { 'L' })
        .collect();
    println!("{letters}");
    Ok(())
}
