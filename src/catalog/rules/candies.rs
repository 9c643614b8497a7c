//! Eat a whole largest pile, or one candy from every pile.

use crate::format::Int;
use crate::game::{Game, Heaps, Move};
use crate::text::join;

/// Sorted, since the order cannot matter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Candies(Heaps);

impl Candies {
    pub fn new(piles: &[Int]) -> Self {
        Self(super::sorted(piles))
    }
}

impl Game for Candies {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        self.0.split_last().into_iter().flat_map(|(_largest, others)| {
            let nibbled = self.0.iter().map(|pile| pile - 1).filter(|&pile| pile > 0);
            [others.into(), nibbled.collect()].map(|piles| Move::to(Self(piles)))
        })
    }

    fn show(&self) -> String {
        format!("{{{}}}", join(&self.0, " "))
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}
