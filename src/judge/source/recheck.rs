//! The inputs whose answers went unchecked, once more under a build with overflow and bounds checks.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Failed, Source, Stage, ready};
use crate::budget::Pace;
use crate::check::{Trial, Verdict, sanitizer};
use crate::inputs::Generator;
use crate::judge::report::UndefinedBehaviour;
use crate::judge::session::{Session, judge};
use crate::judge::shrinker::isolate_and_shrink;
use crate::judge::{Input, Submission};
use crate::reference::{Answered, Evidence};
use crate::run::{Program, Runner, Spawner};
use crate::text::{lossless, read_file};

/// A few small inputs come first, since a finding there needs little shrinking. Then come the
/// others, the latest first, as those are the largest.
const SMALL_BYTES: usize = 10_000;
const FIRST_SMALL_ONES: usize = 30;
/// This many more run unless the solution is slow, and the rest while there is time.
const ALWAYS: usize = 4;
const MOST_INPUTS: usize = 200;
const TIME: Duration = Duration::from_secs(1);
/// The part of a default run's bound that a slow solution may take here.
const PATIENCE: f64 = 0.15;
const SHRINKING_TIME: Duration = Duration::from_secs(3);

pub struct Recheck<'a> {
    pub generator: Generator<'a>,
    /// In the order in which they first ran.
    pub inputs: Vec<Vec<u8>>,
    pub folder_for_failures: Option<String>,
}

impl Recheck<'_> {
    /// `checked` is the solution in `source`, built with the checks.
    pub fn run(
        &self,
        mut checked: Submission,
        source: &Path,
        jobs: usize,
    ) -> Result<Option<UndefinedBehaviour>> {
        // Naming the lines of a stack takes far longer than a run, so only the last one does.
        checked.job.env.extend(Program::sanitizer_options(false));
        let Some(failure) = judge(self, &checked, jobs, &|_| ())?.failure else { return Ok(None) };
        checked.job.env.extend(Program::sanitizer_options(true));
        let stderr = Spawner::new()?.run(&checked.job, failure.input.as_bytes())?.stderr;
        let Some(fault) = sanitizer::finding(&stderr) else { return Ok(None) };
        let file_name = source.file_name().unwrap_or_default().to_string_lossy();
        let line = sanitizer::source_line(&stderr, &file_name);
        let text = read_file(source)?;
        let code = line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
        Ok(Some(UndefinedBehaviour {
            fault,
            line,
            code: code.map(|code| code.trim().into()),
            input: failure.input,
            saved: failure.saved,
        }))
    }
}

impl Source for Recheck<'_> {
    fn name(&self) -> String {
        self.generator.problem.name.clone()
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        let deadline = Instant::now() + self.generator.pace.time(TIME);
        let mut small_ones = 0;
        let (first, others): (Vec<_>, Vec<_>) = self.inputs.iter().rev().partition(|text| {
            small_ones += usize::from(text.len() <= SMALL_BYTES);
            text.len() <= SMALL_BYTES && small_ones <= FIRST_SMALL_ONES
        });
        let always = first.len() + ALWAYS;
        let tasks = (first.into_iter().chain(others).take(MOST_INPUTS).enumerate())
            .take_while(move |&(count, _)| count < always || Instant::now() < deadline)
            .map(|(_, text)| Ok(ready(|| Input::named(String::new(), text.clone(), Vec::new()))));
        Ok((index == 0).then_some(Stage::new("checks", Evidence::None, Box::new(tasks))))
    }

    fn patience(&self) -> Option<f64> {
        (self.generator.pace == Pace::Timed).then_some(PATIENCE)
    }

    /// Only the checks count: this build is too slow and too large for any other verdict.
    fn attempt(
        &self,
        checked: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let Trial { run, fault } = checked.attempt(runner, input)?;
        let is_found = sanitizer::finding(&run.stderr).is_some();
        Ok(Trial { fault: fault.filter(|it| is_found && it.verdict == Verdict::RuntimeError), run })
    }

    fn shrink<'a>(&'a self, failed: Failed<'a>, session: &mut Session) -> Result<Failed<'a>> {
        let problem = self.generator.problem;
        let cases = problem.statement.format.read(&lossless(&failed.input.text))?;
        let input = Input::of(problem, cases.into_iter().map(Answered::unknown).collect());
        let failed = Failed { input, ..failed };
        Ok(isolate_and_shrink(self.generator, session, failed, SHRINKING_TIME)?.0)
    }

    fn folder_for_failures(&self) -> Option<String> {
        self.folder_for_failures.clone()
    }
}
