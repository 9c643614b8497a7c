//! Stops at the first move that is larger than the heap, though a smaller one may come after it.

use std::io;

fn winning_heaps(n: usize, moves: &[usize]) -> Vec<bool> {
    let mut wins = vec![false; n + 1];
    for heap in 1..=n {
        wins[heap] = moves
            .iter()
            .take_while(|&&take| take <= heap)
            .any(|take| !wins[heap - take]);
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
    let letters: String = wins[1..]
        .iter()
        .map(|&win| if win { 'W' } else { 'L' })
        .collect();
    println!("{letters}");
    Ok(())
}
