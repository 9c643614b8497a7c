//! Removal Game (CSES 1097).
//!
//! Problem: Two players take turns to remove the number at either end of a list of n <= 5000 and
//! add it to their score. Both maximise their own score. Find the first player's.
//!
//! Why: The two scores add up to a fixed total, so to maximise a score is to maximise the lead
//! over the opponent. What remains is always a stretch of the list. The mover's lead on a stretch
//! is the number taken less the opponent's lead on the rest, for the better of the two ends, so
//! the leads of each length follow from those one shorter. The first score is half of the total
//! plus half of the lead.
//!
//! Complexity: O(n^2) time and O(n) memory.

use std::io;

/// By how much the first player outscores the second.
fn lead(values: &[i64]) -> i64 {
    // `leads[start]` is for the stretch of the current length that begins at `start`.
    let mut leads = values.to_vec();
    for length in 2..=values.len() {
        for (start, stretch) in values.windows(length).enumerate() {
            let take_left = stretch[0] - leads[start + 1];
            let take_right = stretch[length - 1] - leads[start];
            leads[start] = take_left.max(take_right);
        }
    }
    leads[0]
}

fn first_score(values: &[i64]) -> i64 {
    (values.iter().sum::<i64>() + lead(values)) / 2
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let values: Vec<i64> = numbers.take(n).collect();
    println!("{}", first_score(&values));
    Ok(())
}
