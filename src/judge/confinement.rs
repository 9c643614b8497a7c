//! The sandbox's part of a report: what was not in force, and what the solution was refused.

use anyhow::Result;
use serde::Serialize;

use super::{Report, Submission};
use crate::run::sandbox::{Protection, Refusal, Sandbox};
use crate::run::{Job, Runner, Spawner, output_file};

#[derive(Default, Serialize)]
pub struct Confinement {
    pub not_in_force: Vec<Protection>,
    /// Such as "read /home/me/1.out".
    pub refused: Vec<String>,
}

/// What a program tries in vain on this input. If that cannot be found out, it is nothing.
pub fn refusals(runner: &mut dyn Runner, job: &Job, input: &[u8]) -> Vec<Refusal> {
    output_file::run(runner, &job.traced(), input).map(|run| run.refusals).unwrap_or_default()
}

impl Report {
    /// The solution runs once more, on the input that failed or else on the first.
    pub fn add_confinement(&mut self, sandbox: &Sandbox, built: Option<&Submission>) -> Result<()> {
        self.sandbox.not_in_force = sandbox.not_in_force();
        self.notes.extend(sandbox.warning());
        let Some(submission) = built.filter(|_| sandbox.is_on()) else { return Ok(()) };
        let input = self.failure.as_ref().map_or(&self.first_input[..], |it| it.input.as_bytes());
        let mut found = refusals(&mut Spawner::new()?, &submission.job, input);
        // Many right programs use a file if there is one.
        found.retain(|it| self.failure.is_some() || !matches!(it, Refusal::Absent(_)));
        self.notes.extend(Refusal::explain("the solution", &found));
        self.sandbox.refused = found.iter().map(Refusal::to_string).collect();
        Ok(())
    }
}
