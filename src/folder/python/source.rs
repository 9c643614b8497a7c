//! What a user's Python source defines and imports, as `host/source.py` parses it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::run::{End, Job, Limits, Runner, Spawner};
use crate::text::{lossless, read_file, tail};

#[derive(Deserialize)]
pub struct Outline {
    /// The functions at the top level, each as often as it is defined.
    pub functions: Vec<String>,
    /// Those that are no hook, and that nothing names.
    pub unused: Vec<String>,
    /// The optional hooks that it does without.
    pub absent_hooks: Vec<String>,
    pub modules: Vec<String>,
}

/// The name and text of each of these modules.
pub fn read_modules(
    beside: &Path,
    names: impl IntoIterator<Item: Into<String>>,
) -> Result<Vec<(String, String)>> {
    let read = |name: String| {
        let text = read_file(&beside.with_file_name(format!("{name}.py")))?;
        Ok((name, text))
    };
    names.into_iter().map(Into::into).map(read).collect()
}

/// The job of a program's bare interpreter, unless its command does not name the source.
pub fn interpreter(program: &Job, source: &Path) -> Option<Job> {
    let place = program.command.iter().position(|word| word == source)?;
    Some(Job { command: program.command[..place].to_vec(), ..program.clone() })
}

/// The modules beside a solution that it needs. It has no host, so its own interpreter is asked.
pub fn modules(solution: &Job, source: &Path) -> Result<Vec<(String, String)>> {
    const SCRIPT: &str = concat!(
        include_str!("host/source.py"),
        "import sys; print(*modules(sys.argv[1], {'main'}))"
    );
    let failure = || format!("cannot tell what {} imports", source.display());
    let mut job = interpreter(solution, source).with_context(failure)?;
    job.limits = Limits::GENEROUS;
    job.command.extend(["-c".into(), SCRIPT.into(), source.into()]);
    let run = Spawner::new()?.run(&job, b"")?;
    ensure!(run.end == End::Exited(0), "{}\n{}", failure(), tail(&run.stderr));
    read_modules(source, lossless(&run.stdout).split_whitespace())
}
