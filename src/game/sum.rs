//! Sums of games: several heaps, and a move is made in one of them.

use std::hash::Hash;

use anyhow::Result;

use super::bag::Bag;
use super::{Game, Heap, Move, Work};
use crate::format::Int;
use crate::text::join;

pub trait HeapGame: Clone + Eq + Hash + Send + 'static {
    /// The heaps that each move leaves in place of this one.
    fn moves(&self, heap: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>>;

    /// A heap with no move can never matter again, so a sum forgets it.
    fn is_spent(&self, heap: Heap) -> bool {
        self.moves(heap).next().is_none()
    }

    fn show(&self, heaps: &[Heap]) -> String {
        join(heaps, " ")
    }

    /// See [`Game::fetch`].
    fn fetch(&self, _heaps: &[Heap]) -> Result<Option<Work>> {
        Ok(Some(0))
    }

    /// See [`Game::as_input`].
    fn as_input(&self, _heaps: &[Heap]) -> Result<Option<String>> {
        Ok(None)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sum<H> {
    rules: H,
    bag: Bag,
}

impl<H: HeapGame> Sum<H> {
    pub fn new(rules: H, heaps: impl IntoIterator<Item = Heap>) -> Self {
        Self { rules, bag: Bag::new(heaps) }
    }

    pub fn of(rules: H, heaps: &[Int]) -> Self {
        Self::new(rules, heaps.iter().map(|&heap| heap as Heap))
    }
}

impl<H: HeapGame> Game for Sum<H> {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let (rules, mut live) = (&self.rules, self.bag.heaps());
        live.retain(|heap| !rules.is_spent(*heap));
        // Equal heaps have the same moves.
        let mut distinct = live.clone();
        distinct.dedup();
        distinct.into_iter().rev().flat_map(move |heap| {
            let index = live.partition_point(|&other| other < heap);
            let others = Bag::new(live[..index].iter().chain(&live[index + 1..]).copied());
            rules.moves(heap).map(move |Move { to: parts, gain }| {
                let mut parts = parts.into_iter().filter(|&part| !rules.is_spent(part));
                let bag = parts.next().map_or_else(|| others.clone(), |first| others.with(first));
                Move {
                    to: Self {
                        rules: rules.clone(),
                        bag: parts.fold(bag, |bag, part| bag.with(part)),
                    },
                    gain,
                }
            })
        })
    }

    fn show(&self) -> String {
        if self.size() == 0 { "(no move left)".into() } else { self.rules.show(&self.bag.heaps()) }
    }

    fn size(&self) -> usize {
        self.bag.count()
    }

    fn parts(&self) -> Option<Vec<Self>> {
        Some(self.bag.heaps().iter().map(|&heap| Self::new(self.rules.clone(), [heap])).collect())
    }

    fn fetch(&self) -> Result<Option<Work>> {
        self.rules.fetch(&self.bag.heaps())
    }

    fn as_input(&self) -> Result<Option<String>> {
        self.rules.as_input(&self.bag.heaps())
    }
}
