//! The helper process that starts programs and holds them to their limits.
//!
//! It is the judge's own executable started afresh, for three reasons. A child's peak memory is
//! counted from its parent's, so the parent must be small. Limits set here are inherited, so
//! programs start by a plain `posix_spawn`. And as a subreaper it adopts whatever a program leaves
//! behind, and ends it, even if the judge itself is killed.
//!
//! Its standard input and output are the programs'. Its standard error is a socket, which brings a
//! [`Job`] and takes a [`Reply`], each as a line of JSON.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::{End, Job, Limits, Usage, descendants};
use crate::text::lossless;

/// The argument that makes the executable a warden.
pub const ARGUMENT: &str = "--warden";
/// How often a running program's time, memory and output are looked at.
const TICK: Duration = Duration::from_millis(10);
/// How much is kept of each end of standard error.
const STDERR_KEPT: usize = 8192;

pub(super) type Reply = Result<(End, Usage, String), String>;

pub fn serve() -> Result<()> {
    let control = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    let (exits, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
    descendants::adopt_orphans()?;
    let (mut warden, mut lines) =
        (Warden { control: &control, exits, limits: None }, BufReader::new(&control).lines());
    while let Some(line) = lines.next().transpose()? {
        let reply: Reply =
            warden.run(&serde_json::from_str(&line)?).map_err(|error| format!("{error:#}"));
        (&control).write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
    Ok(())
}

struct Warden<'a> {
    control: &'a UnixStream,
    /// Readable when a child has ended.
    exits: UnixStream,
    limits: Option<Limits>,
}

impl Warden<'_> {
    fn run(&mut self, job: &Job) -> Result<(End, Usage, String)> {
        if self.limits.replace(job.limits) != Some(job.limits) {
            // No limit on address space: the JVM and AddressSanitizer reserve far more than they touch.
            for (resource, limit) in [
                (Resource::Stack, job.limits.stack),
                (Resource::Fsize, job.limits.output + 1),
                (Resource::Core, 0),
            ] {
                let maximum = getrlimit(resource).maximum;
                setrlimit(
                    resource,
                    Rlimit { current: Some(limit.min(maximum.unwrap_or(limit))), maximum },
                )?;
            }
        }
        let mut command = Command::new(&job.command[0]);
        command
            .args(&job.command[1..])
            .envs(job.env.iter().cloned())
            .stderr(Stdio::piped())
            .process_group(0);
        let mut child =
            command.spawn().with_context(|| format!("cannot run {}", job.command[0].display()))?;
        let mut stderr = Tap { pipe: child.stderr.take(), kept: Vec::new(), is_cut: false };

        let (program, mut usage) = (Pid::from_child(&child), Usage::default());
        let end = self.watch(program, &job.limits, &mut usage, &mut stderr);
        end_all(program, &mut usage);
        let end = end?;
        while stderr.is_ready() {
            stderr.read()?;
        }
        Ok((breach(usage, &job.limits)?.unwrap_or(end), usage, stderr.text()))
    }

    fn watch(
        &mut self,
        program: Pid,
        limits: &Limits,
        usage: &mut Usage,
        stderr: &mut Tap,
    ) -> Result<End> {
        let (started, mut next_look) = (Instant::now(), TICK);
        loop {
            let mut ready = vec![
                PollFd::new(&self.exits, PollFlags::IN),
                PollFd::new(self.control, PollFlags::IN),
            ];
            ready.extend(stderr.pipe.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
            rustix::io::retry_on_intr(|| poll(&mut ready, Timespec::try_from(TICK).ok().as_ref()))?;
            let [exited, hung_up, printed] =
                [0, 1, 2].map(|index| ready.get(index).is_some_and(|fd| !fd.revents().is_empty()));
            if hung_up {
                bail!("the judge has stopped");
            }
            if printed {
                stderr.read()?;
            }
            if exited && self.exits.read(&mut [0; 64])? > 0 {
                while let Ok(Some((pid, status, used))) = reap() {
                    *usage = usage.max(used);
                    if pid == program {
                        return Ok(status
                            .code()
                            .map_or(End::Signalled(status.signal().unwrap_or(0)), End::Exited));
                    }
                }
            }
            if started.elapsed() >= next_look {
                next_look = started.elapsed() + TICK;
                *usage = usage.max(descendants::usage());
                if let Some(end) = breach(*usage, limits)?
                    .or((started.elapsed() > limits.wall_time()).then_some(End::OverWallTime))
                {
                    return Ok(end);
                }
            }
        }
    }
}

fn breach(usage: Usage, limits: &Limits) -> Result<Option<End>> {
    let output = rustix::fs::fstat(io::stdout())?.st_size as u64;
    let broken = [
        (output > limits.output, End::OverOutput),
        (usage.memory > limits.memory, End::OverMemory),
        (usage.time > limits.time, End::OverTime),
    ];
    Ok(broken.into_iter().find_map(|(is_broken, end)| is_broken.then_some(end)))
}

/// Ends the program's group, then any process that left it, until the warden has no child.
fn end_all(program: Pid, usage: &mut Usage) {
    // An error means that the group is empty already.
    let _ = kill_process_group(program, Signal::KILL);
    while let Ok(reaped) = reap() {
        match reaped {
            Some((_, _, used)) => *usage = usage.max(used),
            None => {
                descendants::kill();
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }
}

/// A child that has ended, with what it alone used. An error means that no child is left.
#[allow(unsafe_code)]
fn reap() -> io::Result<Option<(Pid, ExitStatus, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zeroes are a valid value, and `wait4` writes only
    // through the two pointers, to live locals. Neither std nor rustix gives a child's usage.
    let (pid, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let usage = Usage {
        time: time(used.ru_utime) + time(used.ru_stime),
        memory: used.ru_maxrss as u64 * unit,
    };
    Ok(Pid::from_raw(pid).map(|pid| (pid, ExitStatus::from_raw(status), usage)))
}

/// Drains standard error, keeping only its two ends.
struct Tap {
    pipe: Option<std::process::ChildStderr>,
    kept: Vec<u8>,
    is_cut: bool,
}

impl Tap {
    fn is_ready(&self) -> bool {
        self.pipe.as_ref().is_some_and(|pipe| {
            poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
        })
    }

    fn read(&mut self) -> io::Result<()> {
        let mut chunk = [0; STDERR_KEPT];
        match self.pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut chunk))? {
            0 => self.pipe = None,
            length => self.kept.extend(&chunk[..length]),
        }
        if self.kept.len() > 2 * STDERR_KEPT {
            self.kept.drain(STDERR_KEPT..self.kept.len() - STDERR_KEPT);
            self.is_cut = true;
        }
        Ok(())
    }

    fn text(&self) -> String {
        match self.is_cut {
            true => format!(
                "{}\n…\n{}",
                lossless(&self.kept[..STDERR_KEPT]),
                lossless(&self.kept[STDERR_KEPT..])
            ),
            false => lossless(&self.kept),
        }
    }
}
