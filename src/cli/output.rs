//! Standard output. A reader that has left, as `head` does, is no error.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::Status;
use crate::check::Verdict;
use crate::lab::Report;
use crate::report::judging;

fn write(mut stream: impl Write, text: &str) -> Result<Status> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to standard output")
        }
        _ => Ok(Status::Done),
    }
}

/// Data for another program, byte for byte.
pub fn raw(text: &str) -> Result<Status> {
    write(io::stdout().lock(), text)
}

/// Text for people. Its colours are dropped in a pipe and under `NO_COLOR`.
pub fn styled(text: &str) -> Result<Status> {
    write(anstream::stdout().lock(), text)
}

pub fn json(value: &impl Serialize) -> Result<Status> {
    raw(&(serde_json::to_string(value)? + "\n"))
}

pub fn report(report: &Report, as_json: bool) -> Result<Status> {
    let repeat = report.seed.map(repeat_command);
    if as_json { json(report) } else { styled(&judging::report(report, repeat.as_deref())) }?;
    Ok(status([report.verdict]))
}

pub fn status(verdicts: impl IntoIterator<Item = Verdict>) -> Status {
    let status = |verdict| match verdict {
        Verdict::Accepted => Status::Done,
        Verdict::Unsure => Status::Unsure,
        _ => Status::Rejected,
    };
    verdicts.into_iter().map(status).max().unwrap_or(Status::Done)
}

fn repeat_command(seed: u64) -> String {
    let mut words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    if !words.iter().any(|word| word.starts_with("--seed")) {
        words.extend(["--seed".into(), seed.to_string()]);
    }
    format!("judge {}", shell_words::join(words))
}
