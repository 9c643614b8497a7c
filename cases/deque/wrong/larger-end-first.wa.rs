//! Always takes the larger end, even when that uncovers something better for the opponent.

use std::io;

fn lead(mut values: &[i64]) -> i64 {
    let (mut lead, mut sign) = (0, 1);
    while let (Some(&left), Some(&right)) = (values.first(), values.last()) {
        lead += sign * left.max(right);
        sign = -sign;
        values = if left >= right {
            &values[1..]
        } else {
            &values[..values.len() - 1]
        };
    }
    lead
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let values: Vec<i64> = numbers.take(n).collect();
    println!("{}", lead(&values));
    Ok(())
}
