//! Deque (AtCoder Educational DP Contest, L).
//!
//! Problem: Two players take turns to remove the number at either end of a list of N <= 3000 and
//! add it to their score. Each maximises their lead over the other. Find the first player's score
//! minus the second's.
//!
//! Why: What remains is always a stretch of the list. The mover's lead on a stretch is the number
//! taken less the opponent's lead on the rest, for the better of the two ends, so the leads of
//! each length follow from those one shorter. A single number is its own lead.
//!
//! Complexity: O(N^2) time and O(N) memory.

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

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let values: Vec<i64> = numbers.take(n).collect();
    println!("{}", lead(&values));
    Ok(())
}
