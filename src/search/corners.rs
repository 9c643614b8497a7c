//! `corners`: one field as large as the rules or the brute force can take, beside small ones.

use anyhow::Result;

use super::plan::{Batches, Plan};
use super::stage::{Inputs, Stage};
use crate::budget::{RUN, Work};
use crate::inputs::{Asker, BRUTE_FORCE_CASE, Corners};
use crate::problem::Screen;

pub const STAGE: Stage = Stage { weight: 14, ..Stage::new("corners", Inputs::Made(inputs)) };

/// In a default run.
const BUDGET: Work = 2_400_000;

fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let (generator, problem) = (plan.generator, plan.generator.problem);
    let is_needed = !plan.learned().is_sweep_complete && !problem.references.reaches_all();
    let Some(reference) = problem.references.farthest().next().filter(|_| is_needed) else {
        return Ok(Box::new(std::iter::empty()));
    };
    let mut asker = Asker { problem, reference, budget: plan.budget(BUDGET) };
    let mut corners = Corners::new(generator.format(), plan.constants());
    let (mut screen, mut rng) = (Screen::new(problem), generator.rng(STAGE.name));
    let mut next = move || {
        while !asker.budget.is_spent() {
            let Some((corner, shape)) = corners.next(&mut rng) else { break };
            let before = asker.budget.moves();
            let answered = match screen.random(&shape, &mut rng)? {
                Some(case) => asker.ask(case, BRUTE_FORCE_CASE / 2)?,
                None => None,
            };
            asker.budget.spend(if answered.is_some() { generator.run_cost() } else { RUN });
            corners.record(corner, before - asker.budget.moves(), answered.is_some());
            if answered.is_some() {
                return Ok(answered);
            }
        }
        Ok(None)
    };
    Ok(Box::new(generator.pack(std::iter::from_fn(move || next().transpose()))))
}
