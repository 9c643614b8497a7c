//! Keeps the leads in 64 bits but adds up the total in 32, as `accumulate(begin, end, 0)` does.

use std::io;

fn lead(values: &[i64]) -> i64 {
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
    let total = values.iter().fold(0, |sum, &value| sum + value as i32);
    (i64::from(total) + lead(values)) / 2
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let values: Vec<i64> = numbers.take(n).collect();
    println!("{}", first_score(&values));
    Ok(())
}
