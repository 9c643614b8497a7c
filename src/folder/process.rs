//! A rules program that stays running, and takes requests line by line.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::run::Program;
use crate::run::cleanup::Guard;
use crate::run::inherited::plain_environment;
use crate::text::lossless;

/// How often a wait for a reply looks at the clock.
const POLL: Duration = Duration::from_millis(50);
/// A program that takes no input for this long is taken to have stopped reading.
const WRITE_TIMEOUT: Duration = Duration::from_secs(4);

/// How to start the program.
#[derive(Clone)]
pub struct Launch {
    /// The rules file, as messages name it.
    pub name: String,
    pub command: Vec<OsString>,
    pub folder: PathBuf,
    /// Keeps its build in the cache.
    pub _program: Arc<Program>,
}

/// Dropping it ends the program.
pub struct Process {
    stream: BufReader<UnixStream>,
    _guard: Guard,
}

pub enum Silence {
    TimedOut,
    Ended,
}

impl Launch {
    pub fn spawn(&self) -> Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(POLL))?;
        ours.set_write_timeout(Some(WRITE_TIMEOUT))?;
        let mut command = Command::new(&self.command[0]);
        plain_environment(&mut command).args(&self.command[1..]).current_dir(&self.folder);
        command.stdin(OwnedFd::from(theirs.try_clone()?)).stdout(OwnedFd::from(theirs));
        let ((), _guard) = Guard::new(|| {
            let mut keeper = keeper().context("cannot start /bin/sh")?;
            let group = Pid::from_child(&keeper);
            let child = command.process_group(keeper.id() as i32).spawn();
            let mut child = child.with_context(|| format!("cannot run {}", self.name))?;
            let stop = move || {
                let _ = kill_process_group(group, Signal::KILL);
                let _ = (child.wait(), keeper.wait());
            };
            Ok(((), stop))
        })?;
        Ok(Process { stream: BufReader::new(ours), _guard })
    }
}

/// Leads a new group of processes, and kills it when its input closes. That happens however the
/// judge ends, even by SIGKILL, and whatever the rules are busy with.
fn keeper() -> std::io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", "read -r line; kill -s KILL 0"])
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
}

impl Process {
    /// A program that has ended shows it when its reply is read, after any last words.
    pub fn send(&self, line: &str) {
        let _ = self.stream.get_ref().write_all(format!("{line}\n").as_bytes());
    }

    /// The next line, trimmed. Reading ends when `bytes_left` runs out.
    pub fn line(&mut self, deadline: Instant, bytes_left: &mut u64) -> Result<String, Silence> {
        let mut line = Vec::new();
        while Instant::now() < deadline {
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
