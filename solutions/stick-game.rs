//! Stick Game (CSES 1729).
//!
//! Problem: Two players take turns to remove p sticks from a heap, for any p in a given set of
//! k <= 100. Whoever cannot move loses. Say who wins for each heap from 1 to n <= 10^6.
//!
//! Why: A heap wins exactly when some move leads to a losing one. Go up from 0, which loses: a
//! size still unmarked when its turn comes has no move to a losing size, so it loses, and every
//! size one move above it is marked as a win. Only losing sizes do any work, and with 1 in the set
//! at most every other size loses.
//!
//! Complexity: O(nk) time and O(n) memory.

use std::io;

/// Whether the player to move wins, for heaps 0 to `n`.
fn winning_heaps(n: usize, moves: &[usize]) -> Vec<bool> {
    let mut wins = vec![false; n + 1];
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
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let k = numbers.next().unwrap();
    let moves: Vec<usize> = numbers.take(k).collect();
    let wins = winning_heaps(n, &moves);
    let letters: String = wins[1..].iter().map(|&win| if win { 'W' } else { 'L' }).collect();
    println!("{letters}");
    Ok(())
}
