//! Working out the first inputs and their answers while the solution is being built.
//!
//! They are the inputs that would have come first anyway, so a seed gives the same run.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::Result;

use super::source::{Source, Stage};

/// How many inputs of a stage are made ahead. Each may be as large as the contest allows.
const MOST_INPUTS: usize = 16;

pub struct HeadStart<'a> {
    pub source: &'a dyn Source,
    stages: VecDeque<Result<Option<Stage<'a>>>>,
}

impl<'a> HeadStart<'a> {
    pub fn none(source: &'a dyn Source) -> Self {
        Self { source, stages: VecDeque::new() }
    }

    /// Works ahead for as long as `build` takes on another thread, and gives its result too.
    pub fn during<T: Send>(source: &'a dyn Source, build: impl FnOnce() -> T + Send) -> (Self, T) {
        let mut head_start = Self::none(source);
        let built = std::thread::scope(|scope| {
            let building = scope.spawn(build);
            for index in 0..source.early_stages() {
                if building.is_finished() || !head_start.add(index, || building.is_finished()) {
                    break;
                }
            }
            let idle_from = Instant::now();
            let built = building.join().expect("no build panicked");
            source.discount(idle_from.elapsed());
            built
        });
        (head_start, built)
    }

    /// Says whether the stage was made to its end.
    fn add(&mut self, index: usize, is_built: impl Fn() -> bool) -> bool {
        let started = Instant::now();
        let mut is_whole = false;
        let work_ahead = |stage: Stage<'a>| {
            let mut rest = stage.tasks.fuse();
            let mut made = Vec::new();
            while made.len() < MOST_INPUTS && made.last().is_none_or(Result::is_ok) && !is_built() {
                let Some(task) = rest.next() else {
                    is_whole = true;
                    break;
                };
                made.push(task);
            }
            let tasks = Box::new(made.into_iter().chain(rest));
            Stage { tasks, worked_ahead: started.elapsed(), ..stage }
        };
        self.stages.push_back(self.source.stage(index).map(|stage| stage.map(work_ahead)));
        is_whole
    }

    /// The stages are to be asked for in order.
    pub fn stage(&mut self, index: usize) -> Result<Option<Stage<'a>>> {
        self.stages.pop_front().unwrap_or_else(|| self.source.stage(index))
    }
}
