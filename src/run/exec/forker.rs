//! The runner that forks each run from a server: the program itself, stopped before its first line.
//!
//! The server takes its standard error for a socket to the judge. It writes three native 64-bit
//! numbers: zeroes once it is ready, and after each run its wait status, its microseconds on a core
//! and its `ru_maxrss`. The next child is forked while the judge is busy with those. It reads a
//! request of 32 bytes: a flag for an orderly exit, the place of an argument to replace (counted
//! from the end, or 0 for none), and its new text, padded with zeroes.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::children::{MAXRSS_UNIT, end_of};
use super::helper::{Helper, send};
use super::{End, Job, Run, Runner, Usage, keeper};
use crate::run::cleanup::Scratch;

const REQUEST_BYTES: usize = 32;
/// Imports may take a while, on a busy machine.
const START_UP: Duration = Duration::from_secs(5);

pub struct Forker {
    helper: Helper,
    command: Vec<OsString>,
    is_generator: bool,
    patience: Duration,
}

impl Forker {
    /// Its jobs may differ from `server` in their time, and in one argument. Nothing checks the
    /// output of a generator, so that is given an orderly exit.
    pub fn start(server: &Job, is_generator: bool) -> Result<Self> {
        let helper = Helper::start(keeper::ARGUMENT, Scratch::new()?)?;
        send(&helper.socket, Some(server))?;
        let command = server.command.clone();
        let mut forker = Self { helper, command, is_generator, patience: Duration::ZERO };
        ensure!(forker.reply(START_UP)? == [0; 3], "the program did not start as a server");
        Ok(forker)
    }

    fn request(&self, job: &Job) -> Result<[u8; REQUEST_BYTES]> {
        let mut request = [0; REQUEST_BYTES];
        request[0] = self.is_generator.into();
        let words = job.command.iter().rev().zip(self.command.iter().rev()).zip(1_usize..);
        for ((word, _), place) in words.filter(|((word, own), _)| word != own) {
            ensure!(request[1] == 0, "only one argument can change");
            request[1] = place.try_into()?;
            let room = request[2..REQUEST_BYTES - 1].get_mut(..word.len());
            room.context("the argument is too long")?.copy_from_slice(word.as_encoded_bytes());
        }
        Ok(request)
    }

    fn reply(&mut self, patience: Duration) -> std::io::Result<[u64; 3]> {
        if std::mem::replace(&mut self.patience, patience) != patience {
            self.helper.socket.set_read_timeout(Some(patience))?;
        }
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
        let [status, microseconds, memory] = match self.reply(job.limits.time + job.limits.margin) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                return Ok(Run { was_killed: true, ..Run::ending(End::OverWallTime) });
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
