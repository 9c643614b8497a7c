//! Grundy's game: split a heap into two of unequal size.

use crate::game::{Heap, HeapGame, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grundy;

impl HeapGame for Grundy {
    fn moves(&self, heap: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        (1..heap.div_ceil(2)).map(move |smaller| Move::to([smaller, heap - smaller]))
    }
}
