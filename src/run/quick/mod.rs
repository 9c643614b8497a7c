//! Quick runs: short cuts past the cost of starting a program.
//!
//! A quick run counts only if it ends well and far within its limits, and its caller trusts only
//! an output that is right. Anything else is left to a plain run, so no verdict rests on a short cut.

mod shortcut;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::build::{Program, Route};
use super::exec::{End, Job, Limits, Run, Runner, are_visible, output_file};
use shortcut::Shortcut;

/// A quick run gets these parts of the limits, which leaves room for the start-up that it skips.
const TIME_DIVISOR: u32 = 4;
const MEMORY_DIVISOR: u64 = 2;
/// A longer run would gain nothing.
const LONGEST: Duration = Duration::from_millis(500);
const MARGIN: Duration = Duration::from_millis(100);
/// Quick runs end once this many have been in vain, and one more for each so many that counted.
const MISSES: usize = 2;
const HITS_A_MISS: usize = 50;
/// Inputs that differ by fewer bytes are taken to be equally long.
const SAME_LENGTH: usize = 1024;
/// A link takes longer than this many plain runs, and most failures show sooner.
const RUNS_BEFORE_A_LINK: usize = 32;

/// The default has no route, and leaves every run to be a plain one.
#[derive(Default)]
pub struct QuickRuns {
    route: Option<(Route, Job)>,
    shortcut: OnceLock<Option<Shortcut>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// One for each worker that has made a quick run and is not making one now.
    idle: Vec<Box<dyn Runner>>,
    asked: usize,
    longest_input: Option<usize>,
    hits: usize,
    misses: usize,
    is_given_up: bool,
}

impl QuickRuns {
    /// `job` is the program's plain one.
    pub fn new(program: &Program, job: &Job) -> Self {
        let Some(route) = program.route.clone().filter(|_| are_visible()) else {
            return Self::default();
        };
        let job = match &route {
            Route::Command(command) => program.job_by(command, job),
            _ => job.clone(),
        };
        Self { route: Some((route, Job { limits: strict(job.limits), ..job })), ..Self::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no run panicked")
    }

    /// Nothing if the input needs a plain run.
    pub fn run(&self, input: &[u8]) -> Option<Run> {
        let shortcut = self.shortcut_for(input)?;
        self.try_run(shortcut, &shortcut.job, input, false)
    }

    /// The same for a program that is not on trial, so that it may run out of this time.
    pub fn run_within(&self, input: &[u8], time: Duration) -> Option<Run> {
        let shortcut = self.shortcut_for(input)?;
        let limits = Limits { time, margin: Duration::ZERO, ..shortcut.job.limits };
        self.try_run(shortcut, &Job { limits, ..shortcut.job.clone() }, input, true)
    }

    /// The same for a generator, which gets arguments in place of an input.
    pub fn generate(&self, arguments: &[OsString]) -> Option<Run> {
        let shortcut = self.shortcut_for(b"")?;
        let mut job = shortcut.job.clone();
        job.command.extend_from_slice(arguments);
        self.try_run(shortcut, &job, b"", false)
    }

    /// Whether a quick run would cost no build first.
    pub fn is_ready(&self) -> bool {
        self.shortcut.get().is_some()
    }

    /// For a program whose quick run has differed from its plain one.
    pub fn give_up(&self) {
        let mut state = self.state();
        state.is_given_up = true;
        state.idle.clear();
    }

    fn try_run(
        &self,
        shortcut: &Shortcut,
        job: &Job,
        input: &[u8],
        may_time_out: bool,
    ) -> Option<Run> {
        let idle = self.state().idle.pop();
        let ran = idle
            .map_or_else(|| shortcut.runner(job), Ok)
            .and_then(|mut runner| Ok((output_file::run(runner.as_mut(), job, input)?, runner)));
        let mut state = self.state();
        match ran {
            // An output can be lost in a hasty exit, and would then agree with any other lost one.
            Ok((run, runner)) if run.end == End::Exited(0) && !run.stdout.is_empty() => {
                state.hits += 1;
                state.idle.push(runner);
                Some(Run { is_quick: true, ..run })
            }
            Ok((run, _))
                if may_time_out && matches!(run.end, End::OverTime | End::OverWallTime) =>
            {
                Some(run)
            }
            ran => {
                state.misses += 1;
                state.is_given_up |=
                    ran.is_err() || state.misses >= MISSES + state.hits / HITS_A_MISS;
                None
            }
        }
    }

    /// The longest input so far gets a plain run, so that its time and memory are the real ones.
    fn shortcut_for(&self, input: &[u8]) -> Option<&Shortcut> {
        let (route, job) = self.route.as_ref()?;
        let is_native = matches!(route, Route::Native { .. });
        let (is_longest, is_due) = {
            let mut state = self.state();
            if state.is_given_up {
                return None;
            }
            state.asked += 1;
            let is_longest =
                state.longest_input.is_none_or(|most| input.len() > most + SAME_LENGTH);
            if is_longest {
                state.longest_input = Some(input.len());
            }
            (is_longest, state.asked == if is_native { RUNS_BEFORE_A_LINK } else { 1 })
        };
        // The other workers go on with plain runs while this one builds.
        if is_due {
            self.shortcut.get_or_init(|| Shortcut::new(route, job.clone()).ok());
        }
        self.shortcut.get()?.as_ref().filter(|_| !is_longest)
    }
}

fn strict(limits: Limits) -> Limits {
    Limits {
        time: LONGEST.min(limits.time / TIME_DIVISOR),
        margin: MARGIN,
        memory: limits.memory / MEMORY_DIVISOR,
        ..limits
    }
}
