//! `sweep`: every position, smallest first, as far as the oracle goes.

use anyhow::{Result, bail};

use super::{Generator, Item};
use crate::format::{self, Case};
use crate::game::Work;
use crate::problem::{DEEP_SEARCH, Evidence, Problem};
use crate::text::{clip, join};

/// The sweep ends at a position that costs more than this, or when positions do on average.
const EACH: Work = 500_000;
const AVERAGE: Work = 400;
const HEAD_START: Work = 20_000_000;

pub struct Sweep<'a> {
    problem: &'a Problem,
    cases: format::Sweep<'a>,
    allowance: Work,
    is_first: bool,
}

impl<'a> Generator<'a> {
    pub fn sweep(self) -> Sweep<'a> {
        Sweep {
            problem: self.problem,
            cases: self.problem.statement.format.sweep(),
            allowance: HEAD_START,
            is_first: true,
        }
    }
}

impl Iterator for Sweep<'_> {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        self.step().transpose()
    }
}

impl Sweep<'_> {
    /// Whether every position within the bounds has been given.
    pub fn is_complete(&self) -> bool {
        self.allowance > 0 && self.cases.is_complete
    }

    fn step(&mut self) -> Result<Option<Item>> {
        let is_first = std::mem::take(&mut self.is_first);
        let Some(case) = self.cases.next().filter(|_| self.allowance > 0) else {
            if is_first {
                bail!("no case meets all the bounds and constraints of {}", self.problem.name);
            }
            return Ok(None);
        };
        let granted = if is_first { DEEP_SEARCH } else { self.allowance.min(EACH) };
        let mut budget = granted;
        match self.problem.search(&case, &mut budget)? {
            Some(answer) => {
                self.allowance = self.allowance + AVERAGE - (granted - budget);
                Ok(Some(Item { case, answer: Some(answer), evidence: Evidence::Oracle }))
            }
            None if is_first => bail!(
                "the oracle cannot finish even the smallest case, \"{}\": either play never ends, or the lower bounds are too high. Play can go {}",
                clip(&self.problem.statement.format.inline(&case), 80),
                self.opening_moves(&case)?,
            ),
            None => {
                self.allowance = 0;
                Ok(None)
            }
        }
    }

    fn opening_moves(&self, case: &Case) -> Result<String> {
        let mut oracle = self.problem.oracle();
        let (mut shown, mut at) = (Vec::new(), oracle.start(case)?);
        while let Some(position) = at.filter(|_| shown.len() < 6) {
            shown.push(clip(&oracle.show(position), 40));
            at = oracle.moves(position, &mut { EACH })?.and_then(|moves| Some(moves.first()?.to));
        }
        Ok(join(shown, " → ") + " → …")
    }
}
