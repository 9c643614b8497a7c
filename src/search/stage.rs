//! What a stage is: a name, a share of the deadline, and a way to come by its inputs.

use anyhow::Result;

use super::plan::{Batches, Plan};
use crate::lab::Lab;
use crate::problem::Problem;
use crate::reference::{Batch, Evidence};

/// A batch that is still to be made, by whoever runs it. It may turn out empty.
pub type Draft<'a> = Box<dyn FnOnce() -> Result<Batch> + Send + 'a>;
pub type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft<'a>>> + Send + 'a>;

/// One search of `judge PROBLEM`, and one row of its report.
pub struct Stage {
    pub name: &'static str,
    pub inputs: Inputs,
    /// Its share of the deadline, beside the other stages'.
    pub weight: u32,
    /// Whether it serves a problem that is not interactive, and one that is.
    pub judges: bool,
    pub plays: bool,
    /// Whether its runs may be quick ones.
    pub is_quick: bool,
    /// Whether it goes on for as long as the user asks, on cases that the first reference reaches.
    pub is_endless: bool,
    /// What its answers rest on, before any has been counted.
    pub evidence: Evidence,
    /// Whether it has anything to do, given what the stages before it found.
    pub is_needed: fn(&Plan, &Lab) -> bool,
}

pub enum Inputs {
    /// They do not depend on the solution, so they can be made ahead and exported.
    Made(for<'a> fn(&'a Plan) -> Result<Batches<'a>>),
    /// The same, where workers can make several at once.
    Drafted(for<'a> fn(&'a Plan) -> Result<Drafts<'a>>),
    /// They follow from the lab's feedback.
    Guided(fn(&Plan, &mut Lab) -> Result<()>),
}

impl Stage {
    pub const fn new(name: &'static str, inputs: Inputs) -> Self {
        Self {
            name,
            inputs,
            weight: 10,
            judges: true,
            plays: false,
            is_quick: true,
            is_endless: false,
            evidence: Evidence::None,
            is_needed: |_, _| true,
        }
    }

    pub const fn endless(name: &'static str, inputs: Inputs) -> Self {
        Self { plays: true, is_endless: true, ..Self::new(name, inputs) }
    }

    pub fn is_made(&self) -> bool {
        !matches!(self.inputs, Inputs::Guided(_))
    }

    /// None for a stage that is guided by a solution. The stages are to be taken in order.
    pub fn drafts<'a>(&self, plan: &'a Plan) -> Result<Drafts<'a>> {
        let problem = plan.generator.problem;
        problem.screen_log.take();
        Ok(match self.inputs {
            // A stored input stays as it is.
            Inputs::Made(make) if self.evidence == Evidence::Stored => finished(make(plan)?),
            Inputs::Made(make) => finished(make(plan)?.flat_map(|it| by_knowledge(problem, it))),
            Inputs::Drafted(draft) => draft(plan)?,
            Inputs::Guided(_) => finished(std::iter::empty()),
        })
    }

    /// The same, each made before the next is begun. Drafts share the oracle's memo, so only then
    /// do they repeat with the seed.
    pub fn batches<'a>(&self, plan: &'a Plan) -> Result<Batches<'a>> {
        Ok(Box::new(self.drafts(plan)?.map(|draft| draft?())))
    }
}

/// Batches that leave their workers nothing to make.
pub fn finished<'a>(batches: impl Iterator<Item = Result<Batch>> + Send + 'a) -> Drafts<'a> {
    Box::new(batches.map(|batch| batch.map(|batch| -> Draft { Box::new(|| Ok(batch)) })))
}

/// Where an answer cannot be found without those before it, an unknown one would hide the
/// rest. So known and unknown cases go into inputs of their own.
fn by_knowledge(problem: &Problem, batch: Result<Batch>) -> Vec<Result<Batch>> {
    match batch {
        Ok(batch) if !problem.has_plain_answers() && !problem.is_interactive() => {
            let parts: [Batch; 2] =
                batch.into_iter().partition::<Batch, _>(|it| it.answer.is_some()).into();
            parts.into_iter().filter(|part| !part.is_empty()).map(Ok).collect()
        }
        whole => vec![whole],
    }
}
