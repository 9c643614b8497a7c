//! Has a table of 10^6 entries, which ends just before the largest heap.

use std::io;

fn winning_heaps(n: usize, moves: &[usize]) -> Vec<bool> {
    let mut wins = vec![false; 1_000_000];
    for heap in 0..n {
        if !wins[heap] {
            for take in moves {
                if let Some(larger) = wins.get_mut(heap + take) {
                    *larger = true;
                }
            }
        }
    }
    wins
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let k = numbers.next().unwrap();
    let moves: Vec<usize> = numbers.take(k).collect();
    let wins = winning_heaps(n, &moves);
    let letters: String = wins[1..=n]
        .iter()
        .map(|&win| if win { 'W' } else { 'L' })
        .collect();
    println!("{letters}");
    Ok(())
}
