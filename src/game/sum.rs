//! Sums of games: several heaps, and a move is made in one of them.

use std::hash::{Hash, Hasher};

use anyhow::Result;
use smallvec::SmallVec;

use super::{Game, Move, Work};
use crate::format::Int;
use crate::text::join;

pub type Heap = u32;
pub type Heaps = SmallVec<[Heap; 6]>;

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

/// The heaps are kept sorted, since their order cannot matter.
#[derive(Clone, PartialEq, Eq)]
pub struct Sum<H> {
    pub rules: H,
    pub heaps: Heaps,
}

impl<H: HeapGame> Sum<H> {
    pub fn new(rules: H, heaps: impl IntoIterator<Item = Heap>) -> Self {
        let mut heaps: Heaps = heaps.into_iter().collect();
        heaps.sort_unstable();
        Self { rules, heaps }
    }

    pub fn of(rules: H, heaps: &[Int]) -> Self {
        Self::new(rules, heaps.iter().map(|&heap| heap as Heap))
    }
}

impl<H: Hash> Hash for Sum<H> {
    fn hash<S: Hasher>(&self, state: &mut S) {
        self.rules.hash(state);
        self.heaps.iter().for_each(|&heap| state.write_u32(heap));
    }
}

impl<H: HeapGame> Game for Sum<H> {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let Self { rules, heaps } = self;
        // Equal heaps have the same moves.
        let distinct = (0..heaps.len()).rev().filter(|&i| heaps.get(i + 1) != Some(&heaps[i]));
        distinct.filter(|&i| !rules.is_spent(heaps[i])).flat_map(move |i| {
            let mut others = heaps.clone();
            others.remove(i);
            others.retain(|heap| !rules.is_spent(*heap));
            rules.moves(heaps[i]).map(move |Move { to: parts, gain }| {
                let mut heaps = Heaps::from_slice(&others);
                for part in parts.into_iter().filter(|&part| !rules.is_spent(part)) {
                    heaps.insert(heaps.partition_point(|&heap| heap < part), part);
                }
                Move { to: Self { rules: rules.clone(), heaps }, gain }
            })
        })
    }

    fn show(&self) -> String {
        if self.heaps.is_empty() { "(no move left)".into() } else { self.rules.show(&self.heaps) }
    }

    fn size(&self) -> usize {
        self.heaps.len()
    }

    fn parts(&self) -> Option<Vec<Self>> {
        Some(self.heaps.iter().map(|&heap| Self::new(self.rules.clone(), [heap])).collect())
    }

    fn fetch(&self) -> Result<Option<Work>> {
        self.rules.fetch(&self.heaps)
    }

    fn as_input(&self) -> Result<Option<String>> {
        self.rules.as_input(&self.heaps)
    }
}
