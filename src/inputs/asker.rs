//! Asking one reference about single large cases, within a budget for them all.

use anyhow::Result;

use crate::budget::{Budget, Work};
use crate::format::Case;
use crate::problem::Problem;
use crate::reference::{Answered, Reference};

/// Drawing and writing this many values takes about as long as a move.
const VALUES_A_MOVE: Work = 8;

pub struct Asker<'a> {
    pub problem: &'a Problem,
    pub reference: &'a dyn Reference,
    pub budget: Budget,
}

impl Asker<'_> {
    /// `grant` is for the search; reading a long case comes on top.
    pub fn ask(&mut self, case: Case, grant: Work) -> Result<Option<Answered>> {
        let Self { problem, reference, budget } = self;
        let size = case.size() as Work;
        let grant = reference.kind().least_grant().max(grant) + 4 * size;
        let answered = budget.lend(grant, |budget| problem.ask(*reference, case, budget))?;
        budget.spend(size / VALUES_A_MOVE);
        Ok(Some(answered).filter(|answered| answered.answer.is_some()))
    }
}
