//! Overwrites the answer at each move that fits, so only the largest of them counts.

use std::io;

fn first_wins(stones: usize, moves: &[usize]) -> bool {
    let mut wins = vec![false; stones + 1];
    for pile in 1..=stones {
        for &take in moves {
            if take <= pile {
                wins[pile] = !wins[pile - take];
            }
        }
    }
    wins[stones]
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let stones = numbers.next().unwrap();
    let moves: Vec<usize> = numbers.take(n).collect();
    let winner = if first_wins(stones, &moves) {
        "First"
    } else {
        "Second"
    };
    println!("{winner}");
    Ok(())
}
