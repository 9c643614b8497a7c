//! What a game is: positions and their legal moves. Nothing here knows who wins.

mod bag;
mod sum;

use std::hash::Hash;

use anyhow::Result;
use serde::Deserialize;

pub use bag::{Heap, Heaps};
pub use sum::{HeapGame, Sum};

/// What a position is worth to the player who is to move.
pub type Score = i64;
pub const WIN: Score = 1;
pub const LOSS: Score = -1;

/// Effort, counted in moves tried rather than in time, so that a seed repeats on any machine.
pub type Work = u64;

/// A position of an impartial game.
pub trait Game: Clone + Eq + Hash + Send + 'static {
    /// The legal moves. They are taken lazily, so there may be billions.
    fn moves(&self) -> impl Iterator<Item = Move<Self>>;

    fn show(&self) -> String;

    /// How many numbers the position holds, so that budgets can charge for large ones.
    fn size(&self) -> usize {
        1
    }

    /// The independent parts, if this is a sum. Only Grundy tables use it; the oracle plays sums out.
    fn parts(&self) -> Option<Vec<Self>> {
        None
    }

    /// Called before [`Self::moves`], for rules that another program has to be asked about.
    /// Gives the work that asking took, or nothing if the moves are too many to list.
    fn fetch(&self) -> Result<Option<Work>> {
        Ok(Some(0))
    }

    /// The position as the text of a case, if the rules can say.
    fn as_input(&self) -> Result<Option<String>> {
        Ok(None)
    }
}

pub struct Move<G> {
    pub to: G,
    /// What the mover scores.
    pub gain: Score,
}

impl<G> Move<G> {
    pub fn to(to: G) -> Self {
        Self { to, gain: 0 }
    }
}

/// What it means to be left without a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    #[default]
    Normal,
    #[serde(alias = "misère")]
    Misere,
    Scoring,
}

impl Play {
    pub fn stuck(self) -> Score {
        match self {
            Self::Normal => LOSS,
            Self::Misere => WIN,
            Self::Scoring => 0,
        }
    }

    /// A value that no other move can improve on.
    pub fn ceiling(self) -> Score {
        if self == Self::Scoring { Score::MAX } else { WIN }
    }
}
