//! A built program, and the command that runs it.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::cleanup::Scratch;
use super::{Job, Limits, MB};

/// Sanitized programs are slower and larger by about this much.
const SANITIZER_COST: u32 = 3;
const SANITIZER_OPTIONS: &str = "detect_leaks=0:quarantine_size_mb=16:print_legend=0";

#[derive(Default)]
pub struct Program {
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// Its language's share of time, as a multiple of C++'s.
    pub time_factor: f64,
    pub(super) run: Vec<String>,
    pub(super) blanks: Blanks,
    pub(super) extra_memory: u64,
    pub(super) is_sanitized: bool,
    pub(super) _embedded: Option<Scratch>,
}

/// The values of a command's `{placeholders}`.
#[derive(Clone, Default)]
pub(super) struct Blanks(Vec<(&'static str, OsString)>);

impl Blanks {
    pub fn with(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.0.insert(0, (name, value.as_ref().into()));
        self
    }

    /// In one pass, so that braces in a user's path stay as they are.
    pub fn fill(&self, words: &[String]) -> Vec<OsString> {
        let fill = |word: &String| {
            let mut pieces = word.split('{');
            let mut filled = OsString::from(pieces.next().unwrap_or_default());
            for piece in pieces {
                match self.0.iter().find_map(|(name, value)| {
                    Some((value, piece.strip_prefix(name)?.strip_prefix('}')?))
                }) {
                    Some((value, rest)) => filled.extend([value.as_os_str(), rest.as_ref()]),
                    None => filled.push(format!("{{{piece}")),
                }
            }
            filled
        };
        words.iter().map(fill).collect()
    }
}

impl Program {
    /// The job that runs it, with the memory of its runtime and its sanitizers added to `limits`.
    pub fn job(&self, mut limits: Limits) -> Job {
        let megabytes = limits.memory / MB;
        // The JVM takes no larger stack than this.
        let blanks = self
            .blanks
            .clone()
            .with("memory", megabytes.to_string())
            .with("stack", megabytes.min(1024).to_string());
        let mut env = Vec::new();
        limits.memory += self.extra_memory;
        if self.is_sanitized {
            (limits.time, limits.memory) =
                (limits.time * SANITIZER_COST, limits.memory * u64::from(SANITIZER_COST));
            env.push(("ASAN_OPTIONS".into(), SANITIZER_OPTIONS.into()));
        }
        Job { command: blanks.fill(&self.run), env, limits }
    }
}
