//! Take from `least` to `most` stones from one pile.

use crate::game::{Heap, HeapGame, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TakeRange {
    pub least: Heap,
    pub most: Heap,
}

impl HeapGame for TakeRange {
    fn moves(&self, heap: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        (self.least..=self.most.min(heap)).rev().map(move |taken| Move::to([heap - taken]))
    }
}
