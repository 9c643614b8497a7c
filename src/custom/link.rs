//! The line protocol to a program that knows a game's moves. docs/own-game.md describes it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::run::cleanup::Guard;
use crate::text::{clip, lossless};

/// Silence this long on a small position is a hang. On a large one it means too many moves.
const HANG: Duration = Duration::from_secs(4);
const TOO_SLOW: Duration = Duration::from_millis(700);
const MAX_REPLY_BYTES: u64 = 64 << 20;

pub struct Link {
    name: String,
    command: Vec<OsString>,
    folder: PathBuf,
    process: Option<Process>,
    /// How long the program's first reply took, which a fresh process is allowed on top.
    start_up: Option<Duration>,
}

struct Process {
    stream: BufReader<UnixStream>,
    pid: Pid,
    _guard: Guard,
}

enum Silence {
    TimedOut,
    Ended,
}

impl Link {
    pub fn new(name: String, command: Vec<OsString>, folder: PathBuf) -> Self {
        Self { name, command, folder, process: None, start_up: None }
    }

    /// Each line of the reply, through `parse`; nothing if the position is too large to answer.
    pub fn ask<T>(
        &mut self,
        verb: &str,
        subject: &str,
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<Vec<T>>> {
        let (asked, is_first) = (Instant::now(), self.start_up.is_none());
        let grace = if self.process.is_some() {
            Duration::ZERO
        } else {
            self.start_up.unwrap_or(HANG - TOO_SLOW)
        };
        self.start_up.get_or_insert_default();
        // It goes back only after a whole reply, so that a broken exchange starts afresh.
        let mut process = self.process.take().map_or_else(|| self.spawn(), Ok)?;
        let (name, is_small) = (&self.name, is_small(subject));
        let about = || {
            format!(
                "{} \"{}\"",
                if verb == "start" { "the case" } else { "the position" },
                clip(visible(subject), 80)
            )
        };
        let deadline = asked + if is_small { HANG } else { TOO_SLOW + grace };
        // A program that has ended shows it when its reply is read, after any last words.
        let _ = process.stream.get_ref().write_all(format!("{verb} {subject}\n").as_bytes());
        let (mut parsed, mut allowance) = (Vec::new(), MAX_REPLY_BYTES);
        loop {
            let line = match process.line(deadline, &mut allowance) {
                Ok(line) => line,
                Err(_) if allowance == 0 => return Ok(None),
                Err(Silence::TimedOut) if !is_small => return Ok(None),
                Err(Silence::TimedOut) => bail!(
                    "{name} hangs on {}: after {} s, {}",
                    about(),
                    HANG.as_secs(),
                    process.whereabouts()
                ),
                Err(Silence::Ended) => bail!("{name} ended without a reply on {}", about()),
            };
            match line.as_str() {
                "" => {}
                "end" | "full" => {
                    self.process = Some(process);
 self.start_up = self.start_up.max(is_first.then(|| asked.elapsed()));
                    return Ok(Some(parsed).filter(|_| line == "end"));
                }
                _ if line.starts_with("error ") => bail!("in {name}, on {}: {}", about(), clip(&line[6..], 400)),
                _ => parsed.push(parse(&line).with_context(|| {
                    format!("{name} printed \"{}\" on {}, which is no reply to `{verb}`; send debug text to standard error", clip(&line, 80), about())
                })?),
            }
        }
    }

    fn spawn(&self) -> Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(Duration::from_millis(100)))?;
        ours.set_write_timeout(Some(HANG))?;
        let mut command = Command::new(&self.command[0]);
        // Sets and dictionaries of strings then keep one order from run to run.
        command
            .args(&self.command[1..])
            .current_dir(&self.folder)
            .env("PYTHONHASHSEED", "0")
            .process_group(0);
        command.stdin(OwnedFd::from(theirs.try_clone()?)).stdout(OwnedFd::from(theirs));
        let (pid, _guard) = Guard::new(|| {
            let mut child = command.spawn().with_context(|| format!("cannot run {}", self.name))?;
            let pid = Pid::from_child(&child);
            Ok((pid, move || drop((kill_process_group(pid, Signal::KILL), child.wait()))))
        })?;
        Ok(Process { stream: BufReader::new(ours), pid, _guard })
    }
}

impl Process {
    fn line(&mut self, deadline: Instant, allowance: &mut u64) -> Result<String, Silence> {
        let mut line = Vec::new();
        while Instant::now() < deadline {
            let before = line.len();
            let read = (&mut self.stream).take(*allowance).read_until(b'\n', &mut line);
            *allowance -= (line.len() - before) as u64;
            match read {
                Ok(_) if line.ends_with(b"\n") => return Ok(lossless(line.trim_ascii())),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                _ => return Err(Silence::Ended),
            }
        }
        Err(Silence::TimedOut)
    }

    /// Interrupts the program, which makes Python rules tell the line that they are at.
    fn whereabouts(&mut self) -> String {
        let _ = kill_process(self.pid, Signal::INT);
        let last_words = self.line(Instant::now() + TOO_SLOW, &mut 1000).ok();
        last_words
            .and_then(|line| Some(line.strip_prefix("error ")?.into()))
            .unwrap_or("there is no `end` line; is its output flushed?".into())
    }
}

/// A position without the part that only the rules need.
pub fn visible(position: &str) -> &str {
    position.split_once(" # ").map_or(position, |(shown, _)| shown)
}

/// Small enough that even a loop over each of its numbers, one inside another, is soon done.
fn is_small(position: &str) -> bool {
    let numbers = position
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse::<f64>().ok());
    position.len() <= 48 && numbers.map(|number| number.max(2.0)).product::<f64>() <= 2000.0
}
