//! Runs of a program that gives answers: quick ones where it can, and with its start-up for free.

use std::time::Duration;

use anyhow::Result;

use crate::run::{End, Job, Limits, QuickRuns, Run, Spawner, output_file};

/// The clock that stops a run is coarse, so each gets this much more than its budget.
const MARGIN: Duration = Duration::from_millis(25);
/// What a runtime may take to start, until that has been measured.
const FIRST_START_UP: Duration = Duration::from_secs(2);

pub struct Starter {
    pub runner: Spawner,
    quick: QuickRuns,
    /// The shortest plain run so far, and the shortest quick one.
    start_ups: [Option<Duration>; 2],
}

impl Starter {
    pub fn new(quick: QuickRuns) -> Result<Self> {
        Ok(Self { runner: Spawner::new()?, quick, start_ups: [None; 2] })
    }

    /// Starting up comes on top of `time`.
    pub fn run(&mut self, job: &Job, input: &str, time: Duration) -> Result<Run> {
        let limit = |start_up: Option<Duration>| {
            (time + MARGIN + start_up.map_or(FIRST_START_UP, |it| 2 * it)).min(job.limits.time)
        };
        let [plain, quick] = self.start_ups;
        let run = match self.quick.run_within(input.as_bytes(), limit(quick.or(plain))) {
            Some(run) => run,
            None => {
                let job =
                    Job { limits: Limits { time: limit(plain), ..job.limits }, ..job.clone() };
                output_file::run(&mut self.runner, &job, input.as_bytes())?
            }
        };
        if run.end == End::Exited(0) {
            let start_up = &mut self.start_ups[usize::from(run.is_quick)];
            *start_up = Some(start_up.unwrap_or(Duration::MAX).min(run.usage.time));
        }
        Ok(run)
    }
}
