//! The runner that starts each program afresh. It hands the job to a [`warden`].

use std::path::Path;

use anyhow::Result;

use super::helper::{Helper, send};
use super::{Job, Run, Runner, warden};
use crate::run::cleanup::Scratch;

/// Runs one program at a time, in a scratch folder of its own.
pub struct Spawner {
    helper: Helper,
    last_job: Option<Job>,
}

impl Spawner {
    pub fn new() -> Result<Self> {
        Self::inside(Scratch::new()?)
    }

    pub fn inside(folder: Scratch) -> Result<Self> {
        Ok(Self { helper: Helper::start(warden::ARGUMENT, folder)?, last_job: None })
    }
}

impl Runner for Spawner {
    fn run(&mut self, job: &Job, input: &[u8]) -> Result<Run> {
        self.helper.set_input(input)?;
        let is_new = self.last_job.as_ref() != Some(job);
        send(&self.helper.socket, is_new.then_some(job))?;
        if is_new {
            self.last_job = Some(job.clone());
        }
        let outcome = warden::read_reply(&self.helper.socket)?;
        Ok(outcome.into_run(self.helper.output(job.limits.output)?.0))
    }

    fn folder(&self) -> &Path {
        &self.helper.scratch.path
    }
}
