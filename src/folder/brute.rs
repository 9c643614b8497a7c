//! A brute force in the oracle's place: any program that reads the contest's input.
//!
//! A move of its budget is a microsecond of its time. What it does not finish, or crashes on, is
//! out of its reach. C, C++ and Rust are built to crash on overflow, so that a brute force which was
//! written for small inputs gives no wrong answer on a large one.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};

use crate::budget::{Budget, Work};
use crate::check::Fault;
use crate::clock::Who;
use crate::format::{Case, Field, Format, Int};
use crate::problem::{Labels, Problem};
use crate::reference::{Answer, Answers, Evidence, Output, Reason, Reference, Starter, Timings};
use crate::run::{End, Job, Limits, QuickRuns, Run, Runner, Toolchain, output_file};
use crate::text::{clip, last_words, lossless, tail};

const MEMORY_MB: u64 = 2048;
/// If it is this slow over a case of such tiny values, its time grows with the length. A longer case
/// could then end only by an overflow, as of `1 << n`. So it gets none, unless its language cannot
/// overflow unseen: then it gets those that are shorter in some other size.
const TOO_LONG: (Work, i128) = (50_000, 3);
const LEAST_LENGTH: usize = 4;

struct BruteForce {
    name: String,
    format: Arc<Format>,
    labels: Option<Labels>,
    job: Job,
    may_wrap: bool,
    state: Mutex<State>,
}

struct State {
    starter: Starter,
    timings: Timings,
    /// With the blank ones, which may be empty answers, and without, as they may only part answers.
    lines: [Lines; 2],
    /// The [lengths](BruteForce::lengths) of the cases that were too long.
    too_long: Vec<Vec<Int>>,
    first_crash: Option<String>,
}

/// How many lines each answer has, which is how the output for several cases is split.
#[derive(Clone, Copy, PartialEq)]
enum Lines {
    Unknown,
    Always(usize),
    Varying,
}

pub fn attach(problem: &mut Problem, path: &Path, toolchain: &Toolchain) -> Result<()> {
    let program = problem.toolchain(toolchain).brute_force(path)?;
    let mut job = program.job(Limits::new(Limits::GENEROUS.time, MEMORY_MB));
    output_file::offer(&mut job);
    job.files = problem.statement.files.clone();
    let quick = QuickRuns::new(&program, &job);
    let state = State {
        starter: Starter::new(quick)?,
        timings: Timings::new(Who::BruteForce, problem.clock.clone(), program),
        lines: [Lines::Unknown; 2],
        too_long: Vec::new(),
        first_crash: None,
    };
    problem.references.0.push(Box::new(BruteForce {
        name: path.display().to_string(),
        format: problem.statement.format.clone(),
        labels: problem.labels(),
        job,
        may_wrap: problem.toolchain(toolchain).may_wrap(path),
        state: Mutex::new(state),
    }));
    problem.statement.set_output(Output::Text);
    Ok(())
}

impl BruteForce {
    /// Nothing if it does not finish.
    fn output(
        &self,
        state: &mut State,
        cases: &[Case],
        budget: &mut Budget,
    ) -> Result<Option<Vec<u8>>> {
        let is_too_long = |case| {
            let own = self.lengths(case);
            let passes =
                |slow: &Vec<Int>| own != *slow && own.iter().zip(slow).all(|(a, b)| a >= b);
            self.format.length(case) > LEAST_LENGTH && state.too_long.iter().any(passes)
        };
        if budget.is_spent() || cases.iter().any(is_too_long) || state.timings.is_late(budget) {
            return Ok(None);
        }
        let (input, granted) = (self.format.write(cases), budget.moves());
        let run = |time| state.starter.run(&self.job, &input, time);
        let Some(run) = state.timings.run(&self.job, &input, budget, run)? else {
            if let [case] = cases
                && granted >= TOO_LONG.0
                && self.format.magnitude(case) <= TOO_LONG.1
            {
                state.too_long.push(self.lengths(case));
            }
            return Ok(None);
        };
        let Some(fault) = Fault::of(&run, &self.job) else { return Ok(Some(run.stdout)) };
        if cases.len() == 1 && state.first_crash.is_none() {
            state.first_crash = Some(self.describe(&input, &run, &fault));
        }
        Ok(None)
    }

    /// Each size of a case, or only the greatest.
    fn lengths(&self, case: &Case) -> Vec<Int> {
        if self.may_wrap {
            return vec![self.format.length(case) as Int];
        }
        let greatest = |size: &Field| size.values(case).iter().copied().max().unwrap_or(0);
        self.format.sizes().map(greatest).collect()
    }

    fn describe(&self, input: &str, run: &Run, fault: &Fault) -> String {
        let input = clip(&input.trim().replace('\n', " / "), 60);
        let how = match run.end {
            End::Signalled(libc::SIGILL | libc::SIGTRAP) => {
                "It overflowed, left an array, or did something else that is undefined."
            }
            _ => &fault.message,
        };
        let said = last_words(&run.stderr);
        format!("The brute force {} failed on \"{input}\". {how} {said}", self.name)
            .trim_end()
            .into()
    }

    /// Each case's answer, unless they cannot be told apart.
    fn split(&self, state: &mut State, output: &[u8], cases: usize) -> Option<Vec<Answer>> {
        if let Some(labels) = &self.labels {
            return Some(labels.answers(output)).filter(|answers| answers.len() == cases);
        }
        let output = lossless(output);
        let filled = output.lines().filter(|line| !line.trim().is_empty());
        let readings: [Vec<&str>; 2] = [output.lines().collect(), filled.collect()];
        for (count, lines) in state.lines.iter_mut().zip(&readings) {
            *count = match *count {
                Lines::Unknown if !lines.is_empty() => Lines::Always(lines.len()),
                Lines::Always(each) if each * cases == lines.len() => *count,
                _ => Lines::Varying,
            };
        }
        let answer = |text: &str| Answer::text(None, text.trim_end());
        if cases == 1 {
            return Some(vec![answer(&output)]);
        }
        state.lines.iter().zip(readings).find_map(|(count, lines)| {
            let Lines::Always(each) = *count else { return None };
            Some(lines.chunks(each).map(|own| answer(&own.join("\n"))).collect())
        })
    }

    fn can_split(&self, state: &State) -> bool {
        self.labels.is_some() || state.lines.iter().any(|it| matches!(it, Lines::Always(_)))
    }
}

impl Reference for BruteForce {
    fn evidence(&self) -> Evidence {
        Evidence::Brute
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    /// As many cases share a run as fit in an input. Where that fails, half as many do.
    fn answer(&self, cases: &[Case], budget: &mut Budget) -> Result<Answers> {
        let state = &mut *self.state.lock().expect("no run panicked");
        let mut answers = Answers::new();
        let mut most = cases.len();
        while answers.len() < cases.len() && most > 0 {
            let rest = &cases[answers.len()..];
            let mut room = self.format.room(if self.can_split(state) { most } else { 1 });
            let together = &rest[..rest.iter().take_while(|case| room.admit(case)).count()];
            let output = self.output(state, together, budget)?;
            match output.and_then(|output| self.split(state, &output, together.len())) {
                Some(found) => {
                    answers.extend(found.into_iter().map(|it| Some((Evidence::Brute, it))))
                }
                None => most = together.len() / 2,
            }
        }
        answers.resize(cases.len(), None);
        Ok(answers)
    }

    fn whole_output(&self, input: &str) -> Result<String> {
        let runner: &mut dyn Runner =
            &mut self.state.lock().expect("no run panicked").starter.runner;
        let run = output_file::run(runner, &self.job, input.as_bytes())?;
        match Fault::of(&run, &self.job) {
            Some(fault) => bail!("{}\n{}", self.describe(input, &run, &fault), tail(&run.stderr)),
            None => Ok(lossless(&run.stdout)),
        }
    }

    fn reason(&self, _case: &Case, _budget: &mut Budget) -> Result<Reason> {
        Ok(Reason::Idea(format!("The expected answer is that of the brute force {}.", self.name)))
    }

    fn note(&self) -> Option<String> {
        let crash = self.state.lock().expect("no run panicked").first_crash.clone();
        crash.map(|crash| format!("{crash} Such inputs count as beyond its reach."))
    }
}
