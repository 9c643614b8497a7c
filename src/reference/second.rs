//! A second solution as a reference: an editorial's, a friend's, or a slower one.

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::{Answer, Answers, Evidence, Kind, Reason, Reference, Starter, Timings};
use crate::budget::{Budget, Work};
use crate::check::Fault;
use crate::clock::{Clock, Who};
use crate::format::{Case, Format, Int};
use crate::run::{Job, Limits, NamedFiles, Program, QuickRuns, output_file};
use crate::text::{clip, last_words, lossless};

/// Less than this would go in starting a process.
const LEAST_GRANT: Work = 30_000;

pub struct SecondSolution {
    name: String,
    format: Arc<Format>,
    job: Job,
    state: Mutex<State>,
}

struct State {
    starter: Starter,
    timings: Timings,
    /// It is not run on an input that is as large in every way as one of these, with no more time.
    timed_out: Vec<(Load, Work)>,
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
    /// One that `is_alone` is asked about all the small cases too, which takes quick runs.
    pub fn new(
        name: String,
        program: Program,
        format: Arc<Format>,
        files: NamedFiles,
        clock: Clock,
        is_alone: bool,
    ) -> Result<Self> {
        let mut job = Job { files, ..program.job(Limits::GENEROUS) };
        output_file::offer(&mut job);
        let quick = if is_alone { QuickRuns::new(&program, &job) } else { QuickRuns::default() };
        let starter = Starter::new(quick)?;
        let timings = Timings::new(Who::SecondSolution, clock, program);
        let state = State { starter, timings, timed_out: Vec::new(), first_crash: None };
        Ok(Self { name, format, job, state: Mutex::new(state) })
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
        let State { starter, timings, timed_out, first_crash } =
            &mut *self.state.lock().expect("no run panicked");
        let granted = budget.moves();
        let load = self.load(cases);
        let is_hopeless = |&(lighter, given): &(Load, Work)| {
            load.length >= lighter.length
                && load.magnitude >= lighter.magnitude
                && load.cases >= lighter.cases
                && granted <= given
        };
        if granted < LEAST_GRANT || timed_out.iter().any(is_hopeless) || timings.is_late(budget) {
            return Ok(None);
        }
        let input = self.format.write(cases);
        let run = |time| starter.run(&self.job, &input, time);
        let Some(run) = timings.run(&self.job, &input, budget, run)? else {
            timed_out.push((load, granted));
            return Ok(None);
        };
        let Some(fault) = Fault::of(&run, &self.job) else {
            return Ok(Some(lossless(run.stdout.trim_ascii_end())));
        };
        first_crash.get_or_insert_with(|| {
            let input = clip(&input.trim().replace('\n', " / "), 60);
            let (how, said) = (&fault.message, last_words(&run.stderr));
            format!("The second solution failed on \"{input}\". {how} {said}").trim_end().into()
        });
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
