//! The promises that pairs of numbers keep, if they are edges.

use std::collections::BTreeSet;

use crate::format::Int;

pub fn is_simple(edges: &[(Int, Int)]) -> bool {
    let different: BTreeSet<_> =
        edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b))).collect();
    different.len() == edges.len()
}

pub fn is_connected(vertices: Int, edges: &[(Int, Int)]) -> bool {
    let both_ways: BTreeSet<(Int, Int)> =
        edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    let mut reached = BTreeSet::from([1]);
    let mut open = vec![1];
    while let Some(from) = open.pop() {
        let neighbours = both_ways.range((from, Int::MIN)..=(from, Int::MAX));
        open.extend(neighbours.map(|&(_, to)| to).filter(|&to| reached.insert(to)));
    }
    reached.len() as Int == vertices
}
