//! Inputs that are at hand with their answers, such as the tests of an export.

use anyhow::Result;

use super::Search;
use crate::clock::WHOLE;
use crate::lab::{Input, Lab, Stop, Submission, ready};
use crate::problem::{Opponent, Problem};
use crate::reference::{Batch, Evidence};

pub struct GivenInputs<'a> {
    pub problem: &'a Problem,
    /// Each with its name and its opponent.
    pub inputs: Vec<(&'a str, &'a Batch, &'a Opponent)>,
    /// Whether those after a failure run too, until several have timed out.
    pub runs_all: bool,
}

impl Search for GivenInputs<'_> {
    fn run(&mut self, lab: &mut Lab) -> Result<()> {
        let problem = self.problem;
        problem.clock.reset(1.0, true);
        if self.runs_all {
            lab.stop = Stop::AfterAll;
            lab.set_deadline(1.0);
        }
        let tasks = self.inputs.iter().map(move |&(name, batch, opponent)| {
            Ok(ready(move || Input {
                name: Some(name.into()),
                ..Input::of(problem, batch.clone()).against(opponent)
            }))
        });
        let try_all = |lab: &mut Lab| lab.try_all(tasks, &Submission::attempt, |_| ());
        if let Some(failed) = lab.stage("tests", Evidence::None, &WHOLE, try_all)? {
            lab.reject(failed.into());
        }
        Ok(())
    }
}
