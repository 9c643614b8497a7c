//! Follows the diagonal with no check for the last pile, and runs past it when every pile has at
//! least N candies.

use std::io;

fn first_wins(mut piles: Vec<usize>) -> bool {
    piles.sort_unstable_by(|a, b| b.cmp(a));
    let mut corner = 0;
    while piles[corner + 1] > corner + 1 {
        corner += 1;
    }
    let up = piles[corner] - corner - 1;
    let right = piles[corner + 1..]
        .iter()
        .filter(|&&pile| pile > corner)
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
