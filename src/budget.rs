//! How much the judge may spend on finding answers, and one table of what each job gets.
//!
//! Effort is counted in moves tried, so that a seed gives the same inputs on any machine. A user's
//! rules may take any time over a move, so they are also held to a clock.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::text::grouped;

/// A number of moves tried. One takes about a microsecond in Python.
pub type Work = u64;

/// What a job may spend. Only a user's rules are charged for time.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub moves: Work,
    seconds: f64,
}

const fn allow(moves: Work, seconds: f64) -> Allowance {
    Allowance { moves, seconds }
}

impl Allowance {
    pub fn times(self, factor: f64) -> Self {
        allow((self.moves as f64 * factor) as Work, self.seconds * factor)
    }
}

const ANY: Work = Work::MAX;

// The seconds of the stages, with the two of `--time`, keep a default run to about ten.

/// A position that someone asked about by name. The built-in games take under a second.
pub const DEEP_SEARCH: Work = 5_000_000;
/// With theory to fall back on, `solve` gives the oracle only this much: a case, and in all.
pub const GLANCE: Work = 20_000;
pub const GLANCES: Work = 1_000_000;
/// The samples, and again the saved failures. Contests like to end their samples with a large one.
pub const STORED_CASES: Allowance = allow(ANY, 1.0);
/// The smallest case. If the oracle cannot finish it, nothing can be judged, so this is generous.
pub const SMALLEST_CASE: Allowance = allow(DEEP_SEARCH, 5.0);
/// The sweep ends at a position that costs more than this, or when positions do on average.
pub const SWEEP_CASE: Work = 500_000;
pub const SWEEP_AVERAGE: Work = 400;
pub const SWEEP_HEAD_START: Work = 20_000_000;
/// Finding the reach at one length, where there is only one, and in all.
pub const REACH_AT_A_LENGTH: Allowance = allow(300_000, 0.2);
pub const REACH_AT_THE_ONLY_LENGTH: Allowance = allow(1_000_000, 1.0);
pub const REACH: Allowance = allow(ANY, 1.5);
/// The same for a brute force, whose moves are microseconds: on one case, and in all.
pub const BRUTE_FORCE_CASE: Work = 60_000;
pub const BRUTE_FORCE_REACH: Allowance = allow(ANY, 4.0);
/// One case within the reach, in `random`, `edges` or `limits`.
pub const REACHED_CASE: Work = 100_000;
/// Where nothing but the oracle answers, one draw of `random` gets this at first, and then a
/// sixteenth of what the stage has spent, so that a few dear cases cannot take all its time.
pub const FIRST_DRAWS: Work = 4_000;
pub const LATER_DRAWS_DIVISOR: Work = 16;
/// The oracle's part of `edges`, and again of `limits`. Few of their cases are small.
pub const SMALL_EDGE_CASES: Allowance = allow(1_500_000, 0.75);
/// A brute force's, which reaches more of them.
pub const BRUTE_FORCE_EDGE_CASES: Allowance = allow(3_000_000, 1.5);
/// `valid_input` and `repair_input`: in one stage, and in `limits`, whose cases are the largest.
pub const SCREENING: Allowance = allow(ANY, 0.75);
pub const SCREENING_THE_LARGEST: Allowance = allow(ANY, 2.5);
/// `accept_output` on one input, or in a timed run on one stage. It mostly asks about positions that are in the memo already.
pub const ACCEPTING: Allowance = allow(ANY, 1.5);
/// Grundy tables, and then a second solution: on trial in each of the first three stages, and on the
/// inputs of `edges` and of `limits`.
pub const TRIALS: [Allowance; 2] = [allow(100_000, 0.1), allow(ANY, 0.5)];
pub const LATER_EDGES: [Allowance; 2] = [allow(1_000_000, 0.6), allow(ANY, 2.0)];
pub const LATER_LIMITS: [Allowance; 2] = [allow(4_000_000, 1.2), allow(ANY, 5.0)];
pub const NO_TRIALS: [Allowance; 2] = [allow(0, 0.0); 2];
/// Grundy tables on one of many cases.
pub const TABLE_CASE: Work = 5_000;
/// The efforts of `further` and `boundary`, for a search, a formula and a program.
pub const FURTHER: [Work; 3] = [2_400_000, 300_000, 1_600_000];
pub const BOUNDARY: [Work; 3] = [700_000, 0, 2_000_000];
pub const CONSISTENCY: Work = 1_600_000;
/// What starting a program counts as.
pub const RUN: Work = 1000;
/// What a request to a user's rules counts as.
pub const REQUEST: Work = 60;
/// The opponent's search in an interactive game; and that with `interact` in all the games of an input.
pub const PLAYING_A_GAME: Work = 2_000_000;
pub const PLAYING_AN_INPUT: Allowance = allow(6_000_000, 10.0);
/// One smaller case while shrinking.
pub const SHRUNK_CASE: Work = 1_000_000;
/// The oracle's last word on a failure that a later reference found.
pub const SETTLING: Allowance = allow(1_000_000, 1.0);
/// Asking a user's rules once more about answers that are to be printed or exported.
pub const ASKING_AGAIN: Allowance = allow(500_000, 0.5);
/// The line of play for a failure.
pub const EXPLAINING: Allowance = allow(DEEP_SEARCH, 5.0);
/// Choosing the opening of `play` among cases of one size.
pub const CHOOSING_AN_OPENING: Allowance = allow(1_000_000, 2.0);
/// A table of `explore`: by default, and when its size is asked for.
pub const USUAL_TABLE: Allowance = allow(15_000_000, 2.0);
pub const LARGE_TABLE: Allowance = allow(ANY, 15.0);

/// The share of their efforts that the last stages get, when a default run has taken this long.
pub fn hurry(elapsed: Duration) -> f64 {
    const UNHURRIED_SECONDS: f64 = 6.0;
    const LEAST_SHARE: f64 = 0.35;
    (1.0 - (elapsed.as_secs_f64() - UNHURRIED_SECONDS) / 3.0).clamp(LEAST_SHARE, 1.0)
}

/// Whether the clock or the counts decide how far a run goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Timed,
    /// The run is to repeat exactly, so the clock only keeps it from going on for ever.
    Counted,
}

impl Pace {
    pub fn budget(self, allowance: Allowance) -> Budget {
        Budget::new(allowance.moves, self.time(Duration::from_secs_f64(allowance.seconds)))
    }

    pub fn time(self, usual: Duration) -> Duration {
        const SLACK: u32 = 24;
        if self == Self::Timed { usual } else { usual * SLACK }
    }
}

/// The time since a run began, less its waits.
pub struct Clock(Mutex<Instant>);

impl Clock {
    pub fn new() -> Self {
        Self(Mutex::new(Instant::now()))
    }

    pub fn now(&self) -> Duration {
        self.0.lock().expect("no clock panicked").elapsed()
    }

    pub fn discount(&self, wait: Duration) {
        *self.0.lock().expect("no clock panicked") += wait;
    }
}

/// The time that each of a problem's programs has taken, by what a report calls it.
#[derive(Clone, Default)]
pub struct Timesheet(Arc<Mutex<BTreeMap<&'static str, Duration>>>);

impl Timesheet {
    pub fn charge(&self, who: &'static str, time: Duration) {
        *self.0.lock().expect("no charge panicked").entry(who).or_default() += time;
    }

    pub fn time<T>(&self, who: &'static str, job: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = job();
        self.charge(who, started.elapsed());
        result
    }

    pub fn entries(&self) -> BTreeMap<&'static str, Duration> {
        self.0.lock().expect("no charge panicked").clone()
    }
}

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
    time: Duration,
    obstacle: Option<Obstacle>,
}

impl Budget {
    pub fn new(moves: Work, time: Duration) -> Self {
        Self { moves, time, obstacle: None }
    }

    pub fn of_moves(moves: Work) -> Self {
        Self::new(moves, Duration::MAX)
    }

    pub fn unlimited() -> Self {
        Self::of_moves(ANY)
    }

    pub fn moves(&self) -> Work {
        self.moves
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn is_spent(&self) -> bool {
        self.moves == 0 || self.time.is_zero()
    }

    /// Says whether there was enough.
    #[inline]
    pub fn spend(&mut self, moves: Work) -> bool {
        let is_enough = self.moves >= moves;
        self.moves = self.moves.saturating_sub(moves);
        is_enough
    }

    pub fn spend_time(&mut self, time: Duration) {
        self.time = self.time.saturating_sub(time);
    }

    pub fn meet(&mut self, obstacle: Obstacle) {
        self.obstacle = Some(obstacle);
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

    pub fn earn(&mut self, moves: Work) {
        self.moves = self.moves.saturating_add(moves);
    }

    pub fn earn_time(&mut self, time: Duration) {
        self.time = self.time.saturating_add(time);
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

    /// Lets `job` spend at most `most` of this budget.
    pub fn lend_up_to<T>(&mut self, most: &Self, job: impl FnOnce(&mut Self) -> T) -> T {
        let lent = Self::new(self.moves.min(most.moves), self.time.min(most.time));
        let mut left = lent.clone();
        let result = job(&mut left);
        self.spend(lent.moves.saturating_sub(left.moves));
        self.spend_time(lent.time - left.time);
        self.obstacle = left.obstacle;
        result
    }
}

/// All that a stage of many small jobs may spend: microseconds in a timed run, and else moves.
pub struct Effort {
    pace: Pace,
    total: Work,
    counted: Work,
    began: Instant,
}

impl Effort {
    pub fn new(pace: Pace, total: Work) -> Self {
        Self { pace, total, counted: 0, began: Instant::now() }
    }

    pub fn unlimited() -> Self {
        Self::new(Pace::Counted, 1 << 40)
    }

    pub fn total(&self) -> Work {
        self.total
    }

    pub fn spent(&self) -> Work {
        match self.pace {
            Pace::Timed => self.began.elapsed().as_micros() as Work,
            Pace::Counted => self.counted,
        }
    }

    pub fn is_over(&self) -> bool {
        // As everywhere, the clock keeps even a counted run from going on for ever.
        self.spent() >= self.total || self.began.elapsed() >= self.time_for(self.total)
    }

    pub fn time_for(&self, work: Work) -> Duration {
        self.pace.time(Duration::from_micros(work))
    }

    pub fn charge(&mut self, work: Work) {
        self.counted = self.counted.saturating_add(work);
    }

    /// For one job. What it spends has to be charged.
    pub fn budget(&self, grant: Work) -> Budget {
        /// Python's clock is coarse, and small grants are left to the count of moves.
        const LEAST_TIME: Work = 30_000;
        Budget::new(grant, self.time_for(grant.max(LEAST_TIME)))
    }

    pub fn grant<T>(&mut self, grant: Work, job: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = self.budget(grant);
        let result = job(&mut budget);
        self.charge(grant.saturating_sub(budget.moves()));
        result
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::Budget;

    #[test]
    fn a_loan_is_capped_and_only_what_was_spent_is_charged() {
        let mut budget = Budget::new(100, Duration::from_secs(3));
        assert!(budget.lend(30, |loan| loan.spend(10)));
        assert!(!budget.lend(30, |loan| loan.spend(31)));
        assert_eq!(budget.moves(), 60);
        budget.lend(1000, |loan| loan.spend_time(Duration::from_secs(5)));
        assert!(budget.is_spent() && budget.moves() == 60);
    }
}
