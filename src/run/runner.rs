//! The judge's side of a run: it hands jobs to a [`warden`] and collects the output.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow};

use super::cleanup::{Guard, Scratch};
use super::{End, Job, Usage, warden};

/// How much is kept of an output that broke its limit.
const GLIMPSE: u64 = 4096;

/// Runs one program at a time, in a scratch folder of its own.
///
/// Input and output are files in memory, not pipes. So a program that writes before it reads
/// cannot deadlock, and a child that it leaves behind cannot hold the output open.
pub struct Runner {
    control: BufReader<UnixStream>,
    input: File,
    output: File,
    _warden: Guard,
    scratch: Scratch,
}

pub struct Run {
    pub end: End,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Its beginning and its end, where it is long.
    pub stderr: String,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let (scratch, input, output) = (Scratch::new()?, memory_file()?, memory_file()?);
        let (control, theirs) = UnixStream::pair()?;
        let hang_up = control.try_clone()?;
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(warden::ARGUMENT)
            .current_dir(&scratch.path)
            .env("TMPDIR", &scratch.path)
            .env("ONLINE_JUDGE", "1");
        command.env_remove("OUTPUT_PATH").env_remove("LOCAL");
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(OwnedFd::from(theirs));
        let ((), _warden) = Guard::new(|| {
            // Its own group keeps Ctrl-C from ending it before it has cleaned up.
            let mut warden = command
                .process_group(0)
                .spawn()
                .context("cannot start the judge's helper process")?;
            Ok(((), move || drop((hang_up.shutdown(Shutdown::Write), warden.wait()))))
        })?;
        Ok(Self { control: BufReader::new(control), input, output, _warden, scratch })
    }

    /// The working directory of its programs.
    pub fn folder(&self) -> &Path {
        &self.scratch.path
    }

    pub fn run(&mut self, job: &Job, input: &[u8]) -> Result<Run> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.output.set_len(0)?;
        self.input.rewind()?;
        self.output.rewind()?;

        let mut line = serde_json::to_string(job)? + "\n";
        self.control
            .get_ref()
            .write_all(line.as_bytes())
            .map_err(|_| anyhow!("the judge's helper process is gone"))?;
        line.clear();
        self.control.read_line(&mut line)?;
        let reply: warden::Reply = serde_json::from_str(&line)
            .map_err(|_| anyhow!("the judge's helper process was stopped {line}"))?;
        let (end, usage, stderr) = reply.map_err(|error| anyhow!(error))?;

        let length = self.output.metadata()?.len();
        let mut stdout =
            vec![0; if length > job.limits.output { GLIMPSE } else { length } as usize];
        self.output.read_exact_at(&mut stdout, 0)?;
        Ok(Run { end, usage, stdout, stderr })
    }
}

#[cfg(target_os = "linux")]
fn memory_file() -> std::io::Result<File> {
    Ok(rustix::fs::memfd_create("judge", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

#[cfg(not(target_os = "linux"))]
fn memory_file() -> std::io::Result<File> {
    tempfile::tempfile()
}
