//! Take from `least` to `most` neighbouring cards. A heap is an unbroken run of cards.

use crate::format::Case;
use crate::game::{Heap, HeapGame, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TakeRun {
    pub least: Heap,
    pub most: Heap,
}

impl HeapGame for TakeRun {
    fn moves(&self, run: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        let rests = (self.least..=self.most.min(run)).rev().map(move |taken| run - taken);
        rests.flat_map(|rest| (0..=rest / 2).rev().map(move |left| Move::to([left, rest - left])))
    }

    fn written_heaps(&self, case: &Case) -> Vec<Heap> {
        vec![case.n() as Heap]
    }
}
