//! A problem with a seed: what every maker of cases starts from.

use std::iter::Peekable;

use anyhow::Result;
use rand::SeedableRng;

use crate::budget::{RUN, Work};
use crate::format::{Format, Rng, Room};
use crate::problem::Problem;
use crate::reference::{Answered, Batch};

/// No limit on the cases of an input but the format's own.
pub const FULL_BATCH: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Generator<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    /// The most cases to put in an input, if the format allows as many.
    pub batch: usize,
}

impl<'a> Generator<'a> {
    /// For inputs that are as full as they can be.
    pub fn new(problem: &'a Problem, seed: u64) -> Self {
        Self { problem, seed, batch: FULL_BATCH }
    }

    /// Each name has its own random numbers, so that one search's length does not change another's cases.
    pub fn rng(&self, name: &str) -> Rng {
        let stir = |seed: u64, byte| (seed ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Rng::seed_from_u64(name.bytes().fold(self.seed, stir))
    }

    pub fn format(&self) -> &'a Format {
        &self.problem.statement.format
    }

    pub fn room(&self) -> Room<'a> {
        self.format().room(self.batch)
    }

    /// A case's share of starting the solution.
    pub fn run_cost(&self) -> Work {
        /// What making and grading it costs.
        const LEAST: Work = 20;
        /// A run of many cases counts as this many of one case.
        const FULL_RUN: Work = 20;
        LEAST + RUN.min(FULL_RUN * RUN / self.room().cases as Work)
    }

    pub fn no_legal_case(&self) -> String {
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
            _ => match self.format().unmet_condition(&mut self.rng("unmet")) {
                Some(condition) => format!(
                    "no case of {name} was found that meets the condition \"{condition}\" together with the bounds and the other promises"
                ),
                None => format!(
                    "no case meets all the bounds and constraints of {name}; `judge show` lists them"
                ),
            },
        }
    }

    /// Packs cases into inputs, as many in each as fit.
    pub fn pack<I: Iterator<Item = Result<Answered>>>(
        self,
        cases: I,
    ) -> impl Iterator<Item = Result<Batch>> + use<'a, I> {
        let mut cases = cases.peekable();
        std::iter::from_fn(move || self.fill(&mut cases).transpose())
    }

    /// The next of those inputs.
    pub fn fill(
        self,
        cases: &mut Peekable<impl Iterator<Item = Result<Answered>>>,
    ) -> Result<Option<Batch>> {
        const USUAL_MOST: usize = 10_000;
        let mut room = self.room();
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
}

/// The cases of several batches, one by one.
pub fn flattened(
    batches: impl Iterator<Item = Result<Batch>>,
) -> impl Iterator<Item = Result<Answered>> {
    batches.flat_map(|batch| {
        let (cases, error) = batch.map_or_else(|it| (Vec::new(), Some(it)), |it| (it, None));
        cases.into_iter().map(Ok).chain(error.map(Err))
    })
}
