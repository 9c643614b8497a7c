//! Where a session's inputs come from: a problem's stages, the games of an interactive one, stored
//! tests, or a user's generator.

mod games;
mod given;
mod lines;
mod problem;
mod recheck;
mod stored;
mod stress;

use std::time::Duration;

use anyhow::Result;

use super::pool::{Stop, Task};
use super::session::Session;
use super::{Input, Report, Submission};
use crate::check::{Trial, Verdict};
use crate::inputs::{Extent, Generator, Plan};
use crate::problem::{Explanation, Problem};
use crate::reference::Evidence;
use crate::run::Runner;
pub use games::Games;
pub use given::GivenInputs;
pub use problem::ProblemStages;
pub use stored::StoredTests;
pub use stress::{Helper, StressTest};

/// Only the name and the stages are needed. The rest applies where the source knows enough.
pub trait Source: Sync {
    /// What the report calls the problem.
    fn name(&self) -> String;

    /// The stages are asked for in order, each once the one before has given all its inputs.
    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>>;

    /// How many stages may be asked for before the solution is built. The others wait until the
    /// one before has passed.
    fn early_stages(&self) -> usize {
        0
    }

    /// This time went in waiting for the build, and is no part of a stage's.
    fn discount(&self, _idle: Duration) {}

    /// The inputs of this stage are about to run.
    fn enter(&self, _index: usize) {}

    fn seed(&self) -> Option<u64> {
        None
    }

    /// Whether its inputs follow a layout that the user has not confirmed.
    fn is_guessed(&self) -> bool {
        false
    }

    /// Whether its cases are positions.
    fn is_game(&self) -> bool {
        false
    }

    /// Whether the judge plays them against the solution.
    fn is_played(&self) -> bool {
        false
    }

    /// How long a slow solution may keep the stages going, beside a default run. Nothing for no bound.
    fn patience(&self) -> Option<f64> {
        None
    }

    fn attempt(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        submission.attempt(runner, input)
    }

    /// A last stage whose inputs depend on what the solution answers.
    fn follow_up(&self, _session: &mut Session) -> Result<Option<Failed<'_>>> {
        Ok(None)
    }

    /// Fails if a solution that passed has shown nothing by it.
    fn ensure_evidence(&self, _report: &Report, _submission: &Submission) -> Result<()> {
        Ok(())
    }

    /// Looks for a smaller input with the same verdict.
    fn shrink<'a>(&'a self, failed: Failed<'a>, _session: &mut Session) -> Result<Failed<'a>> {
        Ok(failed)
    }

    /// Why the failure may be the fault of the input or its answer, with what to confirm.
    fn doubts(&self, _failed: &Failed) -> Vec<String> {
        Vec::new()
    }

    fn explain(&self, _failed: &Failed) -> Result<Option<Explanation>> {
        Ok(None)
    }

    /// Where under `.judge` a failing input is saved, if it is.
    fn folder_for_failures(&self) -> Option<String> {
        None
    }

    /// Warnings for the report, once the stages have ended.
    fn notes(&self, _report: &Report) -> Vec<String> {
        Vec::new()
    }
}

pub type Tasks<'a> = Box<dyn Iterator<Item = Result<Task<'a, Input<'a>>>> + Send + 'a>;

pub struct Stage<'a> {
    pub name: &'static str,
    /// What its answers rest on, before any has been counted.
    pub evidence: Evidence,
    pub tasks: Tasks<'a>,
    /// A stage that runs all its inputs also lists each one's result.
    pub stop: Stop,
    /// The share of the run's bound by which it ends.
    pub share: f64,
    /// Whether the source has no time for more, after so many inputs.
    pub is_late: Box<dyn Fn(usize) -> bool + Send>,
    /// What it took to make its first inputs, before its turn.
    pub worked_ahead: Duration,
}

impl<'a> Stage<'a> {
    /// One that stops at its first failure, and may take all the time that there is.
    fn new(name: &'static str, evidence: Evidence, tasks: Tasks<'a>) -> Self {
        Self {
            name,
            evidence,
            tasks,
            stop: Stop::AtFirstFailure,
            share: 1.0,
            is_late: Box::new(|_| false),
            worked_ahead: Duration::ZERO,
        }
    }
}

#[derive(Clone)]
pub struct Failed<'a> {
    pub input: Input<'a>,
    pub trial: Trial,
    /// Its task's place in the stage.
    pub index: usize,
    /// The size of the input that failed first, if this one is smaller.
    pub shrunk_from: Option<String>,
    /// Whether the fault lies between its answers and others, so that no smaller input shows it.
    pub is_contradiction: bool,
    /// The program that it differs from, where nothing says which of the two is wrong.
    pub against: Option<String>,
}

impl<'a> Failed<'a> {
    pub fn new(input: Input<'a>, trial: Trial) -> Self {
        Self { input, trial, index: 0, shrunk_from: None, is_contradiction: false, against: None }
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

/// How much is generated, and how.
#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    pub extent: Extent,
    /// The most cases in an input.
    pub batch: usize,
    pub jobs: usize,
    /// Whether failures are saved under `.judge`, and tried first.
    pub remembers: bool,
    /// Whether every input runs, however slow the solution.
    pub is_full: bool,
}

impl Settings {
    fn plan(self, problem: &Problem) -> Plan<'_> {
        let Self { seed, batch, extent, .. } = self;
        Plan::new(Generator { problem, seed, batch, pace: extent.pace() }, extent)
    }

    /// See [`Source::patience`].
    fn patience(self, problem: &Problem) -> Option<f64> {
        let is_bounded = matches!(self.extent, Extent::Time(_)) && !self.is_full;
        is_bounded.then(|| self.extent.scale(problem).max(1.0))
    }

    /// A short, repeatable check, for commands whose main job is another.
    pub fn quick(seed: u64) -> Self {
        Self {
            seed,
            extent: Extent::Cases(100),
            batch: crate::inputs::FULL_BATCH,
            jobs: 2,
            remembers: false,
            is_full: true,
        }
    }
}

/// A task whose input needs no program to make it.
fn ready<'a>(make: impl FnOnce() -> Input<'a> + Send + 'a) -> Task<'a, Input<'a>> {
    Box::new(|_| Ok(Some(make())))
}
