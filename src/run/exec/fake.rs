//! Stand-ins for unit tests, whose executable cannot be a warden.

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::{End, Job, Limits, Run, Runner};
use crate::run::cleanup::Scratch;

/// Started with no keeper, so the program must end with its input.
pub struct Server;

impl Server {
    pub fn start(job: &Job) -> Result<(Self, UnixStream)> {
        let (ours, theirs) = UnixStream::pair()?;
        let [input, output] = [theirs.try_clone()?, theirs].map(OwnedFd::from);
        Command::new(&job.command[0])
            .args(&job.command[1..])
            .stdin(input)
            .stdout(output)
            .spawn()?;
        Ok((Self, ours))
    }
}

/// It calls a closure instead of starting a process.
pub struct FakeRunner {
    program: Box<dyn FnMut(&str) -> Run + Send>,
    scratch: Scratch,
}

impl FakeRunner {
    /// `program` stands in for every job, and gets the input as text.
    pub fn new(program: impl FnMut(&str) -> Run + Send + 'static) -> Self {
        Self { program: Box::new(program), scratch: Scratch::new().unwrap() }
    }
}

impl Runner for FakeRunner {
    fn run(&mut self, _: &Job, input: &[u8]) -> Result<Run> {
        Ok((self.program)(std::str::from_utf8(input)?))
    }

    fn folder(&self) -> &Path {
        &self.scratch.path
    }
}

impl Run {
    /// A run that prints `text` and exits with 0.
    pub fn printing(text: &str) -> Self {
        Self { stdout: text.into(), ..Self::ending(End::Exited(0)) }
    }
}

impl Job {
    /// A job for a [`FakeRunner`], with limits of 1 s and 256 MB.
    pub fn fake() -> Self {
        let limits = Limits::new(Duration::from_secs(1), 256);
        Self::new(vec!["fake".into()], limits, None)
    }
}

#[test]
fn the_closure_answers_in_place_of_the_job() {
    let mut runner = crate::run::FakeRunner::new(|input| match input {
        "" => Run::ending(End::OverTime),
        _ => Run::printing(&input.to_uppercase()),
    });
    let run = runner.run(&Job::fake(), b"win").unwrap();
    assert_eq!((run.end, run.stdout), (End::Exited(0), b"WIN".to_vec()));
    assert_eq!(runner.run(&Job::fake(), b"").unwrap().end, End::OverTime);
    assert!(runner.folder().is_dir());
}
