//! From a source file to a program that can be run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};

use super::cleanup::Scratch;
use super::language::{Language, Words};
use super::program::Blanks;
use super::{End, Job, Languages, Limits, MB, Program, Runner, cache, java};
use crate::text::{check_size, read_file};

#[derive(Debug)]
pub struct CompileError(pub String);

impl std::fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for CompileError {}

pub struct Toolbox {
    pub languages: Languages,
    /// For solutions only: a language by name, whatever the extension, and the sanitizers.
    pub language: Option<String>,
    pub sanitize: bool,
}

impl Toolbox {
    /// Builds a solution. If it does not compile, the error is a [`CompileError`].
    pub fn solution(&self, path: &Path) -> Result<Program> {
        let named = self.language.as_deref().map(|name| self.languages.named(name)).transpose()?;
        self.prepare(path, named, self.sanitize)
    }

    pub fn embedded(&self, name: &str, text: &str) -> Result<Program> {
        let scratch = Scratch::new()?;
        let path = scratch.path.join(Path::new(name).file_name().unwrap_or_default());
        fs::write(&path, text)?;
        Ok(Program {
            sources: Vec::new(),
            _embedded: Some(scratch),
            ..self.prepare(&path, None, false)?
        })
    }

    /// Builds a program that is not on trial, such as a checker. Its faults are no verdict.
    pub fn helper(&self, role: &str, path: &Path) -> Result<Program> {
        self.prepare(path, None, false).map_err(|error| match error.downcast::<CompileError>() {
            Ok(message) => {
                anyhow::anyhow!("the {role} {} does not compile:\n{message}", path.display())
            }
            Err(error) => error,
        })
    }

    fn prepare(&self, given: &Path, named: Option<&Language>, sanitize: bool) -> Result<Program> {
        let name = given.display();
        let metadata = fs::metadata(given).with_context(|| format!("cannot read {name}"))?;
        ensure!(metadata.is_file(), "{name} is not a file");
        let path = std::path::absolute(given)?;
        let language = named.or_else(|| self.languages.of(&path));
        ensure!(
            !sanitize || language.is_some_and(|language| language.sanitize.is_some()),
            "--sanitize is for C and C++ sources, and {name} is neither"
        );
        let blanks = Blanks::default().with("source", &path);
        let Some(language) = language else {
            let known = self.languages.extensions();
            ensure!(
                metadata.permissions().mode() & 0o111 != 0,
                "{name} is not executable, and its extension is none of {known}; name its language with --language"
            );
            return Ok(Program {
                sources: vec![path],
                time_factor: 1.0,
                run: vec!["{source}".into()],
                blanks,
                ..Program::default()
            });
        };
        check_size(metadata.len()).with_context(|| format!("cannot read {name}"))?;
        Build { language, path, blanks, sanitize, runner: Runner::new()? }.program()
    }
}

struct Build<'a> {
    language: &'a Language,
    path: PathBuf,
    blanks: Blanks,
    sanitize: bool,
    runner: Runner,
}

impl Build<'_> {
    fn program(mut self) -> Result<Program> {
        let language = self.language;
        let mut probed = String::new();
        if let Some(probe) = &language.probe {
            let command = self.blanks.fill(&self.located(probe)?);
            let run = self
                .runner
                .run(&Job { command, env: Vec::new(), limits: Limits::GENEROUS }, b"")?;
            ensure!(
                run.end == End::Exited(0),
                "`{}` failed{}\n{}",
                probe.0.join(" "),
                self.advice(),
                run.stderr.trim_end()
            );
            probed = String::from_utf8_lossy(&run.stdout).trim().into();
            self.blanks = self.blanks.with("probe", &probed);
        }
        let flags =
            language.sanitize.iter().filter(|_| self.sanitize).flat_map(|flags| flags.0.clone());
        let builds = language
            .builds()
            .iter()
            .map(|build| Ok(self.located(build)?.into_iter().chain(flags.clone()).collect()));
        let builds: Vec<Vec<String>> = builds.collect::<Result<_>>()?;
        let run =
            self.located(language.run.as_ref().context("the language has no `run` command")?)?;

        let mut renamed = None;
        if run.iter().any(|word| word.contains("{class}")) {
            let text = read_file(&self.path)?;
            let names = java::names(&text);
            self.blanks = self.blanks.with("class", names.class);
            renamed = Some((format!("{}.java", names.file), text));
        }
        let mut sources = vec![self.path.clone()];
        if !builds.is_empty() {
            let compilers: Vec<_> = builds.iter().map(|build| modified(&build[0])).collect();
            let recipe = (fs::read(&self.path)?, self.path.file_name(), &builds, compilers, probed);
            let entry = cache::Entry::new(&recipe, self.path.parent().unwrap_or(&self.path))?;
            let source = recipe.0;
            let folder =
                entry.find().map_or_else(|| self.compile(&builds, renamed, &source, &entry), Ok)?;
            self.blanks = self.blanks.with("dir", folder);
            sources.extend(entry.includes().unwrap_or_default());
        }
        Ok(Program {
            sources,
            time_factor: language.time_factor.unwrap_or(1.0),
            run,
            blanks: self.blanks,
            extra_memory: u64::from(language.extra_memory.unwrap_or(0)) * MB,
            is_sanitized: self.sanitize,
            _embedded: None,
        })
    }

    fn compile(
        &mut self,
        builds: &[Vec<String>],
        renamed: Option<(String, String)>,
        source: &[u8],
        entry: &cache::Entry,
    ) -> Result<PathBuf> {
        let workshop = entry.workshop()?;
        let (folder, deps) = (workshop.path.join("build"), workshop.path.join("deps"));
        fs::create_dir(&folder)?;
        let mut blanks = self.blanks.clone().with("dir", &folder).with("deps", &deps);
        let mut compiled = self.path.clone();
        if let Some((name, text)) = renamed {
            compiled = workshop.path.join(name);
            fs::write(&compiled, text)?;
            blanks = blanks.with("source", &compiled);
        }
        let mut complaint = None;
        for build in builds {
            let run = self.runner.run(
                &Job { command: blanks.fill(build), env: Vec::new(), limits: Limits::GENEROUS },
                b"",
            )?;
            let End::Exited(code) = run.end else {
                bail!(CompileError(format!(
                    "The compiler crashed, or went over its own limits.\n{}",
                    run.stderr
                )));
            };
            if code == 0 {
                ensure!(
                    fs::read(&self.path)? == source,
                    "{} changed while it was being compiled",
                    self.path.display()
                );
                let mut includes =
                    cache::prerequisites(&fs::read_to_string(&deps).unwrap_or_default());
                includes.retain(|path| *path != self.path);
                return entry.store(&folder, &includes);
            }
            complaint
                .get_or_insert(String::from_utf8_lossy(&run.stdout).into_owned() + &run.stderr);
        }
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        bail!(CompileError(
            complaint.unwrap_or_default().replace(&*compiled.to_string_lossy(), &file_name)
        ))
    }

    /// The command with its program's full path, since it runs in another folder.
    fn located(&self, command: &Words) -> Result<Vec<String>> {
        let mut words = command.0.clone();
        if !words[0].contains('{') {
            let found = which::which(&words[0]).ok().with_context(|| {
                format!("{} is not installed, or not on the PATH{}", words[0], self.advice())
            })?;
            words[0] = found.to_string_lossy().into();
        }
        Ok(words)
    }

    fn advice(&self) -> String {
        self.language.install.as_ref().map(|what| format!("; install {what}")).unwrap_or_default()
    }
}

/// Tells one installed version of a compiler from the next.
fn modified(program: &str) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(program).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
