//! XORs whether each pile wins alone, as if all winning piles had the same Grundy value.

use std::io;

fn first_wins(least: u32, most: u32, piles: &[u32]) -> bool {
    let grundy = |pile: u32| u32::from(pile % (least + most) >= least);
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
