//! What the lab says of one input, and of the failure that ends a run.

use super::input::Input;
use crate::check::{Trial, Verdict};
use crate::format::Case;
use crate::problem::Explanation;
use crate::reference::Evidence;

/// The input says what each answer rests on. The trial has the verdict and the cost.
#[derive(Clone)]
pub struct Feedback<'a> {
    /// Its place among the inputs that were proposed together.
    pub index: usize,
    pub input: Input<'a>,
    pub trial: Trial,
}

/// A failure as it is to be reported.
pub struct Finding<'a> {
    pub failed: Feedback<'a>,
    /// The size of the input that failed first, if this one is smaller.
    pub shrunk_from: Option<String>,
    /// The program that it differs from, where nothing says which of the two is wrong.
    pub against: Option<String>,
    /// Why it may be the fault of the input or its answer, with what to confirm.
    pub doubts: Vec<String>,
    pub explanation: Option<Explanation>,
}

impl<'a> Feedback<'a> {
    pub fn new(input: Input<'a>, trial: Trial) -> Self {
        Self { index: 0, input, trial }
    }

    pub fn cases(&self) -> Vec<Case> {
        self.input.batch().iter().map(|answered| answered.case.clone()).collect()
    }

    /// What the answers at fault rest on. Any verdict but a wrong answer needs none.
    pub fn weakest_evidence(&self) -> Evidence {
        let batch = self.input.batch();
        let fault = self.trial.fault.as_ref().filter(|it| it.verdict == Verdict::WrongAnswer);
        let culprits =
            fault.map(|it| it.case.and_then(|index| batch.get(index..=index)).unwrap_or(batch));
        let known = culprits.into_iter().flatten().filter(|answered| answered.answer.is_some());
        known.map(|answered| answered.evidence).max().unwrap_or(Evidence::Stored)
    }
}

impl<'a> From<Feedback<'a>> for Finding<'a> {
    fn from(failed: Feedback<'a>) -> Self {
        Self { failed, shrunk_from: None, against: None, doubts: Vec::new(), explanation: None }
    }
}
