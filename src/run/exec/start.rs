//! The one place where a program that is not the judge's own starts. Only a [`warden`](super::warden)
//! or a [`keeper`](super::keeper) comes here, as each has one thread.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::{Job, Limits, Start};
use crate::run::sandbox::{Confiner, Tracer};

/// Starts the job in a process group of its own, and in the sandbox.
pub fn spawn(job: &Job, stderr: OwnedFd, confiner: &mut Confiner) -> Result<Pid> {
    let enter = confiner.entrance(job.access.as_ref()).context("cannot set up the sandbox")?;
    let program = match job.start {
        #[cfg(target_os = "linux")]
        Start::Cheap => super::vfork::spawn(job, stderr, enter),
        _ => fork(job, stderr, enter),
    };
    program.with_context(|| format!("cannot run {}", job.command[0].display()))
}

/// `enter` makes this a real fork even with no sandbox. Without it, `Command` would use `posix_spawn`.
#[allow(unsafe_code)]
fn fork(
    job: &Job,
    stderr: OwnedFd,
    enter: impl Fn() -> io::Result<()> + Send + Sync + 'static,
) -> io::Result<Pid> {
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]).envs(job.env.iter().cloned()).stderr(stderr).process_group(0);
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    if job.start == Start::Traced {
        Tracer::follow(&mut command);
    }
    // SAFETY: the process has one thread, so its fork may do all that it may.
    unsafe { command.pre_exec(enter) };
    Ok(Pid::from_child(&command.spawn()?))
}

/// Sets the limits that the kernel enforces on this process, and so on its children.
///
/// Address space and the size of files are not among them: runtimes reserve far more of both than
/// they touch.
pub fn set_inherited_limits(limits: &Limits) -> Result<()> {
    for (resource, limit) in [(Resource::Stack, limits.stack), (Resource::Core, 0)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(limit.min(maximum.unwrap_or(limit)));
        setrlimit(resource, Rlimit { current, maximum })?;
    }
    Ok(())
}
