//! Textbook algorithms on a list of edges.

use std::collections::VecDeque;
use std::ops::Range;

use super::Edge;

/// Union-find.
pub struct Components {
    leaders: Vec<usize>,
    pub count: usize,
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self { leaders: (0..vertices).collect(), count: vertices }
    }

    /// Says whether the ends were apart until now.
    pub fn join(&mut self, edge: Edge) -> bool {
        let [u, v] = edge.map(|vertex| self.leader(vertex));
        self.leaders[u] = v;
        self.count -= usize::from(u != v);
        u != v
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.leaders[vertex] != vertex {
            self.leaders[vertex] = self.leaders[self.leaders[vertex]];
            vertex = self.leaders[vertex];
        }
        vertex
    }
}

/// Two-colouring, by union-find over a copy of each vertex in each colour.
pub struct Colouring(Components);

impl Colouring {
    pub fn new(vertices: usize) -> Self {
        Self(Components::new(2 * vertices))
    }

    /// Takes in an edge unless it closes a cycle of odd length, and says whether it did.
    pub fn admit(&mut self, [u, v]: Edge) -> bool {
        if self.0.leader(2 * u) == self.0.leader(2 * v) {
            return false;
        }
        self.0.join([2 * u, 2 * v + 1]);
        self.0.join([2 * u + 1, 2 * v]);
        true
    }
}

pub fn is_acyclic(vertices: usize, edges: &[Edge]) -> bool {
    let mut successors = vec![Vec::new(); vertices];
    let mut edges_in = vec![0; vertices];
    for &[u, v] in edges {
        successors[u].push(v);
        edges_in[v] += 1;
    }
    let mut sources: Vec<usize> = (0..vertices).filter(|&vertex| edges_in[vertex] == 0).collect();
    while let Some(source) = sources.pop() {
        for &next in &successors[source] {
            edges_in[next] -= 1;
            sources.extend((edges_in[next] == 0).then_some(next));
        }
    }
    edges_in.iter().all(|&left| left == 0)
}

/// Gives each vertex without a label that of the nearest vertex with one.
pub fn merge_into_neighbours(edges: &[Edge], labels: &mut [Option<usize>]) {
    let mut neighbours = vec![Vec::new(); labels.len()];
    for &[u, v] in edges {
        neighbours[u].push(v);
        neighbours[v].push(u);
    }
    let mut queue: VecDeque<usize> =
        (0..labels.len()).filter(|&vertex| labels[vertex].is_some()).collect();
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if labels[next].is_none() {
                labels[next] = labels[vertex];
                queue.push_back(next);
            }
        }
    }
}

/// The successors of the vertices that are not dropped, renumbered. Each leads to the first such
/// vertex on its way, or to itself if there is none. Nothing, if a successor is no vertex.
pub fn bypass(successors: &[usize], dropped: &Range<usize>) -> Option<Vec<usize>> {
    let vertices = successors.len();
    if dropped.end > vertices || successors.iter().any(|&next| next >= vertices) {
        return None;
    }
    let kept = (0..dropped.start).chain(dropped.end..vertices).enumerate();
    let mut labels = vec![None; vertices];
    kept.clone().for_each(|(label, vertex)| labels[vertex] = Some(label));
    let exits: Vec<Edge> = dropped.clone().map(|vertex| [vertex, successors[vertex]]).collect();
    merge_into_neighbours(&exits, &mut labels);
    Some(kept.map(|(label, vertex)| labels[successors[vertex]].unwrap_or(label)).collect())
}
