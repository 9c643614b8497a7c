//! Talking with a solution from within the judge: lines to it, and tokens from it.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use super::live::Live;
use super::{End, Job, Limits, MB, Run, Speaker, Transcript};
use crate::text::{clip, lossless};

/// A longer token is no move, and is cut short.
const LONGEST_TOKEN: usize = 1 << 20;

pub struct Dialogue {
    solution: Live,
    transcript: Transcript,
    bytes_said: u64,
    /// How much of its output has been split into tokens, and how much has been looked at.
    heard: usize,
    scanned: usize,
    unread: VecDeque<String>,
}

impl Dialogue {
    pub fn start(job: &Job) -> Result<Self> {
        Ok(Self {
            solution: Live::start(job)?,
            transcript: Transcript::default(),
            bytes_said: 0,
            heard: 0,
            scanned: 0,
            unread: VecDeque::new(),
        })
    }

    /// Whole lines, with their line breaks.
    pub fn say(&mut self, lines: &str) -> Result<()> {
        const MOST: u64 = Limits::GENEROUS.output;
        self.bytes_said += lines.len() as u64;
        ensure!(self.bytes_said <= MOST, "the rules send more than {} MB in one run", MOST / MB);
        self.transcript.record(Speaker::Judge, lines.as_bytes());
        self.solution.send(lines.as_bytes());
        Ok(())
    }

    /// Nothing once the solution has ended, or has been stopped.
    pub fn token(&mut self) -> Result<Option<String>> {
        self.hear()?;
        Ok(self.unread.pop_front())
    }

    /// The same for all that are at hand of one line.
    pub fn tokens(&mut self) -> Result<Vec<String>> {
        self.hear()?;
        Ok(self.unread.drain(..).collect())
    }

    /// The last of [`Self::tokens`], if they were not needed.
    pub fn put_back(&mut self, tokens: Vec<String>) {
        self.unread.extend(tokens);
    }

    /// Puts a remark on the line that was heard last.
    pub fn mark(&mut self, remark: String) {
        self.transcript.mark(remark);
    }

    /// A token is whole once white space follows it, or the solution has ended well.
    fn hear(&mut self) -> Result<()> {
        while self.unread.is_empty() {
            let output = &self.solution.output;
            let fresh = &output[self.scanned..];
            let gap = (fresh.iter().position(|&byte| byte == b'\n'))
                .or_else(|| fresh.iter().rposition(u8::is_ascii_whitespace));
            self.scanned = gap.map_or(output.len(), |gap| self.scanned + gap + 1);
            let has_last_token =
                self.solution.end() == Some(End::Exited(0)) && self.heard < output.len();
            if gap.is_some() || has_last_token {
                let piece = &output[self.heard..self.scanned];
                self.heard = self.scanned;
                self.transcript.record(Speaker::Solution, piece);
                let tokens = piece.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty());
                self.unread.extend(tokens.map(|it| lossless(&it[..it.len().min(LONGEST_TOKEN)])));
            } else if self.solution.end().is_some() {
                break;
            } else {
                self.solution.wait()?;
            }
        }
        Ok(())
    }

    /// Ends the solution's input, and lets it end by itself. What more it prints is not read.
    pub fn finish(mut self) -> Result<Run> {
        self.solution.finish()?;
        self.stop()
    }

    pub fn stop(self) -> Result<Run> {
        let mut run = Run { transcript: self.transcript, ..self.solution.into_run()? };
        if run.end == End::Deadlocked && self.heard < run.stdout.len() {
            let rest = clip(&lossless(&run.stdout[self.heard..]), 40);
            run.remark = Some(format!("It did print \"{rest}\", but no line break after it."));
        }
        Ok(run)
    }
}
