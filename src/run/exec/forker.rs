//! The runner that forks each run from a server: the program itself, stopped before its first line.
//!
//! The server takes its standard error for a socket to the judge. It writes three native 64-bit
//! numbers: zeroes once it is ready, and after each run its wait status, its microseconds on a core
//! and its `ru_maxrss`. The next child is forked while the judge is busy with those. It reads a
//! request of 32 bytes: a flag for an orderly exit, then any new last argument, padded with zeroes.

use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::children::{MAXRSS_UNIT, end_of};
use super::helper::Helper;
use super::{End, Job, Run, Runner, Usage, keeper};
use crate::run::cleanup::Scratch;

const REQUEST_BYTES: usize = 32;
/// Imports may take a while, on a busy machine.
const START_UP: Duration = Duration::from_secs(5);

pub struct Forker {
    helper: Helper,
    /// Whether the last word of each job's command is an argument that changes from run to run.
    takes_argument: bool,
}

impl Forker {
    /// `server` also has the limits of all its runs. A program that takes an argument is a
    /// generator, whose output nothing checks, so it is given an orderly exit.
    pub fn start(server: &Job, takes_argument: bool) -> Result<Self> {
        let job = serde_json::to_string(server)?;
        let helper = Helper::start(&[keeper::ARGUMENT.as_ref(), job.as_ref()], Scratch::new()?)?;
        let forker = Self { helper, takes_argument };
        forker.helper.socket.set_read_timeout(Some(START_UP))?;
        ensure!(forker.reply()? == [0; 3], "the program did not start as a server");
        forker.helper.socket.set_read_timeout(Some(server.limits.time + server.limits.margin))?;
        Ok(forker)
    }

    fn request(&self, job: &Job) -> Result<[u8; REQUEST_BYTES]> {
        let mut request = [0; REQUEST_BYTES];
        if let Some(argument) = job.command.last().filter(|_| self.takes_argument) {
            let room = request[1..REQUEST_BYTES - 1].get_mut(..argument.len());
            room.context("the argument is too long")?.copy_from_slice(argument.as_encoded_bytes());
            request[0] = 1;
        }
        Ok(request)
    }

    fn reply(&self) -> std::io::Result<[u64; 3]> {
        let mut reply = [[0; 8]; 3];
        (&self.helper.socket).read_exact(reply.as_flattened_mut())?;
        Ok(reply.map(u64::from_ne_bytes))
    }
}

/// After an error or a run that broke a limit, it must not be used again.
impl Runner for Forker {
    fn run(&mut self, job: &Job, input: &[u8]) -> Result<Run> {
        self.helper.set_input(input)?;
        (&self.helper.socket).write_all(&self.request(job)?)?;
        let [status, microseconds, memory] = match self.reply() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                return Ok(Run::ending(End::OverWallTime));
            }
            reply => reply?,
        };
        let time = Duration::from_micros(microseconds);
        let usage = Usage { time, memory: memory * MAXRSS_UNIT, ..Usage::default() };
        let (stdout, is_within_limit) = self.helper.output(job.limits.output)?;
        let end = if is_within_limit { end_of(status as i32) } else { End::OverOutput };
        let end = job.limits.broken_by(usage).unwrap_or(end);
        Ok(Run { usage, stdout, ..Run::ending(end) })
    }

    fn folder(&self) -> &Path {
        &self.helper.scratch.path
    }
}
