//! Parallel runs whose result does not depend on how many run at once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use crate::check::{Trial, Verdict};
use crate::run::{End, Runner, Spawner};

/// Makes one input, on the worker that will run it. It may give none, to be skipped.
pub type Task<'a, I> = Box<dyn FnOnce(&mut dyn Runner) -> Result<Option<I>> + Send + 'a>;

pub struct Pool {
    runners: Vec<Box<dyn Runner>>,
    /// How many runs went over the time limit, but not when repeated.
    pub lone_time_outs: usize,
}

/// An input that was run, with its task's place in the order.
pub struct Attempted<I> {
    pub index: usize,
    pub input: I,
    pub trial: Trial,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    AtFirstFailure,
    AfterAll,
}

impl Pool {
    /// There must be at least one runner.
    pub fn new(runners: Vec<Box<dyn Runner>>) -> Self {
        Self { runners, lone_time_outs: 0 }
    }

    pub fn spawning(jobs: usize) -> Result<Self> {
        let runners = (0..jobs).map(|_| Ok(Box::new(Spawner::new()?) as Box<dyn Runner>));
        runners.collect::<Result<_>>().map(Self::new)
    }

    pub fn jobs(&self) -> usize {
        self.runners.len()
    }

    pub fn runner(&mut self) -> &mut dyn Runner {
        self.runners[0].as_mut()
    }

    /// One attempt, with nothing else running.
    pub fn run_one(
        &mut self,
        mut attempt: impl FnMut(&mut dyn Runner) -> Result<Trial>,
    ) -> Result<Trial> {
        let trial = attempt(self.runner())?;
        self.repeat_if_over_time(trial, attempt)
    }

    /// One time-out proves nothing, however few jobs there are. Other work slows a core down, and
    /// a virtual machine that stalls may charge the time to the program that was running.
    fn repeat_if_over_time(
        &mut self,
        trial: Trial,
        attempt: impl FnOnce(&mut dyn Runner) -> Result<Trial>,
    ) -> Result<Trial> {
        if trial.run.end != End::OverTime {
            return Ok(trial);
        }
        let again = attempt(self.runner())?;
        self.lone_time_outs += usize::from(again.verdict() != Verdict::TimeLimit);
        Ok(again)
    }

    /// Attempts the tasks' inputs, and gives the earliest that failed, a doubtful one last. An error
    /// counts only if no earlier input ends the run first.
    ///
    /// Workers take turns at `tasks`, so one generates while the others run. `record` sees each
    /// trial that stands.
    pub fn run<'a, I: Send>(
        &mut self,
        tasks: impl Iterator<Item = Result<Task<'a, I>>> + Send,
        attempt: impl Fn(&mut dyn Runner, &mut I) -> Result<Trial> + Sync,
        mut record: impl FnMut(&Attempted<I>) + Send,
        stop: Stop,
    ) -> Result<Option<Attempted<I>>> {
        let tasks = Mutex::new(tasks.fuse().enumerate());
        let mut earliest: Option<Attempted<I>> = None;
        let settle = Mutex::new(|attempted: Attempted<I>| {
            record(&attempted);
            let order = |it: &Attempted<I>| (it.trial.is_doubtful(), it.index);
            if attempted.trial.fault.is_some()
                && earliest.as_ref().is_none_or(|it| order(&attempted) < order(it))
            {
                earliest = Some(attempted);
            }
        });
        let settle = |attempted| settle.lock().expect("no worker panicked")(attempted);
        'rounds: loop {
            let held = self.round(&tasks, &attempt, &settle, stop);
            if held.is_empty() {
                break;
            }
            for attempted in held {
                let Attempted { index, mut input, trial } = attempted?;
                let trial =
                    self.repeat_if_over_time(trial, |runner| attempt(runner, &mut input))?;
                let is_last = stop == Stop::AtFirstFailure && trial.fault.is_some();
                settle(Attempted { index, input, trial });
                if is_last {
                    break 'rounds;
                }
            }
        }
        Ok(earliest)
    }

    /// Runs until the tasks end or a result needs the workers stopped. Gives those results in order.
    fn round<'a, I: Send>(
        &mut self,
        tasks: &Mutex<impl Iterator<Item = (usize, Result<Task<'a, I>>)> + Send>,
        attempt: &(impl Fn(&mut dyn Runner, &mut I) -> Result<Trial> + Sync),
        settle: &(impl Fn(Attempted<I>) + Sync),
        stop: Stop,
    ) -> Vec<Result<Attempted<I>>> {
        let is_paused = AtomicBool::new(false);
        let next_task = || {
            let mut tasks = tasks.lock().expect("no worker panicked");
            let next = if is_paused.load(Relaxed) { None } else { tasks.next() };
            // A source that has failed is not asked again.
            is_paused.fetch_or(matches!(next, Some((_, Err(_)))), Relaxed);
            next
        };
        let needs_a_pause = |trial: &Trial| match trial.verdict() {
            Verdict::Accepted => false,
            Verdict::TimeLimit => true,
            _ => stop == Stop::AtFirstFailure,
        };
        let work = |runner: &mut dyn Runner| {
            while let Some((index, task)) = next_task() {
                let attempted = task.and_then(|task| {
                    let Some(mut input) = task(runner)? else { return Ok(None) };
                    Ok(Some(Attempted { index, trial: attempt(runner, &mut input)?, input }))
                });
                match attempted.transpose() {
                    None => {}
                    Some(Ok(attempted)) if !needs_a_pause(&attempted.trial) => settle(attempted),
                    Some(held) => {
                        is_paused.store(true, Relaxed);
                        return Some((index, held));
                    }
                }
            }
            None
        };
        let mut held: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = self
                .runners
                .iter_mut()
                .map(|runner| scope.spawn(|| work(runner.as_mut())))
                .collect();
            workers
                .into_iter()
                .filter_map(|worker| worker.join().expect("no worker panicked"))
                .collect()
        });
        held.sort_by_key(|(index, _)| *index);
        held.into_iter().map(|(_, held)| held).collect()
    }
}
