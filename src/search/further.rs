//! `further`: large cases of whatever kinds a reference turns out to answer.

use anyhow::Result;

use super::plan::{Batches, Plan};
use super::stage::{Inputs, Stage};
use crate::budget::Work;
use crate::format::{Case, Rng};
use crate::inputs::{Asker, Family, Ladder};
use crate::problem::Screen;
use crate::reference::{Answered, Kind, Outcome, Reference};

pub const STAGE: Stage = Stage { weight: 15, ..Stage::new("further", Inputs::Made(inputs)) };

/// For each reference, in a default run.
const BUDGET: Work = 1_600_000;
/// A formula's answers are free, so less buys as many cases.
const FORMULA_BUDGET: Work = 600_000;

fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let is_needed = !plan.learned().is_sweep_complete;
    let references = plan.generator.problem.references.farthest().filter(move |_| is_needed);
    let cases = references.flat_map(move |reference| {
        let mut further = Some(Further::new(plan, reference));
        std::iter::from_fn(move || {
            let next = further.as_mut()?.next().transpose();
            if next.is_none() {
                plan.learned().ladder = further.take().map(|it| it.ladder);
            }
            next
        })
    });
    Ok(Box::new(plan.generator.pack(cases)))
}

struct Further<'a> {
    asker: Asker<'a>,
    ladder: Ladder,
    screen: Screen<'a>,
    rng: Rng,
    run_cost: Work,
    /// The loss that the last case's winning move leads to.
    loss: Option<Answered>,
}

impl<'a> Further<'a> {
    fn new(plan: &'a Plan, reference: &'a dyn Reference) -> Self {
        let generator = plan.generator;
        let problem = generator.problem;
        let budget = plan.budget(match reference.kind() {
            Kind::Search | Kind::Program => BUDGET,
            Kind::Formula => FORMULA_BUDGET,
        });
        Self {
            asker: Asker { problem, reference, budget },
            ladder: Ladder::new(generator.format(), !plan.learned().has_unanswered),
            screen: Screen::new(problem),
            rng: generator.rng(STAGE.name),
            run_cost: generator.run_cost(),
            loss: None,
        }
    }

    fn next(&mut self) -> Result<Option<Answered>> {
        while self.loss.is_none() && !self.asker.budget.is_spent() {
            let Some(step) = self.ladder.next(&mut self.rng) else { break };
            let before = self.asker.budget.moves();
            let drawn = step.family.draw(step.level, step.seed, &mut self.screen)?;
            let answered = match drawn {
                Some(case) => self.asker.ask(case, step.grant)?,
                None => None,
            };
            if let Some(answered) = &answered {
                // Nearly every large position is a win, and its winning move gives a loss.
                if answered.outcome() == Some(Outcome::FirstWins) && step.family != Family::Mirrored
                {
                    self.loss = self.after_winning_move(&answered.case, step.grant)?;
                }
            }
            let given = usize::from(answered.is_some()) + usize::from(self.loss.is_some());
            self.asker.budget.spend(self.run_cost * given.max(1) as Work);
            self.ladder.record(step, before - self.asker.budget.moves(), answered.is_some());
            if answered.is_some() {
                return Ok(answered);
            }
        }
        Ok(self.loss.take())
    }

    fn after_winning_move(&mut self, case: &Case, grant: Work) -> Result<Option<Answered>> {
        let Asker { reference, budget, .. } = &mut self.asker;
        match budget.lend(grant, |budget| reference.winning_move(case, budget))? {
            Some(next) if self.screen.allows(&next)? => self.asker.ask(next, grant),
            _ => Ok(None),
        }
    }
}
