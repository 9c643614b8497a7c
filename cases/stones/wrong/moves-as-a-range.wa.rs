//! Uses the period "smallest plus largest move", which is sure to hold only if every amount
//! between them is allowed.

use std::io;

fn first_wins(stones: usize, moves: &[usize]) -> bool {
    let (least, most) = (moves[0], moves[moves.len() - 1]);
    stones % (least + most) >= least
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
