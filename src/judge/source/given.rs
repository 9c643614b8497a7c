//! Inputs that are at hand with their answers, such as the tests of an export.

use anyhow::Result;

use super::{Source, Stage, ready};
use crate::judge::Input;
use crate::judge::pool::Stop;
use crate::problem::{Opponent, Problem};
use crate::reference::{Batch, Evidence};

pub struct GivenInputs<'a> {
    pub problem: &'a Problem,
    /// Each with its name and its opponent.
    pub inputs: Vec<(&'a str, &'a Batch, &'a Opponent)>,
    /// Whether those after a failure run too, until several have timed out.
    pub runs_all: bool,
}

impl Source for GivenInputs<'_> {
    fn name(&self) -> String {
        self.problem.name.clone()
    }

    fn patience(&self) -> Option<f64> {
        self.runs_all.then_some(1.0)
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        let tasks = self.inputs.iter().map(move |&(name, batch, opponent)| {
            Ok(ready(move || Input {
                name: Some(name.into()),
                ..Input::of(self.problem, batch.clone()).against(opponent)
            }))
        });
        let stop = if self.runs_all { Stop::AfterAll } else { Stop::AtFirstFailure };
        let stage = Stage { stop, ..Stage::new("tests", Evidence::None, Box::new(tasks)) };
        Ok((index == 0).then_some(stage))
    }
}
