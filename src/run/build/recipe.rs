//! Builds that many programs share or that only save time, such as a precompiled header.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::cache::{self, Cache, Held};
use crate::run::cleanup;
use crate::run::exec::{End, Job, Limits, MB, Runner, Spawner};
use crate::run::sandbox::Access;

/// The argument that makes the executable follow a recipe. That comes next, as JSON.
pub const ARGUMENT: &str = "--errand";
const LOWEST_PRIORITY: i32 = 19;
const LIMITS: Limits =
    Limits { time: Duration::from_secs(600), output: 2048 * MB, ..Limits::GENEROUS };

/// Commands that are run in a new folder of the cache.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    /// What the folder holds at first: each file's name and text.
    pub files: Vec<(String, String)>,
    pub commands: Vec<Vec<OsString>>,
    /// Nothing where the commands read only the judge's own sources.
    pub access: Option<Access>,
}

impl Recipe {
    fn key(&self) -> String {
        let tools: Vec<_> = self.commands.iter().map(|it| cache::size_and_date(&it[0])).collect();
        cache::key((&self.files, &self.commands, tools))
    }

    pub fn find(&self) -> Option<Held> {
        Cache::open().ok()?.find(&self.key())
    }

    pub fn find_or_make(&self) -> Result<Held> {
        if let Some(held) = self.find() {
            return Ok(held);
        }
        let cache = Cache::open()?;
        let mut runner = Spawner::inside(cache.scratch()?)?;
        for (name, text) in &self.files {
            let path = runner.folder().join(name);
            fs::create_dir_all(path.parent().unwrap_or(runner.folder()))?;
            fs::write(path, text)?;
        }
        for command in &self.commands {
            let job = Job::new(command.clone(), LIMITS, self.access.clone());
            let job = Job { env: network_settings(), ..job };
            let run = runner.run(&job, b"")?;
            ensure!(run.end == End::Exited(0), "{}", run.stderr);
        }
        cache.store(runner.folder(), &self.key())
    }
}

/// What cargo needs to fetch crates. Other programs get none of these variables.
fn network_settings() -> Vec<(String, OsString)> {
    const SIGNS: [&str; 7] =
        ["PROXY", "SSL", "CA_BUNDLE", "CARGO_HTTP", "CARGO_NET", "CARGO_REGISTR", "CARGO_SOURCE"];
    let variables =
        std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value)));
    variables
        .filter(|(name, _)| SIGNS.iter().any(|sign| name.to_uppercase().contains(sign)))
        .collect()
}

/// A recipe that is too slow to wait for. Once this is dropped, as a rule when the judging is over,
/// a process of its own follows it. An interrupt drops nothing, and so starts nothing.
pub struct Errand(pub Recipe);

impl Errand {
    fn start(&self) -> Result<()> {
        let mut child = Command::new(std::env::current_exe()?)
            .args([ARGUMENT, &serde_json::to_string(&self.0)?])
            .env("GRUNDY_JUDGE_CACHE", Cache::open()?.root)
            .current_dir("/")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        std::thread::spawn(move || child.wait());
        Ok(())
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        let _ = self.start();
    }
}

/// The process of an [`Errand`]. It does nothing if another is at work on the same cache.
pub fn run_errand(recipe: &str) -> Result<()> {
    let cache = File::open(Cache::open()?.root)?;
    cache.try_lock()?;
    cleanup::handle_interrupts(true)?;
    rustix::process::nice(LOWEST_PRIORITY)?;
    serde_json::from_str::<Recipe>(recipe)?.find_or_make().map(drop)
}
