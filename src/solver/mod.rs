//! The oracle: a memoized search that knows a game's legal moves and nothing else.
//!
//! [`negamax`] solves games that always end, and [`retrograde`] those that need not. Grundy tables
//! are a third solver over the same moves, in `grundy`.

mod array;
mod negamax;
mod retrograde;
mod search;
#[cfg(test)]
mod tests;
mod view;

use std::cmp::Ordering;

use anyhow::{Error, Result, anyhow};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::format::{Case, Format, Rng};
use crate::game::{Convention, Game, Move, Player, Score, Summands};
use crate::text::{clip, join};
use negamax::Negamax;
use retrograde::Retrograde;
pub use search::Opening;
use search::Search;
pub use view::{Spot, View};

/// A position that an oracle has met, with who is to move. It stands until [`Oracle::forget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub node: usize,
    pub mover: Player,
}

/// What a position is worth to the first player, with best play from there on.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Score),
    /// A string, a tuple, infinity or a number past 64 bits. Only numbers have a sign.
    Other {
        text: String,
        sign: Ordering,
    },
}

/// Best play by both sides.
pub struct Line {
    pub moves: Vec<Move<Position>>,
    /// Whether its last position is one that it has passed before.
    pub is_endless: bool,
}

/// Some of a position's different moves.
pub struct Sample {
    pub moves: Vec<Move<Position>>,
    /// Whether they are all.
    pub is_whole: bool,
}

/// A game of any type, with its memo. Wherever `None` comes back, the position is out of reach.
pub trait Oracle: Send {
    fn start(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<Position>>;
    fn value(&mut self, at: Position, budget: &mut Budget) -> Result<Option<Value>>;
    /// A best move from a position whose value has been found; none if it has no move. `lead` is
    /// the first player's so far, which decides whether endless play is the better choice.
    fn best(&mut self, at: Position, lead: Score) -> Result<Option<Move<Position>>>;
    /// Every different move.
    fn moves(&mut self, at: Position, budget: &mut Budget) -> Result<Option<Vec<Move<Position>>>>;
    /// The heaps of a sum; nothing for a position that is no sum.
    fn parts(&mut self, at: Position) -> Result<Option<Vec<Position>>>;
    /// The same for people to read.
    fn summands(&mut self, at: Position) -> Option<Box<dyn Summands>>;
    fn show(&mut self, at: Position) -> Result<String>;
    /// See [`Game::label`].
    fn label(&mut self, from: Position, to: Position) -> Result<Option<String>>;
    /// The case whose opening this position is, if there is one. It was reached from `origin`.
    fn as_case(
        &mut self,
        at: Position,
        format: &Format,
        origin: &Case,
        budget: &mut Budget,
    ) -> Result<Option<Case>>;
    /// Whether play always ends, and a position is worth the same to either player as its mover.
    fn is_symmetric(&self) -> bool;
    /// How many positions the memo holds.
    fn states(&self) -> usize;
    /// The memo's size, in units of one small position.
    fn footprint(&self) -> usize;
    fn forget(&mut self) -> Result<()>;

    /// Forgets, and also has the rules drop whatever they keep.
    fn restart(&mut self) -> Result<()> {
        self.forget()
    }

    /// The Grundy value of a symmetric game's position, where a plain array can give it.
    fn grundy_by_array(&mut self, _at: Position) -> Option<u32> {
        None
    }

    /// At most `most` moves, for a position that may have too many to list.
    fn sampled_moves(
        &mut self,
        at: Position,
        most: usize,
        seed: u32,
        budget: &mut Budget,
    ) -> Result<Option<Sample>> {
        Ok(self.moves(at, budget)?.map(|mut moves| {
            let is_whole = moves.len() <= most;
            moves.shuffle(&mut Rng::seed_from_u64(seed.into()));
            moves.truncate(most);
            Sample { moves, is_whole }
        }))
    }

    /// Confirms a legal case from [`Self::as_case`], where that can only guess.
    fn opens(&mut self, _case: &Case, _at: Position, _budget: &mut Budget) -> Result<bool> {
        Ok(true)
    }

    /// As far as the values found so far show.
    fn has_numbers_for_values(&self) -> bool {
        true
    }

    /// From a position whose value has been found.
    fn line(&mut self, mut at: Position) -> Result<Line> {
        let mut moves = Vec::new();
        let mut passed = FxHashSet::default();
        let mut lead: Score = 0;
        while passed.insert(at) {
            let Some(best) = self.best(at, lead)? else {
                return Ok(Line { moves, is_endless: false });
            };
            lead = lead.saturating_add(at.mover.sign(best.gain));
            at = best.to;
            moves.push(best);
        }
        Ok(Line { moves, is_endless: true })
    }
}

/// The oracle for a game in Rust. Its first player wants the greatest value.
pub fn oracle<G: Game>(opening: impl Opening<G>, convention: Convention) -> Box<dyn Oracle> {
    let opening = Box::new(opening);
    match convention.endless {
        None => Box::new(Search::new(opening, Negamax::new(convention.play))),
        Some(endless) => Box::new(Search::new(opening, Retrograde::new(convention.play, endless))),
    }
}

impl Value {
    pub fn sign(&self) -> Ordering {
        match self {
            Self::Number(number) => number.cmp(&0),
            Self::Other { sign, .. } => *sign,
        }
    }

    pub fn number(&self) -> Option<Score> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Other { .. } => None,
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Other { text, .. } => text.fmt(formatter),
        }
    }
}

pub fn cycle_error(positions: impl IntoIterator<Item = String>) -> Error {
    anyhow!(
        "the rules have a cycle, so play need never end: {}. If that is meant, say in problem.toml \
         what endless play is worth, as in endless = \"draw\"",
        clip(&join(positions, " → "), 400)
    )
}
