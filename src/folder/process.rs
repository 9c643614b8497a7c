//! A rules program that stays running, and takes requests line by line.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::budget::Budget;
use crate::clock::{Clock, Timer, Who};
use crate::run::{Job, Program, Server};
use crate::text::lossless;

/// How often a wait for a reply looks at the clock.
const POLL: Duration = Duration::from_millis(50);
/// A program that takes no input for this long is taken to have stopped reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(4);
/// Rules look at their clock only now and then, so they would overrun any less time than this.
const LEAST_TIME: Duration = Duration::from_millis(20);

/// How to start the program.
#[derive(Clone)]
pub struct Launch {
    /// The rules file, as messages name it.
    pub name: String,
    pub job: Job,
    pub clock: Clock,
    /// Keeps its build in the cache.
    pub _program: Arc<Program>,
}

/// Dropping it ends the program.
pub struct Process {
    stream: BufReader<UnixStream>,
    _server: Server,
}

pub enum Silence {
    TimedOut,
    Ended,
}

impl Launch {
    /// How long a request may take. With no time left there is none, and its budget is gone.
    pub fn time_for(&self, who: Who, budget: &mut Budget) -> Option<Duration> {
        let left = if budget.is_timed() { self.clock.account(who).left() } else { Duration::MAX };
        if left < LEAST_TIME {
            self.cut(who, budget);
            return None;
        }
        // One dear case must leave time for those after it.
        Some(LEAST_TIME.max(left / 2))
    }

    pub fn cut(&self, who: Who, budget: &mut Budget) {
        budget.expire();
        self.clock.cut(who);
    }

    pub fn spawn(&self) -> Result<Process> {
        let (_server, stream) =
            Server::start(&self.job).with_context(|| format!("cannot run {}", self.name))?;
        stream.set_read_timeout(Some(POLL))?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        Ok(Process { stream: BufReader::new(stream), _server })
    }
}

impl Process {
    /// A program that has ended shows it when its reply is read, after any last words.
    pub fn send(&self, line: &str) {
        let _ = self.stream.get_ref().write_all(format!("{line}\n").as_bytes());
    }

    /// The next line, trimmed. Reading ends when `bytes_left` runs out.
    pub fn line(&mut self, patience: Timer, bytes_left: &mut u64) -> Result<String, Silence> {
        let mut line = Vec::new();
        while !patience.is_over() {
            let before = line.len();
            let read = (&mut self.stream).take(*bytes_left).read_until(b'\n', &mut line);
            *bytes_left -= (line.len() - before) as u64;
            match read {
                Ok(_) if line.ends_with(b"\n") => return Ok(lossless(line.trim_ascii())),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                _ => return Err(Silence::Ended),
            }
        }
        Err(Silence::TimedOut)
    }
}
