//! The inputs of an endless stage. A lone second solution has to answer them all, so they hold
//! as many cases as it gets through.

use anyhow::Result;

use super::plan::{Batches, ON_TRIAL, Plan};
use crate::budget::{Budget, SEARCH, Work};
use crate::inputs::Generator;
use crate::reference::{Answered, Kind};

/// What an input should cost beyond the cheapest one, whose time may all be a sieve or a start-up.
const LIGHT: Work = SEARCH / 16;
const HEAVY: Work = SEARCH / 4;

pub fn inputs<'a>(
    plan: &'a Plan,
    cases: impl Iterator<Item = Result<Answered>> + Send + 'a,
) -> Batches<'a> {
    let (generator, problem) = (plan.generator, plan.generator.problem);
    if problem.references.lone_program().is_none() {
        return plan.completed(generator.pack(cases), ON_TRIAL);
    }
    let mut cases = cases.peekable();
    let (mut most, mut cheapest) = (1, Work::MAX);
    let mut next = move || {
        let packer = Generator { batch: most.min(generator.batch), ..generator };
        let Some(mut batch) = packer.fill(&mut cases)? else { return Ok(None) };
        let mut budget = Budget::timed(SEARCH);
        problem.complete(&mut batch, Kind::Program, &mut budget)?;
        let is_answered = batch.iter().all(|it| it.answer.is_some());
        plan.learned().has_unanswered |= !is_answered;
        let cost = SEARCH - budget.moves();
        if is_answered {
            cheapest = cheapest.min(cost);
        }
        most = match is_answered.then(|| cost - cheapest) {
            Some(..LIGHT) => batch.len() * 4,
            Some(..HEAVY) => batch.len(),
            _ => batch.len().div_ceil(4),
        };
        Ok(Some(batch))
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}
