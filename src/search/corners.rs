//! `corners`: one field as large as a reference can take, beside small ones.

use anyhow::Result;

use super::plan::{Batches, Plan};
use super::stage::{Inputs, Stage};
use crate::budget::{RUN, Work};
use crate::inputs::{Asker, BRUTE_FORCE_CASE, Corners};
use crate::problem::Screen;
use crate::reference::{Answered, Reference};

pub const STAGE: Stage = Stage {
    weight: 14,
    is_needed: |plan, _| references(plan).next().is_some(),
    ..Stage::new("corners", Inputs::Made(inputs))
};

/// For each reference, in a default run.
const BUDGET: Work = 2_400_000;

/// None where theory answers every case, as the other stages then have no limit either.
fn references<'a>(plan: &Plan<'a>) -> impl Iterator<Item = &'a dyn Reference> + Send + use<'a> {
    let references = &plan.generator.problem.references;
    let is_needed = !plan.learned().is_sweep_complete && !references.reaches_all();
    references.farthest().filter(move |_| is_needed)
}

fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let cases = references(plan).flat_map(|reference| answered_by(plan, reference));
    Ok(Box::new(plan.generator.pack(cases)))
}

fn answered_by<'a>(
    plan: &'a Plan,
    reference: &'a dyn Reference,
) -> impl Iterator<Item = Result<Answered>> + Send + 'a {
    let (generator, problem) = (plan.generator, plan.generator.problem);
    let mut asker = Asker { problem, reference, budget: plan.budget(BUDGET) };
    let mut corners = Corners::new(generator.format(), plan.constants());
    let mut screen = Screen::new(problem);
    let mut rng = generator.rng(&format!("{} {:?}", STAGE.name, reference.kind()));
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
    std::iter::from_fn(move || next().transpose())
}
