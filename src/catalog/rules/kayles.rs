//! Kayles: knock down one pin or two neighbours. A heap is an unbroken run of pins.

use crate::game::{Heap, HeapGame, Move};
use crate::text::join;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kayles;

impl HeapGame for Kayles {
    fn moves(&self, run: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        let standing = [2, 1].into_iter().filter_map(move |hit| run.checked_sub(hit));
        standing.flat_map(|standing| {
            (0..=standing / 2).map(move |left| Move::to([left, standing - left]))
        })
    }

    fn show(&self, runs: &[Heap]) -> String {
        join(runs.iter().map(|&run| "I".repeat(run as usize)), "X")
    }
}
