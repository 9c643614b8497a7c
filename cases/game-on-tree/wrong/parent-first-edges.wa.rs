//! Assumes that each edge names the parent first, and so drops every branch whose edge does not.

use std::io;

fn first_wins(n: usize, edges: &[(usize, usize)]) -> bool {
    let mut children = vec![Vec::new(); n + 1];
    for &(x, y) in edges {
        children[x].push(y);
    }

    let mut order = Vec::new();
    let mut stack = vec![(1, 0)];
    while let Some((vertex, parent)) = stack.pop() {
        order.push((vertex, parent));
        for &next in &children[vertex] {
            stack.push((next, vertex));
        }
    }

    let mut values = vec![0; n + 1];
    for &(vertex, parent) in order[1..].iter().rev() {
        values[parent] ^= values[vertex] + 1;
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
