//! The inputs of a problem's stages, with their right answers. Nothing here runs a solution.
//!
//! Every stage draws from its own stream of the seed, and counts effort in moves, so a seed gives
//! the same inputs on any machine.

mod beyond;
mod boundary;
mod brute;
mod crossings;
mod edges;
mod family;
mod further;
mod ladder;
mod limits;
mod mixer;
mod numbers;
mod plan;
mod random;
mod reach;
mod samples;
mod sweep;

use std::iter::Peekable;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rustc_hash::FxHashMap;

use crate::budget::{
    Budget, Effort, Pace, REACHED_CASE, REQUEST, RUN, SCREENING, SCREENING_THE_LARGEST,
    SMALL_EDGE_CASES, Work,
};
use crate::format::{Case, Format, Rng, Room};
use crate::problem::{Problem, Screen};
use crate::reference::{Answered, Batch};
pub use family::Family;
pub use ladder::Ladder;
pub use plan::{Batches, Extent, Plan, Stage};
pub use reach::{Level, Reach};

/// No limit on the cases of an input but the format's own.
pub const FULL_BATCH: usize = usize::MAX;

const SHORT_CASE: usize = 32;

/// The size of a generated input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// A few cases, small enough to work out by hand
    Small,
    /// As large as the contest allows
    Max,
}

#[derive(Clone, Copy)]
pub struct Generator<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    /// The most cases to put in an input, if the format allows as many.
    pub batch: usize,
    pub pace: Pace,
}

/// Each has its own random numbers, so that one's length does not change another's cases.
#[derive(Clone, Copy)]
pub enum Stream {
    Consistency,
    Random,
    Edges,
    Limits,
    Small,
    Crossings,
    Further,
    Boundary,
    Opponents,
}

impl<'a> Generator<'a> {
    /// For inputs that are as full as they can be, and that repeat with the seed.
    pub fn new(problem: &'a Problem, seed: u64) -> Self {
        Self { problem, seed, batch: FULL_BATCH, pace: Pace::Counted }
    }

    pub fn rng(&self, stream: Stream) -> Rng {
        Rng::seed_from_u64(self.seed.wrapping_add((stream as u64) << 56))
    }

    fn format(&self) -> &'a Format {
        &self.problem.statement.format
    }

    pub fn room(&self) -> Room<'a> {
        self.format().room(self.batch)
    }

    /// A screen with the time of one stage.
    pub fn screen(&self) -> Screen<'a> {
        Screen::new(self.problem, self.pace.budget(SCREENING))
    }

    /// A screen that lasts as long as a stage's effort.
    pub fn screen_for(&self, effort: &Effort) -> Screen<'a> {
        let time =
            effort.time_for(effort.total()).min(self.pace.budget(SCREENING_THE_LARGEST).time());
        Screen::new(self.problem, Budget::new(Work::MAX, time))
    }

    /// A case's share of starting the solution.
    pub fn run_cost(&self) -> Work {
        /// What making and grading it costs.
        const LEAST: Work = 20;
        LEAST + RUN / self.room().cases as Work
    }

    /// One contest input.
    pub fn one(self, size: Size) -> Result<String> {
        let batch = match size {
            Size::Small => self.small()?,
            Size::Max => self.limits(Reach::NONE, 1).next().transpose()?,
        };
        Ok(self.problem.input(&batch.with_context(|| self.no_legal_case())?))
    }

    fn no_legal_case(&self) -> String {
        let name = &self.problem.name;
        match &self.problem.promises {
            Some(promises) if self.problem.screen_log.take().0 > 0 => {
                let advice = if promises.can_repair() {
                    "what repair_input gives must keep to the bounds, and pass valid_input"
                } else {
                    "for a promise that chance will not meet, define repair_input in rules.py"
                };
                format!("the rules of {name} turned down every case that was tried; {advice}")
            }
            _ => format!("no case meets all the bounds and constraints of {name}"),
        }
    }

    /// Packs cases into inputs, as many in each as fit.
    pub fn pack<I: Iterator<Item = Result<Answered>>>(
        self,
        cases: I,
    ) -> impl Iterator<Item = Result<Batch>> + use<'a, I> {
        let mut cases = cases.peekable();
        std::iter::from_fn(move || fill(self.room(), &mut cases).transpose())
    }

    /// Answers cases of any size: by the oracle within its reach and one stage's allowance, and
    /// otherwise by whatever needs no budget.
    fn answerer(self, reach: &'a Reach) -> impl FnMut(Case) -> Result<Answered> + Send + 'a {
        let mut budget: Budget = self.pace.budget(SMALL_EDGE_CASES);
        // A brute force gets whole inputs, in `by_brute_force`.
        let is_asked = !self.problem.has_brute_force();
        // A full input of short cases repeats them, and a user's rules are dear to ask.
        let mut known: FxHashMap<Case, Answered> = FxHashMap::default();
        move |case| {
            let is_kept = self.problem.is_users && case.size() <= SHORT_CASE;
            if let Some(answered) = is_kept.then(|| known.get(&case)).flatten() {
                return Ok(answered.clone());
            }
            let is_near = is_asked && !budget.is_spent() && reach.covers(self.format(), &case);
            let answered = budget.lend(if is_near { REACHED_CASE } else { 0 }, |budget| {
                self.problem.answer(case, budget)
            })?;
            if is_kept && is_near {
                budget.spend(REQUEST);
                known.insert(answered.case.clone(), answered.clone());
            }
            Ok(answered)
        }
    }
}

fn fill(
    mut room: Room,
    cases: &mut Peekable<impl Iterator<Item = Result<Answered>>>,
) -> Result<Option<Batch>> {
    const USUAL_MOST: usize = 10_000;
    let mut batch = Vec::with_capacity(room.cases.min(USUAL_MOST));
    while room.cases > 0
        && let Some(next) =
            cases.next_if(|next| next.as_ref().map_or(true, |next| room.admit(&next.case)))
    {
        batch.push(next?);
    }
    batch.shrink_to_fit();
    Ok(Some(batch).filter(|batch| !batch.is_empty()))
}
