//! Has no adjacency lists or visited flags, so it scans whole lists at every vertex, in quadratic
//! time.

use std::io;

fn first_wins(n: usize, edges: &[(usize, usize)]) -> bool {
    let mut order = vec![(1, 0)];
    for i in 0..n {
        let (vertex, _) = order[i];
        for &(x, y) in edges {
            for (from, to) in [(x, y), (y, x)] {
                if from == vertex && order.iter().all(|&(seen, _)| seen != to) {
                    order.push((to, vertex));
                }
            }
        }
    }
    let mut values = vec![0; n + 1];
    for &(vertex, _) in order.iter().rev() {
        for &(child, parent) in &order {
            if parent == vertex {
                values[vertex] ^= values[child] + 1;
            }
        }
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
