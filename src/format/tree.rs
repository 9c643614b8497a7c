//! Trees as contests give them: the ends of n - 1 edges, on vertices numbered from 1.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Fill, Int, Rng};

/// The first edge whose ends are already connected.
pub fn first_cycle(ends: &[Int]) -> Option<usize> {
    let mut leader: Vec<usize> = (0..ends.len() / 2 + 2).collect();
    ends.chunks(2).position(|edge| {
        let [x, y] = [edge[0], edge[1]].map(|end| {
            let mut vertex = end as usize;
            while leader[vertex] != vertex {
                leader[vertex] = leader[leader[vertex]];
                vertex = leader[vertex];
            }
            vertex
        });
        leader[x] = y;
        x == y
    })
}

/// The edges as (parent, child) with vertex 1 for the root, each after the edge above it.
pub fn rooted(ends: &[Int]) -> Vec<(usize, usize)> {
    let mut neighbours = vec![Vec::new(); ends.len() / 2 + 2];
    for edge in ends.chunks(2) {
        neighbours[edge[0] as usize].push(edge[1] as usize);
        neighbours[edge[1] as usize].push(edge[0] as usize);
    }
    let (mut edges, mut stack) = (Vec::new(), vec![(0, 1)]);
    while let Some((above, vertex)) = stack.pop() {
        for &child in neighbours[vertex].iter().filter(|&&child| child != above) {
            edges.push((vertex, child));
            stack.push((vertex, child));
        }
    }
    edges
}

/// Merges each vertex that `removed` picks into its parent, and numbers the rest in order.
pub fn contract(ends: &[Int], removed: impl Fn(usize) -> bool) -> Vec<Int> {
    let mut label = vec![0; ends.len() / 2 + 2];
    let kept = (1..label.len()).filter(|&vertex| vertex == 1 || !removed(vertex));
    kept.zip(1..).for_each(|(vertex, number)| label[vertex] = number);
    for (parent, child) in rooted(ends) {
        if label[child] == 0 {
            label[child] = label[parent];
        }
    }
    let edges = ends.chunks(2).map(|edge| [label[edge[0] as usize], label[edge[1] as usize]]);
    edges.filter(|[x, y]| x != y).flatten().collect()
}

/// A tree whose form follows the fill: a path, a star, two equal halves, and so on.
pub fn random(vertices: usize, fill: &Fill, rng: &mut Rng) -> Vec<Int> {
    let mut parents = vec![0; vertices];
    for child in 1..vertices {
        parents[child] = match fill {
            Fill::Ascending | Fill::Descending => child - 1,
            Fill::Constant => 0,
            Fill::Top => child - rng.random_range(1..=child.min(3)),
            Fill::Tiny => (child - 1) / 2,
            Fill::Magnitudes => (child - 1).min(vertices / 2),
            Fill::Paired if child % 2 == 1 => {
                (2 * rng.random_range(0..=child / 2)).saturating_sub(1)
            }
            Fill::Paired => parents[child - 1].next_multiple_of(2),
            Fill::Uniform | Fill::Among(_) => rng.random_range(0..child),
        };
    }
    let mut label: Vec<Int> = (1..=vertices as Int).collect();
    let mut edges: Vec<[usize; 2]> = (1..vertices).map(|child| [parents[child], child]).collect();
    if *fill != Fill::Ascending {
        label[1..].shuffle(rng);
        edges.shuffle(rng);
        edges.iter_mut().for_each(|edge| edge.shuffle(rng));
    }
    edges.into_iter().flatten().map(|vertex| label[vertex]).collect()
}
