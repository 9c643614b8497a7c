//! Building programs and running them under limits. Nothing here knows of games.
//!
//! The limits keep honest mistakes from hurting the machine. They are not a sandbox.

mod build;
mod cache;
pub mod cleanup;
mod descendants;
mod java;
mod language;
mod program;
mod runner;
pub mod warden;

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use build::{CompileError, Toolbox};
pub use language::Languages;
pub use program::Program;
pub use runner::{Run, Runner};

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, of the program and all that it starts.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Also what each new thread reserves, so it must not be larger than the machine.
    pub stack: u64,
    /// Bytes of output, and of any file that the program writes.
    pub output: u64,
}

impl Limits {
    /// For compilers, checkers and other programs that are not on trial.
    pub const GENEROUS: Self = Self {
        time: Duration::from_secs(60),
        memory: 4096 * MB,
        stack: 256 * MB,
        output: 256 * MB,
    };

    pub fn new(time: Duration, memory_mb: u64) -> Self {
        Self { time, memory: memory_mb * MB, stack: memory_mb * MB, output: 64 * MB }
    }

    /// A program that sleeps uses no CPU time, so the clock has to stop it.
    pub fn wall_time(&self) -> Duration {
        self.time * 2 + Duration::from_millis(500)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
    pub limits: Limits,
}

/// How a run ended. A broken limit comes before the exit status that it caused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    OverTime,
    OverWallTime,
    OverMemory,
    OverOutput,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub memory: u64,
}

impl Usage {
    pub fn megabytes(self) -> f64 {
        self.memory as f64 / MB as f64
    }

    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}
