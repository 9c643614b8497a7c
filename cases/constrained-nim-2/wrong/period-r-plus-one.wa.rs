//! Keeps the period R + 1 of the game in which any amount up to R may be taken.

use std::io;

fn first_wins(least: u32, most: u32, piles: &[u32]) -> bool {
    let grundy = |pile: u32| pile % (most + 1) / least;
    piles.iter().fold(0, |xor, &pile| xor ^ grundy(pile)) != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<u32>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let least = numbers.next().unwrap();
    let most = numbers.next().unwrap();
    let piles: Vec<u32> = numbers.take(n).collect();
    let winner = if first_wins(least, most, &piles) {
        "First"
    } else {
        "Second"
    };
    println!("{winner}");
    Ok(())
}
