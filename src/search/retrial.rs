//! From evidence to proof: an input on which another build stumbled, put to the references.

use anyhow::Result;

use super::Search;
use super::plan::Plan;
use crate::budget::SEARCH;
use crate::clock::WHOLE;
use crate::format::Case;
use crate::lab::{Examiner, Input, Lab, Submission};
use crate::reference::{Batch, Evidence};

pub struct Retrial<'a> {
    pub plan: &'a Plan<'a>,
    pub cases: Vec<Case>,
}

impl Search for Retrial<'_> {
    fn run(&mut self, lab: &mut Lab) -> Result<()> {
        lab.folder = self.plan.remembers.then(|| self.plan.generator.problem.name.clone());
        let cases = std::mem::take(&mut self.cases);
        lab.stage("checks", Evidence::None, &WHOLE, |lab| decides(self.plan, lab, cases)).map(drop)
    }
}

/// Says whether the rules or the brute force answer these cases. If the solution then fails, the lab
/// rejects it.
pub fn decides(plan: &Plan, lab: &mut Lab, cases: Vec<Case>) -> Result<bool> {
    let (generator, problem) = (plan.generator, plan.generator.problem);
    let budget = &mut problem.budget_apart(SEARCH);
    let answers = cases.into_iter().map(|case| problem.answer_by_rules(case, budget));
    let batch: Batch = answers.collect::<Result<_>>()?;
    if batch.iter().any(|answered| answered.answer.is_none()) {
        return Ok(false);
    }
    let feedback = lab.try_one(Input::of(problem, batch), &Submission::attempt)?;
    if feedback.trial.fault.is_some() {
        Examiner(generator).reject(lab, feedback, &|| Ok(None))?;
    }
    Ok(true)
}
