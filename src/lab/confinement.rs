//! The sandbox's part of a report: what was not in force, and what the solution was refused.

use std::time::Duration;

use anyhow::Result;

use super::{Report, Submission};
use crate::check::Verdict;
use crate::run::sandbox::Refusal;
use crate::run::{Job, Runner, Spawner, Start, Toolchain, output_file};

/// Programs open their files early, so a trace is short unless it has a failure to explain.
const GLANCE: Duration = Duration::from_millis(500);
const CUT_SHORT: &str = "The solution did not finish when traced, so it was not checked \
    whether the sandbox refused it something later. To rule that out, add --no-sandbox.";

/// What a program tries in vain on one input.
#[derive(Default)]
pub struct Trace {
    pub refusals: Vec<Refusal>,
    /// Whether the program was followed to its end.
    is_whole: bool,
}

/// If the program cannot be run, the trace is empty.
pub fn trace(runner: &mut dyn Runner, job: &Job, input: &[u8], to_the_end: bool) -> Trace {
    let mut traced = Job { start: Start::Traced, ..job.clone() };
    traced.limits.time = if to_the_end { job.limits.time + GLANCE } else { GLANCE };
    output_file::run(runner, &traced, input)
        .map(|run| Trace { is_whole: !run.was_killed, refusals: run.refusals })
        .unwrap_or_default()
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
        // A program may catch the error, and go on to a wrong answer.
        let may_be_ours = crashes || self.verdict == Verdict::WrongAnswer;
        // With no one to talk to, an interactive solution may never end.
        let is_interactive = self.failure.as_ref().is_some_and(|it| !it.transcript.is_empty());
        let to_the_end = crashes || (may_be_ours && !is_interactive);
        let Trace { refusals: mut found, is_whole } =
            trace(&mut Spawner::new()?, &submission.job, input, to_the_end);
        // Many right programs use a file if there is one.
        found.retain(|it| self.failure.is_some() || !matches!(it, Refusal::Absent(_)));
        let sentences = Refusal::explain("the solution", &found);
        if may_be_ours && found.iter().any(|it| it.is_ours_alone(|path| languages.knows(path))) {
            self.doubt(sentences);
        } else {
            self.notes.extend(sentences);
            self.notes.extend((to_the_end && !is_whole).then(|| CUT_SHORT.into()));
        }
        self.sandbox.refused = found.iter().map(Refusal::to_string).collect();
        Ok(())
    }
}
