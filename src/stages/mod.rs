//! The inputs of each stage, with their right answers. Nothing here runs a solution.
//!
//! Every stage draws from its own stream of the seed, and counts effort in moves, so a seed gives
//! the same inputs on any machine.

mod edges;
mod ladder;
mod limits;
mod mixer;
mod random;
mod sweep;

use std::iter::Peekable;

use anyhow::{Context, Result};
use rand::SeedableRng;

use crate::format::{Case, Rng, Room};
use crate::game::Work;
use crate::problem::{Answer, Evidence, Problem, Reach};

/// A case with its right answer, where that is known.
#[derive(Clone, Debug)]
pub struct Item {
    pub case: Case,
    pub answer: Option<Answer>,
    pub evidence: Evidence,
}

/// The cases of one input.
pub type Batch = Vec<Item>;

/// What the oracle may spend in `edges` and in `limits`: on one case, and in all.
const ORACLE_EACH: Work = 100_000;
const ORACLE_IN_ALL: Work = 1_500_000;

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
}

impl<'a> Generator<'a> {
    fn rng(&self, stream: u64) -> Rng {
        Rng::seed_from_u64(self.seed.wrapping_add(stream << 56))
    }

    pub fn room(&self) -> Room<'a> {
        self.problem.statement.format.room(self.batch)
    }

    /// One contest input.
    pub fn one(self, size: Size) -> Result<String> {
        let batch = match size {
            Size::Small => self.small()?,
            Size::Max => self.limits(Reach::NONE, 1).next().transpose()?,
        };
        Ok(self.problem.input(&batch.context("no case meets all the bounds and constraints")?))
    }

    /// Packs cases into inputs, as many in each as fit.
    pub fn pack<I: Iterator<Item = Result<Item>>>(
        self,
        items: I,
    ) -> impl Iterator<Item = Result<Batch>> + use<'a, I> {
        let mut items = items.peekable();
        std::iter::from_fn(move || fill(self.room(), &mut items).transpose())
    }

    /// Answers by the oracle within its reach and its allowance, and otherwise by theory.
    fn referee(self, reach: &'a Reach) -> impl FnMut(Case) -> Result<Item> + Send + 'a {
        let mut allowance = ORACLE_IN_ALL * self.problem.patience();
        move |case| {
            let is_near = allowance > 0 && reach.covers(&self.problem.statement.format, &case);
            let granted =
                if is_near { allowance.min(ORACLE_EACH * self.problem.patience()) } else { 0 };
            let mut budget = granted;
            let (answer, evidence) = self.problem.answer(&case, &mut budget)?;
            allowance -= granted - budget;
            Ok(Item { case, answer, evidence })
        }
    }
}

fn fill(
    mut room: Room,
    items: &mut Peekable<impl Iterator<Item = Result<Item>>>,
) -> Result<Option<Batch>> {
    let mut batch = Vec::new();
    while room.cases > 0
        && let Some(item) =
            items.next_if(|item| item.as_ref().map_or(true, |item| room.admit(&item.case)))
    {
        batch.push(item?);
    }
    Ok(Some(batch).filter(|batch| !batch.is_empty()))
}

impl Problem {
    pub fn input(&self, batch: &[Item]) -> String {
        self.statement.format.write(batch.iter().map(|item| &item.case))
    }

    /// The right output, with `?` for an answer that is not known.
    pub fn expected(&self, batch: &[Item]) -> String {
        let mut text = String::new();
        for item in batch {
            match &item.answer {
                Some(answer) => self.statement.output.write(answer, &mut text),
                None => text.push_str("?\n"),
            }
        }
        text
    }
}
