//! Stones (AtCoder Educational DP Contest, K).
//!
//! Problem: Two players take turns to remove a stones from a pile of K <= 10^5, for any a in a
//! given set of N <= 100. Whoever cannot move loses.
//!
//! Why: A pile wins exactly when some move leads to a losing pile; with no move at all, it loses.
//! Moves only shrink the pile, so filling a table from 0 upwards has every such answer ready when
//! it is needed.
//!
//! Complexity: O(NK) time and O(K) memory.

use std::io;

fn first_wins(stones: usize, moves: &[usize]) -> bool {
    let mut wins = vec![false; stones + 1];
    for pile in 1..=stones {
        wins[pile] = moves.iter().any(|&take| take <= pile && !wins[pile - take]);
    }
    wins[stones]
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let stones = numbers.next().unwrap();
    let moves: Vec<usize> = numbers.take(n).collect();
    let winner = if first_wins(stones, &moves) { "First" } else { "Second" };
    println!("{winner}");
    Ok(())
}
