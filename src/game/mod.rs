//! What a game is: positions and their legal moves. Nothing here knows who wins.

mod bag;
mod convention;
mod sum;

use std::hash::Hash;

use anyhow::Result;

use crate::budget::Budget;
pub use bag::{Heap, Heaps};
pub use convention::{Convention, Endless, Goal, Play, Player};
pub use sum::{HeapGame, Sum, Summands};

/// Points, or 1 for a win and -1 for a loss.
pub type Score = i64;
pub const WIN: Score = 1;
pub const LOSS: Score = -1;

/// A position, which knows its moves.
pub trait Game: Clone + Eq + Hash + Send + 'static {
    /// Whether both players have the same moves and take turns, so that positions need no mover.
    const IS_IMPARTIAL: bool = true;

    /// The legal moves. They are taken lazily, so there may be billions.
    fn moves(&self) -> impl Iterator<Item = Move<Self>>;

    fn show(&self) -> String;

    /// Who is to move. Only a game that is not impartial is asked.
    fn mover(&self) -> Player {
        Player::First
    }

    /// What the position is worth to its mover when it has no move.
    fn final_value(&self, play: Play) -> Score {
        play.stuck()
    }

    /// What a player would call the move to `next`, where the new position does not make it plain.
    fn label(&self, _next: &Self) -> Option<String> {
        None
    }

    /// How many numbers the position holds, so that budgets can charge for large ones.
    fn size(&self) -> usize {
        1
    }

    /// Two numbers that tell it from every other position, if there are such.
    fn coordinates(&self) -> Option<[usize; 2]> {
        None
    }

    /// The independent parts, if this is a sum. Only Grundy tables use it; the oracle plays sums out.
    fn parts(&self) -> Option<Vec<Self>> {
        None
    }

    /// The same for people to read.
    fn summands(&self) -> Option<Box<dyn Summands>> {
        None
    }

    /// Called before [`Self::moves`], for rules that another program has to be asked about. Says
    /// whether the moves could be had within the budget.
    fn fetch(&self, _budget: &mut Budget) -> Result<bool> {
        Ok(true)
    }

    /// The position as the text of a case, if the rules can say.
    fn as_input(&self, _budget: &mut Budget) -> Result<Option<String>> {
        Ok(None)
    }
}

#[derive(Clone, Copy)]
pub struct Move<P> {
    pub to: P,
    /// What the mover scores.
    pub gain: Score,
}

impl<P> Move<P> {
    pub fn to(to: P) -> Self {
        Self { to, gain: 0 }
    }
}
