//! The sandbox's part of a report: what was not in force, and what the solution was refused.

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::{Report, Submission};
use crate::check::Verdict;
use crate::run::sandbox::{Protection, Refusal};
use crate::run::{Job, Runner, Spawner, Start, Toolchain, output_file};

/// Programs open their files early, so a trace is short unless it has a crash to explain.
const GLANCE: Duration = Duration::from_millis(500);

#[derive(Default, Serialize)]
pub struct Confinement {
    pub not_in_force: Vec<Protection>,
    /// Such as "read /home/me/1.out".
    pub refused: Vec<String>,
}

/// What a program tries in vain on this input. If that cannot be found out, it is nothing.
pub fn refusals(runner: &mut dyn Runner, job: &Job, input: &[u8], crashes: bool) -> Vec<Refusal> {
    let mut traced = Job { start: Start::Traced, ..job.clone() };
    traced.limits.time = if crashes { job.limits.time.max(GLANCE) } else { GLANCE };
    output_file::run(runner, &traced, input).map(|run| run.refusals).unwrap_or_default()
}

impl Report {
    /// The solution runs once more, on the input that failed or else on the first.
    pub fn add_confinement(
        &mut self,
        toolchain: &Toolchain,
        built: Option<&Submission>,
    ) -> Result<()> {
        let Toolchain { sandbox, languages, .. } = toolchain;
        self.sandbox.not_in_force = sandbox.not_in_force();
        self.notes.extend(sandbox.warning());
        let Some(submission) = built.filter(|_| sandbox.is_on()) else { return Ok(()) };
        let input = self.failure.as_ref().map_or(&self.first_input[..], |it| it.input.as_bytes());
        let crashes = self.verdict == Verdict::RuntimeError;
        let mut found = refusals(&mut Spawner::new()?, &submission.job, input, crashes);
        // Many right programs use a file if there is one.
        found.retain(|it| self.failure.is_some() || !matches!(it, Refusal::Absent(_)));
        let sentences = Refusal::explain("the solution", &found);
        // A program may catch the error, and go on to a wrong answer.
        let may_be_ours = crashes || self.verdict == Verdict::WrongAnswer;
        if may_be_ours && found.iter().any(|it| it.is_ours_alone(|path| languages.knows(path))) {
            self.doubt(sentences);
        } else {
            self.notes.extend(sentences);
        }
        self.sandbox.refused = found.iter().map(Refusal::to_string).collect();
        Ok(())
    }
}
