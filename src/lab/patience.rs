//! The solution's side of the [deadline](crate::clock), which only a slow one meets.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::pool::Stop;
use crate::check::{Trial, Verdict};
use crate::clock::{Account, Share};

/// What a solution's runs may take in a default run, or so many time limits if that is longer.
const USUAL: Duration = Duration::from_secs(20);
const TIME_LIMITS: u32 = 7;
/// Stored tests are given up once time-outs have taken this long, and there are so many of them.
const ENOUGH_TIME_LOST: Duration = Duration::from_secs(3);
const ENOUGH_TIME_OUTS: u32 = 2;

pub struct Patience {
    time_limit: Duration,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    /// Nothing if the solution may take any time.
    account: Option<Account>,
    has_failed: bool,
    time_outs: u32,
}

impl Patience {
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, tally: Mutex::default() }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no run panicked")
    }

    pub fn limit(&self, scale: f64) {
        let usual = USUAL.max(self.time_limit * TIME_LIMITS);
        self.tally().account = Some(Account::new(usual.mul_f64(scale)));
    }

    pub fn begin(&self, share: &Share) {
        self.tally().account.iter_mut().for_each(|account| account.begin(share));
    }

    /// Only the solution's own time counts, so a busy machine cuts nothing short. `lanes` runs
    /// went on at once.
    pub fn charge(&self, trial: &Trial, lanes: usize) {
        let mut tally = self.tally();
        let time = trial.run.usage.own_time() / lanes as u32;
        tally.account.iter_mut().for_each(|account| account.spent += time);
        tally.has_failed |= trial.fault.is_some();
        tally.time_outs += u32::from(trial.verdict() == Verdict::TimeLimit);
    }

    /// Of stored tests, none is left out while the verdict is still open.
    pub fn is_over(&self, stop: Stop) -> bool {
        let Tally { account: Some(account), has_failed, time_outs } = *self.tally() else {
            return false;
        };
        let is_stuck =
            time_outs >= ENOUGH_TIME_OUTS && self.time_limit * time_outs >= ENOUGH_TIME_LOST;
        match stop {
            Stop::AtFirstFailure | Stop::PastWrongAnswers => account.left().is_zero(),
            Stop::AfterAll => has_failed && (is_stuck || account.left().is_zero()),
        }
    }
}
