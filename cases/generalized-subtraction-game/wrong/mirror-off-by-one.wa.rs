//! Mirrors the first card of a move, and not its last.

use std::io::{self, Write};

fn read() -> Vec<i32> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn say(line: String) {
    println!("{line}");
    io::stdout().flush().unwrap();
}

/// The judge's first card and its number of cards, or nothing once the game is over.
fn reply() -> Option<(usize, usize)> {
    let numbers = read();
    (numbers[0] > 0).then(|| (numbers[0] as usize, numbers[1] as usize))
}

fn mirror(cards: usize, middle: usize) {
    say("First".into());
    say(format!("{} {middle}", (cards - middle) / 2 + 1));
    while let Some((first, length)) = reply() {
        say(format!("{} {length}", cards + 1 - first));
    }
}

fn grundy_values(cards: usize, length: usize) -> Vec<usize> {
    let mut values = vec![0; cards + 1];
    for run in length..=cards {
        let mut is_reached = vec![false; run + 1];
        for left in 0..=run - length {
            is_reached[values[left] ^ values[run - length - left]] = true;
        }
        values[run] = is_reached.iter().take_while(|&&is_reached| is_reached).count();
    }
    values
}

/// The first card of a move that leaves an XOR of 0, counted from 1.
fn winning_move(is_there: &[bool], length: usize, values: &[usize]) -> usize {
    let runs = || is_there.split(|&is_there| !is_there).map(<[bool]>::len);
    let sum = runs().fold(0, |sum, run| sum ^ values[run]);
    let mut first = 1;
    for run in runs() {
        for left in 0..(run + 1).saturating_sub(length) {
            if values[left] ^ values[run - length - left] == values[run] ^ sum {
                return first + left;
            }
        }
        first += run + 1;
    }
    unreachable!("the position is won")
}

fn by_grundy_values(cards: usize, length: usize) {
    let values = grundy_values(cards, length);
    let mut is_there = vec![true; cards];
    let mut is_our_turn = values[cards] != 0;
    say(if is_our_turn { "First" } else { "Second" }.into());
    loop {
        let first = if is_our_turn {
            let first = winning_move(&is_there, length, &values);
            say(format!("{first} {length}"));
            first
        } else {
            let Some((first, _)) = reply() else { return };
            first
        };
        is_there[first - 1..][..length].fill(false);
        is_our_turn = !is_our_turn;
    }
}

fn main() {
    let numbers = read();
    let [cards, least, most] = [0, 1, 2].map(|index| numbers[index] as usize);
    match (least..=most).find(|length| length % 2 == cards % 2) {
        Some(middle) => mirror(cards, middle),
        None => by_grundy_values(cards, least),
    }
}
