//! Inputs that passed, once more under a build with overflow and bounds checks.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::{Search, judge};
use crate::check::{Trial, Verdict, sanitizer};
use crate::clock::WHOLE;
use crate::inputs::Generator;
use crate::lab::{
    Failure, Feedback, Input, Lab, Report, Submission, UndefinedBehaviour, Witness, ready, shrink,
};
use crate::problem::Problem;
use crate::reference::{Answered, Evidence};
use crate::run::{Program, Runner, Spawner, output_file};
use crate::text::{clip, lossless, read_file};

/// A few small inputs come first, since a finding there needs little shrinking. Then come the
/// others, the latest first, as those are the largest.
const SMALL_BYTES: usize = 10_000;
const FIRST_SMALL_ONES: usize = 30;
/// This many more run, and then others while all that have run hold fewer bytes than this.
const ALWAYS: usize = 4;
const BYTES: usize = 8 << 20;
/// Starting a build with the checks counts as this many bytes.
const START_UP: usize = 60_000;
/// The part of a default run's deadline that a slow solution may take here.
const PATIENCE: f64 = 0.15;
/// How much is kept of each kind of input. The oldest go first.
const KEPT_BYTES: usize = 64 << 20;

/// Inputs by their places in the run, with their size in all.
#[derive(Default)]
struct Texts(BTreeMap<usize, Vec<u8>>, usize);

impl Texts {
    fn add(&mut self, place: usize, text: Vec<u8>) {
        self.1 += text.len();
        self.0.insert(place, text);
        while self.1 > KEPT_BYTES && self.0.len() > 1 {
            self.1 -= self.0.pop_first().map_or(0, |(_, oldest)| oldest.len());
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
    pub fn add(&mut self, place: usize, problem: &Problem, input: &Input) {
        let unchecked: Vec<_> = input.batch().iter().filter(|it| it.answer.is_none()).collect();
        if unchecked.len() < input.batch().len() {
            self.checked.add(place, input.text.clone());
        }
        if !unchecked.is_empty() {
            let cases = unchecked.iter().map(|answered| &answered.case);
            self.unchecked.add(place, problem.statement.format.write(cases).into());
        }
    }
}

pub struct Recheck<'a> {
    pub generator: Generator<'a>,
    pub kept: Kept,
    /// Whether a finding is saved.
    pub remembers: bool,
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
            let pass = &mut Pass { recheck: self, inputs };
            let Some(failure) = judge("", pass, &built, jobs, &|_| ())?.failure else { continue };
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

impl Search for Pass<'_> {
    fn run(&mut self, lab: &mut Lab) -> Result<()> {
        let generator = self.recheck.generator;
        let problem = generator.problem;
        lab.folder = self.recheck.remembers.then(|| problem.name.clone());
        if !problem.clock.is_lifted() {
            lab.set_deadline(PATIENCE);
        }
        let tasks = self
            .chosen()
            .map(|text| Ok(ready(|| Input::named(String::new(), text.clone(), Vec::new()))));
        let try_all = |lab: &mut Lab| lab.try_all(tasks, &only_the_checks, |_| ());
        let Some(failed) = lab.stage("checks", Evidence::None, &WHOLE, try_all)? else {
            return Ok(());
        };
        let cases = problem.statement.format.read(&lossless(&failed.input.text))?;
        let input = Input::of(problem, cases.into_iter().map(Answered::unknown).collect());
        let shrunk = shrink::cut_down(generator, lab, Feedback { input, ..failed }, &|| Ok(None))?;
        lab.reject(shrunk.into());
        Ok(())
    }
}

impl Pass<'_> {
    fn chosen(&self) -> impl Iterator<Item = &Vec<u8>> {
        let mut small_ones = 0;
        let (first, others): (Vec<_>, Vec<_>) = self.inputs.0.values().rev().partition(|text| {
            small_ones += usize::from(text.len() <= SMALL_BYTES);
            text.len() <= SMALL_BYTES && small_ones <= FIRST_SMALL_ONES
        });
        let mut bytes = 0;
        let others = others.into_iter().enumerate().take_while(move |(count, text)| {
            bytes += START_UP + text.len();
            *count < ALWAYS || bytes < BYTES
        });
        first.into_iter().chain(others.map(|(_, text)| text))
    }
}

/// This build is too slow and too large for any other verdict.
fn only_the_checks(
    checked: &Submission,
    runner: &mut dyn Runner,
    input: &mut Input,
) -> Result<Trial> {
    let Trial { run, fault } = checked.attempt(runner, input)?;
    let is_found = sanitizer::finding(&run.stderr).is_some();
    Ok(Trial { fault: fault.filter(|it| is_found && it.verdict == Verdict::RuntimeError), run })
}
