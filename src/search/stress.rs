//! `judge stress`: inputs from the user's generator, and answers from their brute force.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs;
use std::hash::BuildHasher;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxBuildHasher;

use super::Search;
use super::settings::{Extent, Settings};
use crate::check::{Checker, Fault, Trial, Verdict};
use crate::clock::{Timer, WHOLE};
use crate::lab::{
    Expected, Feedback, Finding, Input, Lab, Report, Stop, Submission, Task, saved, trace,
};
use crate::reference::Evidence;
use crate::run::output_file;
use crate::run::sandbox::Refusal;
use crate::run::{End, Job, Program, QuickRuns, Run, Runner};
use crate::text::{counted, join, lossless, read_file, tail};

/// Most generators read their seed with `atoi`.
const SEEDS: u64 = 1 << 31;
/// How far the search for a shorter failing input goes.
const SHRINKING_SEEDS: u64 = 1000;
const SHRINKING_TIME: Duration = Duration::from_millis(1500);
/// A brute force that prints nothing on this many inputs is taken never to.
const SEEDS_FOR_AN_ANSWER: usize = 100;
/// With this many runs, and only half of them different, the generator gets a warning.
const RUNS_TO_TELL: usize = 10;

/// Stands for the seed among the generator's arguments.
const SEED: &str = "{seed}";
/// The extension of the file that says which generators a saved input came from.
const MARKS: &str = "from";

/// A program that is not on trial.
pub struct Helper {
    name: String,
    job: Job,
    quick: QuickRuns,
    program: Program,
}

impl Helper {
    pub fn new(name: String, program: Program, job: Job) -> Self {
        Self { name, quick: QuickRuns::new(&program, &job), job, program }
    }
}

pub struct StressTest {
    generator: Helper,
    /// One of them holds [`SEED`].
    arguments: Vec<String>,
    /// Without one, a checker judges each output by itself.
    brute: Option<Helper>,
    settings: Settings,
    /// Where under `.judge` a failing input is saved.
    folder: String,
    /// The saved inputs that this generator made, and how many others there are.
    saved: Vec<PathBuf>,
    passed_over: usize,
    /// Whether the brute force has printed anything.
    has_answered: AtomicBool,
    /// What the generator printed in its last few quick runs, as hashes.
    last_generated: Mutex<VecDeque<u64>>,
}

impl StressTest {
    pub fn new(
        generator: Helper,
        mut arguments: Vec<String>,
        brute: Option<Helper>,
        settings: Settings,
        folder: String,
    ) -> Self {
        if !arguments.iter().any(|word| word.contains(SEED)) {
            arguments.insert(0, SEED.into());
        }
        let (has_answered, last_generated) = Default::default();
        let mark = mark(&generator, &arguments);
        let (saved, others): (Vec<_>, Vec<_>) =
            saved::inputs(&folder).into_iter().partition(|path| marks_of(path).contains(&mark));
        let passed_over = others.len();
        Self {
            generator,
            arguments,
            brute,
            settings,
            folder,
            saved,
            passed_over,
            has_answered,
            last_generated,
        }
    }

    /// Notes beside a saved failure that this generator makes it.
    pub fn mark_saved(&self, report: &Report) {
        let saved = report.failure.as_ref().and_then(|failure| failure.saved.as_ref());
        let Some(path) = saved.map(Path::new) else { return };
        let (marks, mark) = (marks_of(path), mark(&self.generator, &self.arguments));
        if !marks.contains(&mark) {
            // Without its mark it is only passed over.
            let _ = fs::write(path.with_extension(MARKS), marks + &mark + "\n");
        }
    }

    /// Nothing if the brute force no longer answers it.
    fn saved_input(&self, runner: &mut dyn Runner, path: &Path) -> Option<Input<'_>> {
        let text = read_file(path).ok()?.into_bytes();
        let mut answer = Vec::new();
        if let Some(Helper { job, .. }) = &self.brute {
            let run = output_file::run(runner, job, &text).ok()?;
            answer = (run.end == End::Exited(0)).then_some(run.stdout)?;
        }
        Some(Input::named(path.display().to_string(), text, answer))
    }

    /// One task for each seed, until the time is over. Inputs that are not `shorter_than` are skipped.
    fn tasks(
        &self,
        seeds: Range<u64>,
        timer: Timer,
        shorter_than: usize,
    ) -> impl Iterator<Item = Result<Task<'_>>> + Send {
        let first = seeds.start;
        let seeds = seeds.take_while(move |&seed| seed == first || !timer.is_over());
        seeds.map(move |seed| -> Result<Task> {
            Ok(Box::new(move |runner| self.input(runner, seed % SEEDS, shorter_than)))
        })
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
        let answer = match &self.brute {
            None => Vec::new(),
            Some(brute) => match brute.quick.run(&text) {
                Some(run) => run.stdout,
                None => self.answer_plainly(brute, runner, &name, &text)?,
            },
        };
        self.has_answered.fetch_or(!answer.trim_ascii().is_empty(), Relaxed);
        Ok(Some(Input::named(name, text, answer)))
    }

    /// `origin` names the input.
    fn answer_plainly(
        &self,
        Helper { name, job, .. }: &Helper,
        runner: &mut dyn Runner,
        origin: &str,
        text: &[u8],
    ) -> Result<Vec<u8>> {
        let run = output_file::run(runner, job, text)?;
        if let Some(fault) = Fault::of(&run, job) {
            let saved = saved::save(&format!("{}-brute", self.folder), &lossless(text), None);
            let saved =
                saved.map(|path| format!(", saved as {}", path.display())).unwrap_or_default();
            bail!(
                "the brute force {name} failed on the input of {origin}{saved}. {}\n{}",
                fault.message,
                last_words(runner, job, text, &run)
            );
        }
        Ok(run.stdout)
    }

    /// Forked runs share their addresses, which some generators take for a seed. So a repeat is
    /// left to a plain run.
    fn generate_quickly(&self, arguments: &[OsString]) -> Option<Vec<u8>> {
        let text = self.generator.quick.generate(arguments)?.stdout;
        let mut last = self.last_generated.lock().expect("no run panicked");
        let hash = FxBuildHasher.hash_one(&text);
        let is_new = !last.contains(&hash) && !text.trim_ascii().is_empty();
        // Each job has a server of its own, with its own addresses.
        last.retain(|&other| other != hash);
        last.push_front(hash);
        last.truncate(self.settings.jobs);
        is_new.then_some(text)
    }

    fn generate(&self, runner: &mut dyn Runner, seed: u64) -> Result<Vec<u8>> {
        let with_seed = |word: &String| word.replace(SEED, &seed.to_string()).into();
        let arguments: Vec<OsString> = self.arguments.iter().map(with_seed).collect();
        if let Some(text) = self.generate_quickly(&arguments) {
            return Ok(text);
        }
        let name = &self.generator.name;
        let mut job = self.generator.job.clone();
        job.command.extend(arguments);
        let run = runner.run(&job, b"")?;
        if let Some(fault) = Fault::of(&run, &job) {
            bail!(
                "the generator {name} failed on seed {seed}. {}\n{}",
                fault.message,
                last_words(runner, &job, b"", &run)
            );
        }
        if run.stdout.trim_ascii().is_empty() {
            bail!(
                "the generator {name} printed nothing on seed {seed}\n{}",
                last_words(runner, &job, b"", &run)
            );
        }
        Ok(run.stdout)
    }

    /// A blank answer may be right, but not if the brute force never gives another.
    fn ensure_brute_force_answers(&self, lab: &mut Lab) -> Result<()> {
        for seed in (self.first_seed()..).take(SEEDS_FOR_AN_ANSWER) {
            if self.ensure_evidence(lab).is_ok() {
                break;
            }
            self.input(lab.pool.runner(), seed % SEEDS, usize::MAX)?;
        }
        self.ensure_evidence(lab)
    }

    fn first_seed(&self) -> u64 {
        self.settings.seed % SEEDS
    }
}

/// Only the generator says what a legal input is. So a saved input counts while that, its modules
/// and its arguments are the same.
fn mark(generator: &Helper, arguments: &[String]) -> String {
    let mut texts = generator.program.files().map(|path| fs::read(path).ok());
    let own = FxBuildHasher.hash_one((texts.next().flatten(), arguments));
    format!("{:016x}", texts.fold(own, |hash, module| FxBuildHasher.hash_one((hash, module))))
}

fn marks_of(saved: &Path) -> String {
    read_file(&saved.with_extension(MARKS)).unwrap_or_default()
}

/// The end of a helper's standard error, and what it was refused.
fn last_words(runner: &mut dyn Runner, job: &Job, input: &[u8], run: &Run) -> String {
    let refusals = trace(runner, job, input, matches!(run.end, End::Exited(_))).refusals;
    let refused = Refusal::explain("it", &refusals);
    join([tail(&run.stderr)].into_iter().chain(refused), "\n")
}

impl Search for StressTest {
    fn run(&mut self, lab: &mut Lab) -> Result<()> {
        let this = &*self;
        let first = this.first_seed();
        lab.report.seed = Some(first);
        lab.folder = Some(this.folder.clone());
        let generated = match this.settings.extent {
            Extent::Time(time) => this.tasks(first..u64::MAX, Timer::of(time), usize::MAX),
            Extent::Cases(count) => {
                this.tasks(first..first.saturating_add(count as u64), Timer::start(), usize::MAX)
            }
        };
        let saved = this.saved.iter().map(|path| -> Result<Task> {
            Ok(Box::new(|runner| Ok(this.saved_input(runner, path))))
        });
        let failed = lab.stage("stress", Evidence::Brute, &WHOLE, |lab| {
            lab.try_all(
                saved.chain(generated),
                &|solution, runner, input| this.attempt(solution, runner, input),
                |_| (),
            )
        })?;
        lab.note(this.notes(&lab.report));
        let Some(failed) = failed else { return this.ensure_evidence(lab) };
        let finding = this.shrink(failed, lab)?;
        lab.reject(finding);
        Ok(())
    }
}

impl StressTest {
    /// The answer that a failure rests on comes from a plain run too.
    fn attempt(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let trial = submission.attempt_quickly(runner, input)?;
        let is_doubtful = |brute: &&Helper| trial.fault.is_some() && brute.quick.is_ready();
        let Some(brute) = self.brute.as_ref().filter(is_doubtful) else { return Ok(trial) };
        let origin = input.name.as_deref().unwrap_or_default();
        let answer = self.answer_plainly(brute, runner, origin, &input.text)?;
        if answer == input.expected_text() {
            return Ok(trial);
        }
        brute.quick.give_up();
        input.expected = Expected::Text(answer);
        submission.attempt(runner, input)
    }

    /// Fails if a solution that passed has shown nothing by it.
    fn ensure_evidence(&self, Lab { report, submission, .. }: &Lab) -> Result<()> {
        ensure!(
            report.runs > 0,
            "no input was tried, so nothing can be said; give --cases 1 or more"
        );
        ensure!(
            self.has_answered.load(Relaxed)
                || submission.interactor.is_some()
                || matches!(submission.checker, Some(Checker::Program(_))),
            "the brute force {} printed nothing on any input, so there was nothing to compare",
            self.brute.as_ref().map_or("", |brute| &brute.name)
        );
        Ok(())
    }

    /// Tries the next seeds, running only inputs that are shorter than the best so far.
    fn shrink<'a>(&'a self, mut best: Feedback<'a>, lab: &mut Lab) -> Result<Finding<'a>> {
        let verdict = best.trial.verdict();
        if verdict == Verdict::WrongAnswer && best.input.expected_text().trim_ascii().is_empty() {
            self.ensure_brute_force_answers(lab)?;
        }
        let first_size = best.input.text.len();
        let timer =
            if self.settings.is_whole() { Timer::start() } else { Timer::of(SHRINKING_TIME) };
        let mut next = self.first_seed() + (best.index + 1).saturating_sub(self.saved.len()) as u64;
        // A saved input was the shortest of many when it was found.
        let is_final = verdict == Verdict::TimeLimit || best.index < self.saved.len();
        let end = if is_final { next } else { next + SHRINKING_SEEDS };
        let submission = lab.submission;
        while next < end && !timer.is_over() {
            let tasks = self.tasks(next..end, timer, best.input.text.len());
            let found = lab.pool.run(
                tasks,
                |runner, input| self.attempt(submission, runner, input),
                |_| (),
                Stop::AtFirstFailure,
            );
            // A helper that breaks down now must not cost the failure already in hand.
            let Ok(Some(found)) = found else { break };
            next += found.index as u64 + 1;
            if found.trial.fails_like(&best.trial) {
                best = found;
            }
        }
        let shrunk_from = (best.input.text.len() < first_size).then(|| counted(first_size, "byte"));
        Ok(Finding { shrunk_from, ..best.into() })
    }

    fn notes(&self, report: &Report) -> Vec<String> {
        let repeats = report.runs >= RUNS_TO_TELL && 2 * report.distinct <= report.runs;
        let repeats = repeats.then(|| {
            format!(
                "The generator repeats itself: {} in {}. It should seed its randomness with its first argument.",
                counted(report.distinct, "distinct input"),
                counted(report.runs, "run"),
            )
        });
        let passed_over = (self.passed_over > 0).then(|| {
            format!(
                "Not run: {} in .judge/{} that this generator is not known to make. `judge test` runs that folder.",
                counted(self.passed_over, "saved input"),
                self.folder
            )
        });
        repeats.into_iter().chain(passed_over).collect()
    }
}
