//! The brute force: one memoized search over legal moves, for every game.

mod search;

use anyhow::{Error, Result, anyhow};

use crate::format::Case;
use crate::game::{Game, Move, Play, Score, Work};
use crate::text::{clip, join};
use search::Search;

/// A position that an oracle has met. It stands until [`Oracle::forget`].
pub type Position = usize;

/// A game of any type, with its memo. Wherever `None` comes back, the position is out of reach.
pub trait Oracle: Send {
    fn start(&mut self, case: &Case) -> Result<Option<Position>>;
    /// What the position is worth to its mover, if that is found before `budget` runs out.
    fn value(&mut self, at: Position, budget: &mut Work) -> Result<Option<Score>>;
    /// A best move from a position whose value has been found; none if it has no move.
    fn best(&mut self, at: Position) -> Result<Option<Move<Position>>>;
    /// Every different move, unless listing them overruns `budget`.
    fn moves(&mut self, at: Position, budget: &mut Work) -> Result<Option<Vec<Move<Position>>>>;
    fn parts(&mut self, at: Position) -> Option<Vec<Position>>;
    fn show(&self, at: Position) -> String;
    fn as_input(&self, at: Position) -> Result<Option<String>>;
    /// How many positions the memo holds.
    fn states(&self) -> usize;
    /// The memo's size, in units of one small position.
    fn footprint(&self) -> usize;
    fn forget(&mut self);

    /// Best play by both sides, from a position whose value has been found.
    fn line(&mut self, mut at: Position) -> Result<Vec<Move<Position>>> {
        let mut line = Vec::new();
        while let Some(best) = self.best(at)? {
            at = best.to;
            line.push(best);
        }
        Ok(line)
    }
}

/// How a case becomes a position.
pub trait Opening<G>: Send + 'static {
    fn start(&self, case: &Case) -> Result<Option<G>>;

    /// The work that starting has taken since this was last asked.
    fn take_cost(&self) -> Work {
        0
    }

    /// What the rules hold beside the memo, to be counted and dropped with it.
    fn footprint(&self) -> usize {
        0
    }

    fn forget(&self) {}
}

impl<G: 'static> Opening<G> for fn(&Case) -> G {
    fn start(&self, case: &Case) -> Result<Option<G>> {
        Ok(Some(self(case)))
    }
}

pub fn new<G: Game>(opening: impl Opening<G>, play: Play) -> Box<dyn Oracle> {
    Box::new(Search::new(Box::new(opening), play))
}

pub fn cycle_error(positions: impl Iterator<Item = String>) -> Error {
    anyhow!(
        "the rules have a cycle, so play need never end: {}",
        clip(&join(positions, " → "), 400)
    )
}
