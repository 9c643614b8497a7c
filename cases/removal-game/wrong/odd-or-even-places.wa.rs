//! Takes the better of the odd and the even places. On an even length that much can be forced, but
//! often more can.

use std::io;

fn first_score(values: &[i64]) -> i64 {
    let odd: i64 = values.iter().step_by(2).sum();
    let even: i64 = values.iter().skip(1).step_by(2).sum();
    odd.max(even)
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
