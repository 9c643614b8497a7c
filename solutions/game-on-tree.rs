//! Game on Tree (AtCoder AGC017, D).
//!
//! Problem: Alice and Bob, in that order, take turns to cut an edge of a tree and discard the part
//! without vertex 1. Whoever cannot move loses.
//!
//! Why: The branches at a vertex are independent games, so their Grundy values combine by XOR. A
//! branch is a subtree of value g under one more edge, and is worth g + 1: cutting that edge
//! reaches 0, and by induction a move inside the subtree to value v reaches v + 1, which gives all
//! of 1 to g and never g + 1. Alice wins exactly when the value of vertex 1 is not 0.
//!
//! Complexity: O(N).

use std::io;

fn first_wins(n: usize, edges: &[(usize, usize)]) -> bool {
    let mut neighbours = vec![Vec::new(); n + 1];
    for &(x, y) in edges {
        neighbours[x].push(y);
        neighbours[y].push(x);
    }

    // List each vertex after its parent, without recursion: the tree may be one long path.
    let mut order = Vec::new();
    let mut stack = vec![(1, 0)];
    while let Some((vertex, parent)) = stack.pop() {
        order.push((vertex, parent));
        for &next in &neighbours[vertex] {
            if next != parent {
                stack.push((next, vertex));
            }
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
    let mut numbers = input.split_ascii_whitespace().map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let edges: Vec<(usize, usize)> =
        (1..n).map(|_| (numbers.next().unwrap(), numbers.next().unwrap())).collect();
    let winner = if first_wins(n, &edges) { "Alice" } else { "Bob" };
    println!("{winner}");
    Ok(())
}
