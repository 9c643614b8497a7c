//! The runner that starts each program afresh. It hands the job to a [`warden`].

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::helper::Helper;
use super::{Job, Run, Runner, warden};
use crate::run::cleanup::Scratch;

/// Runs one program at a time, in a scratch folder of its own.
pub struct Spawner(Helper);

impl Spawner {
    pub fn new() -> Result<Self> {
        Self::inside(Scratch::new()?)
    }

    pub fn inside(folder: Scratch) -> Result<Self> {
        Helper::start(&[warden::ARGUMENT.as_ref()], folder).map(Self)
    }

    /// Sends the job to the warden, and waits until it has ended.
    fn ask_warden(&mut self, job: &Job) -> Result<warden::Outcome> {
        let request = serde_json::to_string(job)? + "\n";
        let mut socket = &self.0.socket;
        socket
            .write_all(request.as_bytes())
            .map_err(|_| anyhow!("the judge's helper process is gone"))?;
        warden::read_reply(socket)
    }
}

impl Runner for Spawner {
    fn run(&mut self, job: &Job, input: &[u8]) -> Result<Run> {
        self.0.set_input(input)?;
        let warden::Outcome { end, usage, stderr, remark } = self.ask_warden(job)?;
        let (stdout, _) = self.0.output(job.limits.output)?;
        Ok(Run { usage, stdout, stderr, remark, ..Run::ending(end) })
    }

    fn folder(&self) -> &Path {
        &self.0.scratch.path
    }
}
