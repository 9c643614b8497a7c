//! The helper process that starts programs and holds them to their limits.
//!
//! It is the judge's own executable started afresh, for three reasons. A child's peak memory is
//! counted from what it shares with its parent, so the parent must be small. It has one thread, so
//! its forks can safely enter the sandbox. And as a subreaper it adopts whatever a program leaves
//! behind, and ends it, even if the judge itself is killed.
//!
//! Its standard input and output are the programs'. Its standard error is a socket, on which
//! it reads a [`Job`] and writes a [`Reply`], each as a line of JSON. The warden of a
//! [live program](super::live) takes one job only.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::children::{kill_all, reap};
use super::start::{set_inherited_limits, spawn};
use super::stderr::StderrReader;
use super::{End, Job, Limits, Run, Usage, descendants, machine};
use crate::run::sandbox::{Confiner, Refusal, Tracer};

/// The argument that makes the executable a warden.
pub const ARGUMENT: &str = "--warden";
pub const LIVE_ARGUMENT: &str = "--live-warden";
/// How often a running program's time, memory and output are checked.
const CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between two checks is a pause of the machine, and not the program's sleep.
pub(super) const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A run that is within its limits after this many times its time on the clock, and this much
/// more, has hardly had a core.
const STARVED_FACTOR: u32 = 5;
const STARVED_MARGIN: Duration = Duration::from_secs(20);
/// The unit of `st_blocks`, in bytes.
const BLOCK: u64 = 512;

/// All that is known of a run, except its standard output.
#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    pub end: End,
    pub usage: Usage,
    stderr: String,
    was_killed: bool,
    doubt: Option<String>,
    refusals: Vec<Refusal>,
}

impl Outcome {
    pub fn into_run(self, stdout: Vec<u8>) -> Run {
        let Self { end, usage, stderr, was_killed, doubt, refusals } = self;
        Run { usage, stdout, stderr, was_killed, doubt, refusals, ..Run::ending(end) }
    }
}

/// The outcome of a job, or why it could not be run.
type Reply = Result<Outcome, String>;

pub(super) fn read_reply(socket: &UnixStream) -> Result<Outcome> {
    let mut line = String::new();
    BufReader::new(socket).read_line(&mut line)?;
    let reply: Reply = serde_json::from_str(&line)
        .map_err(|_| anyhow!("the judge's helper process was stopped {line}"))?;
    reply.map_err(|error| anyhow!(error))
}

/// Runs jobs until the judge closes the socket.
pub fn serve() -> Result<()> {
    let mut warden = Warden::new(false)?;
    let mut requests = BufReader::new(control_socket()?);
    let mut job = None;
    while !requests.fill_buf()?.is_empty() {
        job = read_job(&mut requests)?.or(job);
        warden.answer(job.as_ref())?;
    }
    Ok(())
}

pub fn serve_live() -> Result<()> {
    Warden::new(true)?.answer(read_job(&mut BufReader::new(control_socket()?))?.as_ref())
}

pub(super) fn control_socket() -> io::Result<UnixStream> {
    Ok(io::stderr().as_fd().try_clone_to_owned()?.into())
}

pub(super) fn read_job(requests: &mut impl BufRead) -> Result<Option<Job>> {
    let mut line = String::new();
    requests.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

struct Warden {
    control: UnixStream,
    /// Readable when a child has ended.
    exits: UnixStream,
    /// The last job's limits, which are still set on this process.
    limits: Option<Limits>,
    /// A live program also waits for its opponent, so only the judge can hold it to the clock.
    is_live: bool,
    confiner: Confiner,
    tracer: Tracer,
}

/// What happened while the warden waited.
struct Events {
    child_ended: bool,
    judge_stopped: bool,
    stderr_ready: bool,
}

impl Warden {
    fn new(is_live: bool) -> Result<Self> {
        let control = control_socket()?;
        let (exits, notifier) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
        descendants::adopt_orphans()?;
        let (confiner, tracer) = Default::default();
        Ok(Self { control, exits, limits: None, is_live, confiner, tracer })
    }

    fn answer(&mut self, job: Option<&Job>) -> Result<()> {
        let job = job.context("no job was sent")?;
        let reply: Reply = self.run(job).map_err(|error| format!("{error:#}"));
        Ok(self.control.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?)
    }

    fn run(&mut self, job: &Job) -> Result<Outcome> {
        if self.limits != Some(job.limits) {
            self.limits = Some(job.limits);
            set_inherited_limits(&job.limits)?;
        }
        let (stderr, its_stderr) = io::pipe()?;
        let program = spawn(job, its_stderr.into(), &mut self.confiner)?;
        let mut stderr = StderrReader::new(stderr);
        let mut usage = Usage::default();

        let end = self.watch(program, &job.limits, &mut usage, &mut stderr);
        // The processes are killed even if watching them failed.
        kill_all(program, &mut usage);
        let end = end?;
        let stderr = stderr.finish()?;
        let was_killed = !matches!(end, End::Exited(_) | End::Signalled(_));
        let end = broken_limit(usage, &job.limits)?.unwrap_or(end);
        let doubt = machine::blame(end, usage, &stderr, job)?;
        let refusals = std::mem::take(&mut self.tracer).refusals;
        Ok(Outcome { end, usage, stderr, was_killed, doubt, refusals })
    }

    /// Waits until the program ends or breaks a limit.
    fn watch(
        &mut self,
        program: Pid,
        limits: &Limits,
        usage: &mut Usage,
        stderr: &mut StderrReader,
    ) -> Result<End> {
        let started = Instant::now();
        let mut last_check = started;
        loop {
            let events = self.wait(stderr)?;
            if events.judge_stopped {
                return Ok(End::Stopped);
            }
            if events.stderr_ready {
                stderr.read()?;
            }
            // Each SIGCHLD writes one byte. Any that this read leaves wake the next round.
            if events.child_ended {
                _ = self.exits.read(&mut [0; 64])?;
            }
            // Also with no signal, as the last round may have left a traced thread stopped.
            while let Ok(Some(child)) = reap() {
                if let Some(signal) = child.stop {
                    self.tracer.resume(child.pid, signal);
                    // One that makes call after call must still meet its limits.
                    if last_check.elapsed() > CHECK_INTERVAL {
                        break;
                    }
                    continue;
                }
                *usage = usage.max(child.usage);
                if child.pid == program {
                    return Ok(child.end);
                }
            }
            let gap = last_check.elapsed();
            if gap < CHECK_INTERVAL {
                continue;
            }
            last_check = Instant::now();
            let now = descendants::look();
            *usage = usage.max(now.usage);
            if !now.is_busy && !self.is_live {
                usage.asleep += gap.min(LONGEST_GAP);
            }
            if let Some(end) = broken_limit(*usage, limits)? {
                return Ok(end);
            }
            if bytes_in_files() > limits.output {
                return Ok(End::OverOutput);
            }
            if self.is_live {
                continue;
            }
            if usage.own_time() > limits.wall_time() {
                return Ok(End::OverWallTime);
            }
            if started.elapsed() > limits.wall_time() * STARVED_FACTOR + STARVED_MARGIN {
                bail!(
                    "the machine is too busy to judge: in {} s a program got only {:.2} s on a core",
                    started.elapsed().as_secs(),
                    usage.time.as_secs_f64()
                );
            }
        }
    }

    /// Sleeps until something happens, but no longer than [`CHECK_INTERVAL`].
    fn wait(&self, stderr: &StderrReader) -> Result<Events> {
        let mut watched = vec![
            PollFd::new(&self.exits, PollFlags::IN),
            PollFd::new(&self.control, PollFlags::IN),
        ];
        watched.extend(stderr.poll_fd());
        let timeout = Timespec::try_from(CHECK_INTERVAL)?;
        rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
        let is_ready = |index: usize| watched.get(index).is_some_and(|fd| !fd.revents().is_empty());
        // The judge sends nothing during a run, so a readable socket is a closed one.
        Ok(Events {
            child_ended: is_ready(0),
            judge_stopped: is_ready(1),
            stderr_ready: is_ready(2),
        })
    }
}

/// What the files in the program's folder take on the disk.
pub(super) fn bytes_in_files() -> u64 {
    let files = WalkDir::new(".").into_iter().flatten().flat_map(|entry| entry.metadata());
    files.map(|file| file.blocks() * BLOCK).sum()
}

pub(super) fn broken_limit(usage: Usage, limits: &Limits) -> Result<Option<End>> {
    let output = rustix::fs::fstat(io::stdout())?.st_size as u64;
    Ok(if output > limits.output { Some(End::OverOutput) } else { limits.broken_by(usage) })
}
