//! `judge stress`: inputs from the user's generator, and answers from their brute force.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::{Failed, Settings, Source, Stage, Tasks};
use crate::check::{Checker, Fault, Trial, Verdict};
use crate::inputs::Extent;
use crate::judge::pool::{Stop, Task};
use crate::judge::session::Session;
use crate::judge::submission::Expected;
use crate::judge::{Input, Report, Submission, saved};
use crate::reference::Evidence;
use crate::run::output_file;
use crate::run::{Job, Program, QuickRuns, Runner};
use crate::text::{counted, lossless, tail};

/// Most generators read their seed with `atoi`.
const SEEDS: u64 = 1 << 31;
/// How far the search for a shorter failing input goes.
const SHRINKING_SEEDS: u64 = 1000;
const SHRINKING_TIME: Duration = Duration::from_millis(1500);
/// With this many runs, and only half of them different, the generator gets a warning.
const RUNS_TO_TELL: usize = 10;

/// A program that is not on trial.
pub struct Helper {
    name: String,
    job: Job,
    quick: QuickRuns,
    _program: Program,
}

impl Helper {
    pub fn new(name: String, program: Program, job: Job) -> Self {
        Self { name, quick: QuickRuns::new(&program, &job), job, _program: program }
    }
}

pub struct StressTest {
    generator: Helper,
    brute: Helper,
    settings: Settings,
    /// Where under `.judge` a failing input is saved.
    folder: String,
    /// Whether the brute force has printed anything.
    has_answered: AtomicBool,
    /// What the generator printed in its last quick run.
    last_generated: Mutex<Vec<u8>>,
}

impl StressTest {
    pub fn new(generator: Helper, brute: Helper, settings: Settings, folder: String) -> Self {
        let (has_answered, last_generated) = Default::default();
        Self { generator, brute, settings, folder, has_answered, last_generated }
    }

    /// One task for each seed, until the deadline. Inputs that are not `shorter_than` are skipped.
    fn tasks(
        &self,
        seeds: Range<u64>,
        deadline: Option<Instant>,
        shorter_than: usize,
    ) -> Tasks<'_> {
        let first = seeds.start;
        let seeds = seeds.take_while(move |&seed| {
            seed == first || deadline.is_none_or(|deadline| Instant::now() < deadline)
        });
        Box::new(seeds.map(move |seed| {
            let task: Task<Input> =
                Box::new(move |runner| self.input(runner, seed % SEEDS, shorter_than));
            Ok(task)
        }))
    }

    fn input(
        &self,
        runner: &mut dyn Runner,
        seed: u64,
        shorter_than: usize,
    ) -> Result<Option<Input<'_>>> {
        let text = self.generate(runner, seed)?;
        if text.len() >= shorter_than {
            return Ok(None);
        }
        let name = format!("seed {seed}");
        let answer = match self.brute.quick.run(&text) {
            Some(run) => run.stdout,
            None => self.answer_plainly(runner, &name, &text)?,
        };
        self.has_answered.fetch_or(!answer.trim_ascii().is_empty(), Relaxed);
        Ok(Some(Input::named(name, text, answer)))
    }

    /// `origin` names the input.
    fn answer_plainly(
        &self,
        runner: &mut dyn Runner,
        origin: &str,
        text: &[u8],
    ) -> Result<Vec<u8>> {
        let Helper { name, job, .. } = &self.brute;
        let run = output_file::run(runner, job, text)?;
        if let Some(fault) = Fault::of(&run, job) {
            let saved = saved::save(&format!("{}-brute", self.folder), &lossless(text), None);
            let saved =
                saved.map(|path| format!(", saved as {}", path.display())).unwrap_or_default();
            bail!(
                "the brute force {name} failed on the input of {origin}{saved}. {}\n{}",
                fault.message,
                tail(&run.stderr)
            );
        }
        Ok(run.stdout)
    }

    /// Forked runs share their addresses, which some generators take for a seed. So a repeat is
    /// left to a plain run.
    fn generate_quickly(&self, seed: u64) -> Option<Vec<u8>> {
        let text = self.generator.quick.generate(seed)?.stdout;
        let mut last = self.last_generated.lock().expect("no run panicked");
        let is_new = *last != text && !text.trim_ascii().is_empty();
        last.clone_from(&text);
        is_new.then_some(text)
    }

    fn generate(&self, runner: &mut dyn Runner, seed: u64) -> Result<Vec<u8>> {
        if let Some(text) = self.generate_quickly(seed) {
            return Ok(text);
        }
        let name = &self.generator.name;
        let mut job = self.generator.job.clone();
        job.command.push(seed.to_string().into());
        let run = runner.run(&job, b"")?;
        if let Some(fault) = Fault::of(&run, &job) {
            bail!(
                "the generator {name} failed on seed {seed}. {}\n{}",
                fault.message,
                tail(&run.stderr)
            );
        }
        if run.stdout.trim_ascii().is_empty() {
            bail!("the generator {name} printed nothing on seed {seed}");
        }
        Ok(run.stdout)
    }

    fn first_seed(&self) -> u64 {
        self.settings.seed % SEEDS
    }
}

impl Source for StressTest {
    fn name(&self) -> String {
        "stress".into()
    }

    fn seed(&self) -> Option<u64> {
        Some(self.first_seed())
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        let first = self.first_seed();
        let tasks = match self.settings.extent {
            Extent::Time(time) => {
                self.tasks(first..u64::MAX, Some(Instant::now() + time), usize::MAX)
            }
            Extent::Cases(count) => {
                self.tasks(first..first.saturating_add(count as u64), None, usize::MAX)
            }
        };
        Ok((index == 0).then_some(Stage::new("stress", Evidence::Brute, tasks)))
    }

    /// The answer that a failure rests on comes from a plain run too.
    fn attempt(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let trial = submission.attempt_quickly(runner, input)?;
        if trial.fault.is_none() || !self.brute.quick.is_ready() {
            return Ok(trial);
        }
        let origin = input.name.as_deref().unwrap_or_default();
        let answer = self.answer_plainly(runner, origin, &input.text)?;
        if answer == input.expected_text() {
            return Ok(trial);
        }
        self.brute.quick.give_up();
        input.expected = Expected::Text(answer);
        submission.attempt(runner, input)
    }

    fn ensure_evidence(&self, report: &Report, submission: &Submission) -> Result<()> {
        ensure!(
            report.runs > 0,
            "no input was tried, so nothing can be said; give --cases 1 or more"
        );
        ensure!(
            self.has_answered.load(Relaxed)
                || matches!(submission.checker, Some(Checker::Program(_))),
            "the brute force {} printed nothing on any input, so there was nothing to compare",
            self.brute.name
        );
        Ok(())
    }

    /// Tries the next seeds, running only inputs that are shorter than the best so far.
    fn shrink<'a>(&'a self, mut best: Failed<'a>, session: &mut Session) -> Result<Failed<'a>> {
        let verdict = best.trial.verdict();
        let first_size = best.input.text.len();
        let deadline = matches!(self.settings.extent, Extent::Time(_))
            .then(|| Instant::now() + SHRINKING_TIME);
        let mut next = self.first_seed() + best.index as u64 + 1;
        let end = if verdict == Verdict::TimeLimit { next } else { next + SHRINKING_SEEDS };
        let submission = session.submission;
        while next < end && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let tasks = self.tasks(next..end, deadline, best.input.text.len());
            let found = session.pool.run(
                tasks,
                |runner, input| self.attempt(submission, runner, input),
                |_| (),
                Stop::AtFirstFailure,
            );
            // A helper that breaks down now must not cost the failure already in hand.
            let Ok(Some(found)) = found else { break };
            next += found.index as u64 + 1;
            if found.trial.verdict() == verdict {
                best = Failed {
                    shrunk_from: Some(counted(first_size, "byte")),
                    ..Failed::new(found.input, found.trial)
                };
            }
        }
        Ok(best)
    }

    fn folder_for_failures(&self) -> Option<String> {
        Some(self.folder.clone())
    }

    fn notes(&self, report: &Report) -> Vec<String> {
        if report.runs < RUNS_TO_TELL || 2 * report.distinct > report.runs {
            return Vec::new();
        }
        vec![format!(
            "The generator repeats itself: {} in {}. It should seed its randomness with its only argument.",
            counted(report.distinct, "distinct input"),
            counted(report.runs, "run"),
        )]
    }
}
