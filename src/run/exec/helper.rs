//! The judge's end of a [`warden`](super::warden): its socket, its folder, and its programs' streams.

use std::fs::File;
use std::io::{Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};
use rustix::process::Pid;

use super::Job;
use crate::run::cleanup::{Guard, Scratch};
use crate::run::inherited::plain_environment;

/// How much is kept of an output that broke its limit.
pub const OVERSIZED_OUTPUT_KEPT_BYTES: u64 = 4096;

/// Dropping it ends the warden, and all that it has started.
///
/// Input and output are files in memory, not pipes. So a program that writes before it reads
/// cannot deadlock, and a child that it leaves behind cannot hold the output open.
pub struct Helper {
    pub socket: UnixStream,
    input: File,
    output: File,
    _warden: Guard,
    pub scratch: Scratch,
}

impl Helper {
    /// Starts the judge's own executable with this argument.
    pub fn start(argument: &str, scratch: Scratch) -> Result<Self> {
        let input = memory_file()?;
        let output = memory_file()?;
        let (socket, _, _warden) =
            start_warden(argument, &scratch, input.try_clone()?, output.try_clone()?)?;
        Ok(Self { socket, input, output, _warden, scratch })
    }

    /// Readies both streams for the next run.
    pub fn set_input(&mut self, input: &[u8]) -> Result<()> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.output.set_len(0)?;
        self.input.rewind()?;
        Ok(self.output.rewind()?)
    }

    /// The last run's output, and whether it kept to the limit.
    pub fn output(&self, limit: u64) -> Result<(Vec<u8>, bool)> {
        let length = self.output.metadata()?.len();
        let kept = if length > limit { OVERSIZED_OUTPUT_KEPT_BYTES } else { length };
        let mut bytes = vec![0; kept as usize];
        self.output.read_exact_at(&mut bytes, 0)?;
        Ok((bytes, length <= limit))
    }
}

/// As a line of JSON. With no job, a warden runs its last one again.
pub fn send(mut socket: &UnixStream, job: Option<&Job>) -> Result<()> {
    let line = serde_json::to_string(&job)? + "\n";
    socket.write_all(line.as_bytes()).map_err(|_| anyhow!("the judge's helper process is gone"))
}

/// Gives its socket and its id, and a guard that ends it.
pub fn start_warden(
    argument: &str,
    folder: &Scratch,
    input: impl Into<Stdio>,
    output: impl Into<Stdio>,
) -> Result<(UnixStream, Pid, Guard)> {
    let (socket, wardens_end) = UnixStream::pair()?;
    let mut command = Command::new(std::env::current_exe()?);
    plain_environment(&mut command)
        .arg(argument)
        .current_dir(&folder.path)
        .env("TMPDIR", &folder.path)
        .env("ONLINE_JUDGE", "1")
        .stdin(input)
        .stdout(output)
        .stderr(OwnedFd::from(wardens_end))
        // In a group of its own, the warden survives Ctrl-C and can clean up.
        .process_group(0);
    let line = socket.try_clone()?;
    let (pid, guard) = Guard::new(|| {
        let mut warden = command.spawn().context("cannot start the judge's helper process")?;
        let pid = Pid::from_child(&warden);
        // The warden exits when the socket is closed. An error means that it already has.
        let stop = move || {
            let _ = line.shutdown(Shutdown::Both);
            let _ = warden.wait();
        };
        Ok((pid, stop))
    })?;
    Ok((socket, pid, guard))
}

#[cfg(target_os = "linux")]
fn memory_file() -> std::io::Result<File> {
    Ok(rustix::fs::memfd_create("judge", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

#[cfg(not(target_os = "linux"))]
fn memory_file() -> std::io::Result<File> {
    tempfile::tempfile()
}
