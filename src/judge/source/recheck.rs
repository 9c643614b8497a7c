//! Inputs that passed, once more under a build with overflow and bounds checks.

use std::collections::VecDeque;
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
use crate::judge::{Failure, Input, Report, Submission, Witness};
use crate::problem::Problem;
use crate::reference::{Answered, Evidence};
use crate::run::{Program, Runner, Spawner, output_file};
use crate::text::{clip, lossless, read_file};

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
/// How much is kept of each kind of input. The oldest go first.
const KEPT_BYTES: usize = 64 << 20;

/// Inputs in the order in which they ran, with their size in all.
#[derive(Default)]
struct Texts(VecDeque<Vec<u8>>, usize);

impl Texts {
    fn add(&mut self, text: Vec<u8>) {
        self.1 += text.len();
        self.0.push_back(text);
        while self.1 > KEPT_BYTES && self.0.len() > 1 {
            self.1 -= self.0.pop_front().map_or(0, |oldest| oldest.len());
        }
    }
}

#[derive(Default)]
pub struct Kept {
    checked: Texts,
    /// Only cases whose answers nothing checked.
    unchecked: Texts,
}

impl Kept {
    pub fn add(&mut self, problem: &Problem, input: &Input) {
        let unchecked: Vec<_> = input.batch().iter().filter(|it| it.answer.is_none()).collect();
        if unchecked.len() < input.batch().len() {
            self.checked.add(input.text.clone());
        }
        if !unchecked.is_empty() {
            let cases = unchecked.iter().map(|answered| &answered.case);
            self.unchecked.add(problem.statement.format.write(cases).into());
        }
    }
}

pub struct Recheck<'a> {
    pub generator: Generator<'a>,
    pub kept: Kept,
    pub folder_for_failures: Option<String>,
}

/// One pass over some of the inputs.
struct Pass<'a> {
    recheck: &'a Recheck<'a>,
    inputs: &'a Texts,
}

impl Recheck<'_> {
    /// `built` is the solution in `source`, with the checks. A finding is a warning where the answer
    /// is known to be right. Elsewhere it is evidence against the answer, as it is where the `second`
    /// solution may just share the fault.
    pub fn run(
        &self,
        mut built: Submission,
        source: &Path,
        second: Option<Witness>,
        jobs: usize,
        report: &mut Report,
    ) -> Result<()> {
        // Naming the lines of a stack takes far longer than a run, so only the last one does.
        built.job.env.extend(Program::sanitizer_options(false));
        for (inputs, is_checked) in [(&self.kept.unchecked, false), (&self.kept.checked, true)] {
            let pass = Pass { recheck: self, inputs };
            let Some(failure) = judge(&pass, &built, jobs, &|_| ())?.failure else { continue };
            built.job.env.extend(Program::sanitizer_options(true));
            let stderr =
                output_file::run(&mut Spawner::new()?, &built.job, failure.input.as_bytes())?
                    .stderr;
            let Some(found) = locate(&failure, &stderr, source)? else { continue };
            let doubt = match &second {
                _ if !is_checked => Some(NOT_CHECKED.into()),
                Some(second) => second.fault_on(&failure.input)?,
                None => None,
            };
            if let Some(doubt) = doubt {
                let message = found.sentence();
                let failure = Failure {
                    message,
                    found_in: "checks".into(),
                    expected: "?\n".into(),
                    ..failure
                };
                report.fail(failure, vec![doubt]);
            }
            report.undefined_behaviour = Some(found);
            break;
        }
        Ok(())
    }
}

const NOT_CHECKED: &str = "This happens on inputs whose answers nothing could check, so those may be wrong. \
    Mend that line, or have them checked with --against FILE. --sanitize makes it a verdict.";

fn locate(failure: &Failure, stderr: &str, source: &Path) -> Result<Option<UndefinedBehaviour>> {
    let Some(fault) = sanitizer::finding(stderr) else { return Ok(None) };
    let file_name = source.file_name().unwrap_or_default().to_string_lossy();
    let line = sanitizer::source_line(stderr, &file_name);
    let text = read_file(source)?;
    let code = line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
    Ok(Some(UndefinedBehaviour {
        fault,
        line,
        code: code.map(|code| code.trim().into()),
        input: failure.input.clone(),
        saved: failure.saved.clone(),
    }))
}

impl UndefinedBehaviour {
    pub fn sentence(&self) -> String {
        let place = self.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        format!("A build with overflow and bounds checks stops{place}: {}.", clip(&self.fault, 200))
    }
}

impl Source for Pass<'_> {
    fn name(&self) -> String {
        self.recheck.generator.problem.name.clone()
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        let deadline = Instant::now() + self.recheck.generator.pace.time(TIME);
        let mut small_ones = 0;
        let (first, others): (Vec<_>, Vec<_>) = self.inputs.0.iter().rev().partition(|text| {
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
        (self.recheck.generator.pace == Pace::Timed).then_some(PATIENCE)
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
        let problem = self.recheck.generator.problem;
        let cases = problem.statement.format.read(&lossless(&failed.input.text))?;
        let input = Input::of(problem, cases.into_iter().map(Answered::unknown).collect());
        let failed = Failed { input, ..failed };
        Ok(isolate_and_shrink(self.recheck.generator, session, failed, SHRINKING_TIME)?.0)
    }

    fn folder_for_failures(&self) -> Option<String> {
        self.recheck.folder_for_failures.clone()
    }
}
