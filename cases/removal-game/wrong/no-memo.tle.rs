//! Has the right recurrence but remembers nothing, so it solves each stretch again and again.

use std::io;

fn lead(values: &[i64]) -> i64 {
    let Some(last) = values.len().checked_sub(1) else {
        return 0;
    };
    (values[0] - lead(&values[1..])).max(values[last] - lead(&values[..last]))
}

fn first_score(values: &[i64]) -> i64 {
    (values.iter().sum::<i64>() + lead(values)) / 2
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
