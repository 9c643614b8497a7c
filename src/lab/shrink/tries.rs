//! Which smaller inputs may be tried, and how many.

use std::time::Duration;

use anyhow::Result;

use crate::budget::Budget;
use crate::clock::Timer;
use crate::format::{Candidate, Case};
use crate::problem::{Problem, Screen};

const MOST_RUNS: usize = 3000;
const USUAL_TIME: Duration = Duration::from_secs(5);

pub struct Tries<'p> {
    problem: &'p Problem,
    screen: Screen<'p>,
    pub timer: Timer,
    runs: usize,
    is_cut_short: bool,
}

impl<'p> Tries<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        Self::within(problem, problem.clock.stretched(USUAL_TIME))
    }

    pub fn within(problem: &'p Problem, time: Duration) -> Self {
        let screen = Screen::within(problem, Budget::unlimited());
        Self { problem, screen, timer: Timer::of(time), runs: 0, is_cut_short: false }
    }

    pub fn count(&mut self, runs: usize) {
        self.runs += runs;
    }

    pub fn is_over(&mut self) -> bool {
        self.is_cut_short |= self.runs >= MOST_RUNS || self.timer.is_over();
        self.is_cut_short
    }

    pub fn note(&self) -> Option<String> {
        (self.is_cut_short)
            .then(|| "Shrinking ran out of tries, so a smaller input may fail too.".into())
    }

    /// The next candidate that the rules' promises allow, as they have repaired it.
    pub fn next_legal(
        &mut self,
        candidates: &mut dyn Iterator<Item = Candidate>,
        best: &[Case],
    ) -> Result<Option<Vec<Case>>> {
        while !self.is_over() {
            let Some(Candidate { mut cases, changed }) = candidates.next() else { break };
            let Some(index) = changed.filter(|_| self.problem.promises.is_some()) else {
                return Ok(Some(cases));
            };
            if let Some(repaired) = self.screen.admit(cases[index].clone())? {
                cases[index] = repaired;
                if self.screen.format().is_lighter(&cases, best) {
                    return Ok(Some(cases));
                }
            }
        }
        Ok(None)
    }
}
