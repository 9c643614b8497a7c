//! The bound on a default run, which only a slow solution meets.
//!
//! It counts the solution's own time and not the clock's, so a busy machine cuts nothing short.

use std::sync::Mutex;
use std::time::Duration;

use crate::check::{Trial, Verdict};

/// A run should end within this long, or within so many time limits if that is longer.
const USUAL: Duration = Duration::from_secs(30);
const TIME_LIMITS: u32 = 10;
/// The rest is for the oracle, and for the runs that are under way at the end.
const SOLUTIONS_PART: f64 = 0.65;
/// Stored tests are given up once time-outs have taken this long, and there are so many of them.
const ENOUGH_TIME_LOST: Duration = Duration::from_secs(3);
const ENOUGH_TIME_OUTS: u32 = 2;

pub struct Deadline {
    /// Nothing if the run has no bound.
    total: Option<Duration>,
    time_limit: Duration,
    /// How many runs go on at once.
    lanes: u32,
    tally: Mutex<Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    spent: Duration,
    has_failed: bool,
    time_outs: u32,
}

impl Deadline {
    /// `patience` is 1 for a default run.
    pub fn new(patience: Option<f64>, time_limit: Duration, jobs: usize) -> Self {
        let usual = USUAL.max(time_limit * TIME_LIMITS);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            total: patience.map(|patience| usual.mul_f64(SOLUTIONS_PART * patience)),
            time_limit,
            lanes: jobs.min(cores) as u32,
            tally: Mutex::default(),
        }
    }

    pub fn charge(&self, trial: &Trial) {
        let mut tally = self.tally.lock().expect("no run panicked");
        tally.spent += trial.run.usage.own_time() / self.lanes;
        tally.has_failed |= trial.fault.is_some();
        tally.time_outs += u32::from(trial.verdict() == Verdict::TimeLimit);
    }

    fn tally(&self) -> Tally {
        *self.tally.lock().expect("no run panicked")
    }

    /// Whether this share of the whole has been spent.
    pub fn is_past(&self, share: f64) -> bool {
        self.total.is_some_and(|total| self.tally().spent >= total.mul_f64(share))
    }

    /// For stored tests, of which none is left out while the verdict is still open.
    pub fn has_seen_enough(&self) -> bool {
        let Tally { has_failed, time_outs, .. } = self.tally();
        let is_stuck =
            time_outs >= ENOUGH_TIME_OUTS && self.time_limit * time_outs >= ENOUGH_TIME_LOST;
        self.total.is_some() && has_failed && (is_stuck || self.is_past(1.0))
    }
}
