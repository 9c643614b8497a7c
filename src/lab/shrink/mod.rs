//! Making a failure small. A failure is an input and a test to repeat, whoever found it.

mod culprit;
mod shrinker;
mod time_out;
mod tries;

use anyhow::Result;

use super::feedback::Feedback;
use super::laboratory::Lab;
use crate::check::Verdict;
use crate::format::Case;
use crate::inputs::Generator;
use crate::problem::{Opponent, Problem};
use shrinker::shrink;
pub use time_out::Largest;
use tries::Tries;

/// How many opponents that play by chance a smaller game is tried against.
const OTHER_OPPONENTS: usize = 4;

/// Cuts a failure down to the case at fault, and then shrinks that.
pub fn cut_down<'p>(
    generator: Generator<'p>,
    lab: &mut Lab,
    failed: Feedback<'p>,
    largest: Largest,
) -> Result<Feedback<'p>> {
    let problem = generator.problem;
    problem.clock.allow(problem.clock.whole());
    if failed.trial.verdict() == Verdict::TimeLimit {
        return time_out::cut_down(generator, lab, failed, largest);
    }
    let job = &lab.submission.job;
    let failed = culprit::isolate(&failed, |input| lab.attempt_as(job, input))?.unwrap_or(failed);
    let tries = &mut Tries::new(problem);
    let shrunk = shrink(generator, lab, job, failed, tries)?;
    if problem.is_interactive() {
        return against_other_opponents(generator, lab, shrunk);
    }
    lab.note(tries.note());
    Ok(shrunk)
}

/// A smaller case often needs other moves from the opponent.
fn against_other_opponents<'p>(
    generator: Generator<'p>,
    lab: &mut Lab,
    mut best: Feedback<'p>,
) -> Result<Feedback<'p>> {
    let tries = &mut Tries::new(generator.problem);
    let rng = &mut generator.rng("opponents");
    let others = (0..OTHER_OPPONENTS).map(|_| Opponent::any(rng));
    for opponent in [Opponent::First, Opponent::Last].into_iter().chain(others) {
        let mut start = best.clone();
        start.input.opponent = opponent;
        let shrunk = shrink(generator, lab, &lab.submission.job, start, tries)?;
        if shrunk.input.text != best.input.text {
            best = shrunk;
        }
    }
    Ok(best)
}

/// Offers ever smaller legal cases to a search's own test, for a fault that no one run shows.
/// Each test counts as so many runs. Gives a note if it had to stop early.
pub fn by_test(
    problem: &Problem,
    mut best: Vec<Case>,
    runs_a_test: usize,
    mut fails: impl FnMut(&[Case]) -> Result<bool>,
) -> Result<Option<String>> {
    let mut tries = Tries::new(problem);
    problem.statement.format.shrink(best.clone(), |candidates| {
        while let Some(cases) = tries.next_legal(candidates, &best)? {
            tries.count(runs_a_test);
            if fails(&cases)? {
                best.clone_from(&cases);
                return Ok(Some(cases));
            }
        }
        Ok(None)
    })?;
    Ok(tries.note())
}
