//! A program's route, made ready: the job that takes it, and what had to be built for that.

use std::ffi::OsString;

use anyhow::{Context, Result};

use crate::run::build::recipe::Recipe;
use crate::run::build::{Held, Route};
use crate::run::exec::{Forker, Job, Runner, Spawner};
use crate::run::sandbox::Access;

const NATIVE_SERVER: &str = include_str!("server.c");
const PYTHON_SERVER: &str = include_str!("server.py");

pub struct Shortcut {
    pub job: Job,
    is_forked: bool,
    _built: Option<Held>,
}

impl Shortcut {
    /// `job` is the one that would run the program if there were no server.
    pub fn new(route: &Route, mut job: Job) -> Result<Self> {
        let mut built = None;
        match route {
            Route::Command(_) => {}
            &Route::Python { source_at } => {
                job.command.splice(source_at..source_at, ["-c".into(), PYTHON_SERVER.into()]);
            }
            Route::Native { link } => match link.as_ref().and_then(|link| linked(link).ok()) {
                Some(folder) => job.command[0] = built.insert(folder).path.join("program").into(),
                None => {
                    let library = built.insert(library()?).path.join("server.so");
                    job.env.push(("LD_PRELOAD".into(), library.into()));
                    // Symbols are then looked up once, and not by each child.
                    job.env.push(("LD_BIND_NOW".into(), "1".into()));
                }
            },
        }
        job.access.iter_mut().for_each(|access| access.read(built.iter().map(|it| &it.path)));
        Ok(Self { job, is_forked: !matches!(route, Route::Command(_)), _built: built })
    }

    /// `job` is its own, with any arguments that the first run has.
    pub fn runner(&self, job: &Job) -> Result<Box<dyn Runner>> {
        let is_generator = job.command.len() > self.job.command.len();
        Ok(if self.is_forked {
            Box::new(Forker::start(job, is_generator)?)
        } else {
            Box::new(Spawner::new()?)
        })
    }
}

/// The program with the server in it. Linked statically, it forks about twice as fast.
fn linked(link: &Job) -> Result<Held> {
    with_server(&link.command, &["-static"], link.access.clone())
}

/// The server alone, to be loaded into any program.
fn library() -> Result<Held> {
    let compiler = which::which("cc").ok().context("there is no C compiler")?;
    with_server(&[compiler.into()], &["-shared", "-fPIC", "-DPRELOADED", "-o", "server.so"], None)
}

fn with_server(command: &[OsString], flags: &[&str], access: Option<Access>) -> Result<Held> {
    let rest = flags.iter().chain(&["-x", "c", "server.c"]).map(OsString::from);
    let command = command.iter().cloned().chain(rest).collect();
    let files = vec![("server.c".into(), NATIVE_SERVER.into())];
    Recipe { files, commands: vec![command], access }.find_or_make()
}
