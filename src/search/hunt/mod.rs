//! The stages that watch what the solution does, and go where it does most.
//!
//! They learn from probes: runs that check nothing, and that the report does not count as inputs.
//! What the probes point to then gets a run like any other, and only that can reject.

pub mod branches;
mod climb;
pub mod cost;
pub mod extremes;
mod gauge;
mod growth;
mod seeds;

use anyhow::Result;

use super::plan::Plan;
use crate::budget::Work;
use crate::format::pattern::Pattern;
use crate::lab::{Feedback, Input, Lab, Submission, Test, ready};
use crate::reference::Batch;

/// The values in an input whose steps are counted, and in one that is timed.
const SMALL: usize = 1500;
const MIDDLING: usize = 30_000;
/// What Grundy tables and a second solution get for the inputs of one size.
const LATER_BUDGETS: [Work; 2] = [1_500_000, 4_000_000];

/// Where the sweep has had every case, and an input holds just one, nothing is left to find.
fn is_needed(plan: &Plan, _: &Lab) -> bool {
    !plan.learned().is_sweep_complete || plan.generator.room().cases > 1
}

/// Runs inputs, keeps them for the other builds, and has the lab reject the earliest that fails.
fn try_all(
    plan: &Plan,
    lab: &mut Lab,
    batches: impl Iterator<Item = Result<Batch>> + Send,
    test: Test,
    mut hear: impl FnMut(&Feedback) + Send,
) -> Result<()> {
    let (problem, earlier, has_differed) =
        (plan.generator.problem, lab.report.runs, lab.has_rejected());
    let tasks = batches.map(|batch| batch.map(|batch| ready(move || Input::of(problem, batch))));
    let failed = lab.try_all(tasks, test, |feedback| {
        plan.kept().add(earlier + feedback.index, problem, feedback);
        hear(feedback)
    })?;
    plan.reject(lab, failed, has_differed)
}

/// The same for patterns, by plain runs. `hear` gets the place of each among them.
fn try_patterns(
    plan: &Plan,
    lab: &mut Lab,
    patterns: &[Pattern],
    divisor: usize,
    mut hear: impl FnMut(usize, &Feedback) + Send,
) -> Result<()> {
    let (generator, reach) = (plan.fullest, plan.reach()?);
    let places = std::sync::Mutex::new(Vec::new());
    let mut answer = generator.answerer(reach);
    let batches = patterns.iter().enumerate().filter_map(|(place, pattern)| {
        let cases = generator.patterned(pattern, divisor);
        let batch: Result<Batch> = cases.and_then(|it| it.into_iter().map(&mut answer).collect());
        (!batch.as_ref().is_ok_and(Vec::is_empty)).then(|| {
            places.lock().expect("no worker panicked").push(place);
            batch
        })
    });
    let batches = plan.completed(batches.map(generator.by_brute_force(reach)), LATER_BUDGETS);
    try_all(plan, lab, batches, &Submission::attempt, |feedback| {
        let place = places.lock().expect("no worker panicked")[feedback.index];
        hear(place, feedback)
    })
}
