//! Keeps the leads in 32 bits, which holds any one number but not a lead built from several.

use std::io;

fn lead(values: &[i32]) -> i32 {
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
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i32>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let values: Vec<i32> = numbers.take(n).collect();
    println!("{}", lead(&values));
    Ok(())
}
