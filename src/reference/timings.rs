//! What a program took on each input, as it was first measured.
//!
//! Its time decides what is tried next, and is never the same twice. So a run that is to repeat
//! goes by the first measurement, which the compile cache keeps.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget::{Budget, RUN, Work};
use crate::check::{Fault, Verdict};
use crate::clock::{Clock, Who};
use crate::run::{Job, Program, Run};

/// A machine that stalls may cost a run this long. So a shorter time-out is kept only if it repeats.
const STALL: Duration = Duration::from_millis(80);
/// A longer record is begun afresh.
const MOST_ENTRIES: usize = 200_000;

pub struct Timings {
    who: Who,
    clock: Clock,
    program: Program,
    record: Option<FirstTimes>,
}

#[derive(Default)]
pub struct FirstTimes {
    /// By a hash of the input and its grant. Nothing for a run that did not finish.
    costs: FxHashMap<u64, Option<Work>>,
    /// Without it, only this run goes by them.
    file: Option<File>,
}

impl Timings {
    pub fn new(who: Who, clock: Clock, program: Program) -> Self {
        Self { who, clock, program, record: None }
    }

    /// Whether the deadline has come, which takes the budget.
    pub fn is_late(&self, budget: &mut Budget) -> bool {
        let is_late = budget.is_timed() && self.clock.stops(self.who);
        if is_late {
            budget.expire();
        }
        is_late
    }

    /// Has `run` give the program as much time as the budget has moves, and charges what it took.
    /// Gives nothing if it does not finish.
    pub fn run(
        &mut self,
        job: &Job,
        input: &str,
        budget: &mut Budget,
        mut run: impl FnMut(Duration) -> Result<Run>,
    ) -> Result<Option<Run>> {
        let key = FxBuildHasher.hash_one((input, budget.moves()));
        let record = (self.clock.is_lifted())
            .then(|| self.record.get_or_insert_with(|| FirstTimes::of(&self.program)));
        let known = record.as_ref().and_then(|record| record.costs.get(&key).copied());
        let granted = Duration::from_micros(budget.moves()).min(job.limits.time);
        let mut attempt = |time| -> Result<Option<Run>> {
            let run = self.clock.time(self.who, || run(time))?;
            Ok(Fault::of(&run, job)
                .is_none_or(|it| it.verdict != Verdict::TimeLimit)
                .then_some(run))
        };
        let finished = match known {
            Some(None) => None,
            Some(Some(_)) => attempt(job.limits.time)?,
            None => match attempt(granted)? {
                None if record.is_some() && granted < STALL => attempt(granted)?,
                finished => finished,
            },
        };
        let measured = finished.as_ref().map(|run| RUN + run.usage.own_time().as_micros() as Work);
        if let (Some(record), None) = (record, known) {
            record.add(key, measured);
        }
        budget.spend(known.unwrap_or(measured).unwrap_or(granted.as_micros() as Work));
        Ok(finished)
    }
}

impl FirstTimes {
    pub fn of(program: &Program) -> Self {
        let Ok(path) = program.file_in_cache() else { return Self::default() };
        let text = fs::read_to_string(&path).unwrap_or_default();
        // Where two judges have measured one input, the first counts.
        let entries = text.lines().rev().filter_map(|line| serde_json::from_str(line).ok());
        let costs: FxHashMap<_, _> = entries.collect::<Vec<(u64, _)>>().into_iter().collect();
        match costs.len() < MOST_ENTRIES {
            true => Self { costs, file: File::options().create(true).append(true).open(path).ok() },
            false => Self { file: File::create(path).ok(), ..Self::default() },
        }
    }

    /// What was measured for this key the first time.
    pub fn first(&mut self, key: u64, measured: Work) -> Work {
        self.costs.get(&key).copied().flatten().unwrap_or_else(|| {
            self.add(key, Some(measured));
            measured
        })
    }

    fn add(&mut self, key: u64, cost: Option<Work>) {
        self.costs.insert(key, cost);
        if let Some(file) = &mut self.file {
            // A full disk costs only the repeat.
            let _ = file.write_all(format!("{}\n", serde_json::json!([key, cost])).as_bytes());
        }
    }
}
