//! Nim: take one or more stones from one pile.

use crate::game::{Heap, HeapGame, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Nim;

impl HeapGame for Nim {
    fn moves(&self, heap: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        (0..heap).map(|left| Move::to([left]))
    }
}
