//! Measures the walk across by the piles as tall as the corner pile, not by those that reach its
//! row.

use std::io;

fn first_wins(mut piles: Vec<usize>) -> bool {
    piles.sort_unstable_by(|a, b| b.cmp(a));
    let corner = (0..piles.len()).take_while(|&i| piles[i] > i).count() - 1;
    let up = piles[corner] - corner - 1;
    let right = piles[corner + 1..]
        .iter()
        .filter(|&&pile| pile == piles[corner])
        .count();
    up % 2 == 1 || right % 2 == 1
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let piles: Vec<usize> = numbers.take(n).collect();
    let winner = if first_wins(piles) { "First" } else { "Second" };
    println!("{winner}");
    Ok(())
}
