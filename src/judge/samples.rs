//! The `samples` stage: stored cases, which are first held against the rules, and saved failures.

use anyhow::{Context, Result, bail, ensure};

use super::grade::{answers, grade};
use super::{explain, saved};
use crate::format::Case;
use crate::problem::{Evidence, Problem, Sample};
use crate::stages::{Batch, Item};
use crate::text::{clip, counted, read_file};

/// A case beyond the oracle costs a whole search, so an input is given up on after this many.
const MISSES: usize = 2;

/// The problem's samples, one batch each. A sample that the rules contradict is an error.
pub fn samples(problem: &Problem, notes: &mut Vec<String>) -> Result<Vec<Batch>> {
    problem
        .samples
        .iter()
        .map(|sample| {
            checked(problem, sample, notes).with_context(|| format!("in {}", sample.name))
        })
        .collect()
}

fn checked(problem: &Problem, sample: &Sample, notes: &mut Vec<String>) -> Result<Batch> {
    let mut batch = answered(problem, problem.statement.format.read(&sample.input)?)?;
    if let Some(fault) = grade(problem, &batch, sample.output.as_bytes()) {
        let stored = answers(problem, sample.output.as_bytes());
        let case = fault.case.unwrap_or(batch.len());
        let is_readable = case < stored.len().min(batch.len());
        ensure!(
            is_readable,
            "the sample's output must be {}. {}",
            counted(batch.len(), "answer"),
            problem.statement.output.describe()
        );
        let explanation = explain(problem, None)(&batch[case].case)?;
        bail!(
            "the rules disagree with the sample on case {}, \"{}\": the sample says {} and the rules give {}. Is the statement misread?\n{}",
            case + 1,
            clip(&explanation.case, 200),
            problem.statement.output.spell(&stored[case]),
            explanation.answer.as_deref().unwrap_or_default(),
            explanation.play(),
        );
    }
    let beyond = batch.iter().filter(|item| item.answer.is_none()).count();
    if beyond > 0 {
        notes.push(format!(
            "{}: {} beyond the oracle, so not checked against the rules.",
            sample.name,
            counted(beyond, "case")
        ));
        batch
            .iter_mut()
            .zip(answers(problem, sample.output.as_bytes()))
            .for_each(|(item, stored)| item.answer = Some(stored));
    }
    batch.iter_mut().for_each(|item| item.evidence = Evidence::Stored);
    Ok(batch)
}

/// Inputs that failed on earlier runs. They are answered afresh, since the rules may have changed.
pub(super) fn earlier_failures(problem: &Problem, notes: &mut Vec<String>) -> Result<Vec<Batch>> {
    let mut batches = Vec::new();
    for path in saved::inputs(&problem.name) {
        match read_file(&path).and_then(|input| problem.statement.format.read(&input)) {
            Ok(cases) => batches.push(answered(problem, cases)?),
            Err(error) => notes.push(format!(
                "{} was skipped, as it is not a valid input: {error:#}.",
                path.display()
            )),
        }
    }
    Ok(batches)
}

fn answered(problem: &Problem, cases: Vec<Case>) -> Result<Batch> {
    let (mut answerer, mut misses) = (problem.answerer(None), 0);
    let item = |case| {
        let answer = if misses < MISSES { answerer(&case)?.0 } else { None };
        misses += usize::from(answer.is_none());
        let evidence = if answer.is_some() { Evidence::Stored } else { Evidence::None };
        Ok(Item { case, answer, evidence })
    };
    cases.into_iter().map(item).collect()
}
