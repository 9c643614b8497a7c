//! A second solution as a reference: an editorial's, a friend's, or a slower one.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Answer, Answers, Evidence, Kind, Reason, Reference};
use crate::budget::{Budget, Timesheet};
use crate::check::{Fault, Verdict};
use crate::format::{Case, Format, Int};
use crate::run::{Job, Limits, NamedFiles, Program, Runner, output_file};
use crate::text::{clip, lossless};

/// Less time than this would go in starting a process.
const LEAST_TIME: Duration = Duration::from_millis(30);

pub struct SecondSolution {
    name: String,
    format: Arc<Format>,
    job: Job,
    state: Mutex<State>,
    timesheet: Timesheet,
    _program: Program,
}

struct State {
    runner: Box<dyn Runner>,
    /// It is not run on an input that is as large in every way as one of these, with no more time.
    timed_out: Vec<(Load, Duration)>,
    first_crash: Option<String>,
}

/// How large an input is.
#[derive(Clone, Copy)]
struct Load {
    length: usize,
    magnitude: Int,
    cases: usize,
}

impl SecondSolution {
    pub fn new(
        name: String,
        program: Program,
        format: Arc<Format>,
        files: NamedFiles,
        runner: Box<dyn Runner>,
        timesheet: Timesheet,
    ) -> Self {
        let mut job = Job { files, ..program.job(Limits::GENEROUS) };
        output_file::offer(&mut job);
        let state = State { runner, timed_out: Vec::new(), first_crash: None };
        Self { name, format, job, state: Mutex::new(state), timesheet, _program: program }
    }

    fn load(&self, cases: &[Case]) -> Load {
        Load {
            length: cases.iter().map(|case| self.format.length(case)).max().unwrap_or(0),
            magnitude: cases.iter().map(|case| self.format.magnitude(case)).max().unwrap_or(0),
            cases: cases.len(),
        }
    }

    /// Nothing if it does not finish.
    fn output(&self, cases: &[Case], budget: &mut Budget) -> Result<Option<String>> {
        let mut state = self.state.lock().expect("no run panicked");
        let time = budget.time().min(self.job.limits.time);
        let load = self.load(cases);
        let is_hopeless = |&(lighter, given): &(Load, Duration)| {
            load.length >= lighter.length
                && load.magnitude >= lighter.magnitude
                && load.cases >= lighter.cases
                && time <= given
        };
        if time < LEAST_TIME || state.timed_out.iter().any(is_hopeless) {
            return Ok(None);
        }
        let job = Job { limits: Limits { time, ..self.job.limits }, ..self.job.clone() };
        let input = self.format.write(cases);
        let started = Instant::now();
        let run = output_file::run(state.runner.as_mut(), &job, input.as_bytes())?;
        budget.spend_time(started.elapsed());
        self.timesheet.charge("the second solution", started.elapsed());
        match Fault::of(&run, &job) {
            None => return Ok(Some(lossless(run.stdout.trim_ascii_end()))),
            Some(fault) if fault.verdict == Verdict::TimeLimit => {
                state.timed_out.push((load, time))
            }
            Some(fault) => {
                state.first_crash.get_or_insert_with(|| {
                    let input = clip(&input.trim().replace('\n', " / "), 60);
                    format!("The second solution failed on \"{input}\". {}", fault.message)
                });
            }
        }
        Ok(None)
    }
}

impl Reference for SecondSolution {
    fn evidence(&self) -> Evidence {
        Evidence::Reference
    }

    fn kind(&self) -> Kind {
        Kind::Program
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn answer(&self, cases: &[Case], budget: &mut Budget) -> Result<Answers> {
        let mut answers = Answers::from_elem(None, cases.len());
        if let Some(output) = self.output(cases, budget)? {
            answers.fill(Some((Evidence::Reference, Answer::Joined)));
            answers[0] = Some((Evidence::Reference, Answer::text(None, output)));
        }
        Ok(answers)
    }

    fn reason(&self, _case: &Case, _budget: &mut Budget) -> Result<Reason> {
        Ok(Reason::Idea(format!("That is {}.", self.name)))
    }

    fn note(&self) -> Option<String> {
        self.state.lock().expect("no run panicked").first_crash.clone()
    }
}
