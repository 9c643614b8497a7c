//! Assumes that a parent has a smaller number than its children.

use std::io;

fn first_wins(n: usize, edges: &[(usize, usize)]) -> bool {
    let mut parents = vec![0; n + 1];
    for &(x, y) in edges {
        parents[x.max(y)] = x.min(y);
    }
    let mut values = vec![0; n + 1];
    for vertex in (2..=n).rev() {
        values[parents[vertex]] ^= values[vertex] + 1;
    }
    values[1] != 0
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let edges: Vec<(usize, usize)> = (1..n)
        .map(|_| (numbers.next().unwrap(), numbers.next().unwrap()))
        .collect();
    let winner = if first_wins(n, &edges) {
        "Alice"
    } else {
        "Bob"
    };
    println!("{winner}");
    Ok(())
}
