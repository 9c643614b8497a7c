//! Cut an edge of a tree, and discard the part without vertex 1.

use rustc_hash::FxHashSet;

use crate::format::{Int, tree};
use crate::game::{Game, Move};
use crate::text::join;

/// The edges as (parent, child), each after the edge above it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pruning(Vec<(usize, usize)>);

impl Pruning {
    pub fn new(ends: &[Int]) -> Self {
        Self(tree::rooted(ends))
    }
}

impl Game for Pruning {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        self.0.iter().map(|&(_, cut)| {
            let mut fallen = FxHashSet::default();
            let mut edges = self.0.clone();
            edges.retain(|&(parent, child)| {
                !((child == cut || fallen.contains(&parent)) && fallen.insert(child))
            });
            Move::to(Self(edges))
        })
    }

    fn show(&self) -> String {
        format!(
            "{{{}}}",
            join(self.0.iter().map(|(parent, child)| format!("{parent}-{child}")), " ")
        )
    }

    fn size(&self) -> usize {
        4 * self.0.len()
    }
}
