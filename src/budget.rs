//! How much the judge may spend on finding answers, and the amounts that several jobs share.
//!
//! Effort is counted in moves tried, so that a seed gives the same inputs on any machine. A brute
//! force or a second solution has no moves to count, so one of its microseconds stands for one.

use serde::Deserialize;

use crate::text::grouped;

/// A number of moves tried. One takes about a microsecond in Python.
pub type Work = u64;

/// A position that someone asked about by name. The built-in games take under a second.
pub const DEEP_SEARCH: Work = 5_000_000;
/// A case that is worth some trouble: a sample, a smaller failure, or one on which programs differ.
pub const SEARCH: Work = 1_000_000;
/// One case within the reach, in `random`, `edges` or `limits`.
pub const REACHED_CASE: Work = 100_000;
/// With theory to fall back on, `solve` gives the oracle only this much for a case.
pub const GLANCE: Work = 20_000;
/// Grundy tables on one of many cases.
pub const TABLE_CASE: Work = 5_000;
/// What starting a program counts as.
pub const RUN: Work = 1000;
/// What a request to a user's rules counts as.
pub const REQUEST: Work = 60;
/// The values that `valid_input` may turn down in one stage.
pub const SCREENING: Work = 3_000_000;
/// The opponent's search in an interactive game.
pub const PLAYING_A_GAME: Work = 2_000_000;

/// What stops a search that still has moves to spend.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// The most moves of one game that the search follows.
    Depth(usize),
    Memory,
    Recursion,
    Overflow,
    SlowRules,
}

#[derive(Clone, Debug)]
pub struct Budget {
    moves: Work,
    is_timed: bool,
    obstacle: Option<Obstacle>,
}

impl Budget {
    /// For a job that the run can do without, and that the [deadline](crate::clock) may cut.
    pub fn timed(moves: Work) -> Self {
        Self { moves, is_timed: true, obstacle: None }
    }

    /// For a job that may take any time.
    pub fn of_moves(moves: Work) -> Self {
        Self { is_timed: false, ..Self::timed(moves) }
    }

    pub fn unlimited() -> Self {
        Self::of_moves(Work::MAX)
    }

    pub fn moves(&self) -> Work {
        self.moves
    }

    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    pub fn is_spent(&self) -> bool {
        self.moves == 0
    }

    /// Says whether there was enough.
    #[inline]
    pub fn spend(&mut self, moves: Work) -> bool {
        let is_enough = self.moves >= moves;
        self.moves = self.moves.saturating_sub(moves);
        is_enough
    }

    pub fn earn(&mut self, moves: Work) {
        self.moves = self.moves.saturating_add(moves);
    }

    pub fn meet(&mut self, obstacle: Obstacle) {
        self.obstacle = Some(obstacle);
    }

    /// The deadline takes what is left. So a loop that counts ends with it, and needs no clock.
    pub fn expire(&mut self) {
        self.moves = 0;
        self.meet(Obstacle::SlowRules);
    }

    /// Why the last search failed, which had been granted so many moves.
    pub fn shortfall(&self, granted: Work) -> String {
        match self.obstacle {
            Some(Obstacle::Depth(moves)) => {
                format!("play goes on for over {} moves", grouped(moves))
            }
            Some(Obstacle::Memory) => "the search needs more memory than it may take".into(),
            Some(Obstacle::Recursion) => "the rules recurse deeper than Python allows".into(),
            Some(Obstacle::Overflow) => "a number grows too large".into(),
            Some(Obstacle::SlowRules) => "the rules take too long".into(),
            None => format!(
                "the search costs more than its budget of {} moves, in which each new position and each move on a large one count as several",
                grouped(granted as usize)
            ),
        }
    }

    /// Lets `job` spend at most `moves` of this budget.
    pub fn lend<T>(&mut self, moves: Work, job: impl FnOnce(&mut Self) -> T) -> T {
        let withheld = self.moves.saturating_sub(moves);
        self.moves -= withheld;
        self.obstacle = None;
        let result = job(self);
        self.moves = self.moves.min(moves).saturating_add(withheld);
        result
    }
}

#[test]
fn a_loan_is_capped_and_only_what_was_spent_is_charged() {
    let mut budget = Budget::timed(100);
    assert!(budget.lend(30, |loan| loan.spend(10)));
    assert!(!budget.lend(30, |loan| loan.spend(31)));
    assert_eq!(budget.moves(), 60);
    budget.lend(1000, Budget::expire);
    assert!(budget.is_spent());
}
