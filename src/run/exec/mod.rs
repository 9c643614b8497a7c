//! Running a program under limits.

mod children;
mod descendants;
mod dialogue;
#[cfg(test)]
mod fake;
mod forker;
mod helper;
mod job;
pub mod keeper;
mod live;
mod machine;
pub mod output_file;
mod relay;
#[cfg(not(test))]
mod server;
mod spawner;
mod start;
mod stderr;
mod transcript;
#[cfg(target_os = "linux")]
mod vfork;
pub mod warden;

use std::path::Path;

use anyhow::Result;

pub use descendants::are_visible;
pub use dialogue::Dialogue;
#[cfg(test)]
pub use fake::{FakeRunner, Server};
pub use forker::Forker;
pub use job::{End, Job, Limits, MB, NamedFiles, Run, Start, Usage};
pub use relay::{Relayed, relay};
#[cfg(not(test))]
pub use server::Server;
pub use spawner::Spawner;
pub use transcript::{Speaker, SpokenLine, Transcript};

/// A way to start programs, one at a time.
pub trait Runner: Send {
    /// Runs the job to its end, with `input` as its standard input.
    ///
    /// A crash or a broken limit is reported in the [`Run`]. An error means that the job could not
    /// be run at all.
    fn run(&mut self, job: &Job, input: &[u8]) -> Result<Run>;

    /// The working directory of its programs, which holds nothing else.
    fn folder(&self) -> &Path;
}
