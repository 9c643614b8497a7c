//! Which files of a problem's folder are what, and a note for each that seems meant but is not used.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::skeleton;
use super::starters::{is_starters, is_template_sample};
use crate::files::{Answers, Suite, is_ignored};
use crate::format::Format;
use crate::problem::Sample;
use crate::run::Languages;
use crate::text::{counted, decode, is_garbled, join, read_file, some_of};

const SAMPLES: [&str; 2] = ["samples", "sample"];
/// Extensions of files that may share a program's name without being meant as one.
const NO_PROGRAMS: [&str; 10] =
    ["md", "pdf", "tex", "html", "o", "class", "exe", "pyc", "h", "hpp"];

pub struct Contents<'a> {
    folder: &'a Path,
    languages: &'a Languages,
    /// In order, and without hidden ones.
    entries: Vec<PathBuf>,
    pub notes: Vec<String>,
}

impl<'a> Contents<'a> {
    pub fn new(folder: &'a Path, languages: &'a Languages) -> Self {
        let mut contents = Self { folder, languages, entries: entries(folder), notes: Vec::new() };
        let config = folder.join("judge.toml");
        let read = languages.config.as_ref().and_then(|path| path.canonicalize().ok());
        if config.is_file() && config.canonicalize().ok() != read {
            let config = config.display();
            contents
                .notes
                .push(format!("{config} was not read; to use it, add --config {config}."));
        }
        contents
    }

    /// Rules in a language that is not known are an error, as the folder would pass for one without.
    pub fn rules(&mut self) -> Result<Option<PathBuf>> {
        let before = self.notes.len();
        let rules = self.one_named("rules");
        ensure!(
            rules.is_some() || self.notes.len() == before,
            "{} has no rules.py, nor rules in another language\n{}",
            self.folder.display(),
            self.notes[before..].join("\n")
        );
        Ok(rules)
    }

    /// Of several, the user's own comes before the one that the folder started with, and then the
    /// one saved last is the one being worked on.
    pub fn solution(&mut self) -> Option<PathBuf> {
        self.named("solution").into_iter().max_by_key(|path| {
            let is_source = path.extension().is_some();
            let is_own = !(is_source && read_file(path).is_ok_and(|text| is_starters(&text)));
            (is_own, is_source, fs::metadata(path).and_then(|file| file.modified()).ok())
        })
    }

    /// A skeleton is none until it has been filled in, and neither is what may be a build of it.
    pub fn brute_forces(&mut self, format: &Format) -> Vec<PathBuf> {
        let mut found = self.named("brute");
        let before = self.notes.len();
        found.retain(|path| {
            if path.extension().is_none() {
                return self.notes.len() == before;
            }
            skeleton::unfinished(path, format).map(|note| self.notes.push(note)).is_none()
        });
        found
    }

    pub fn wrong(&mut self) -> Vec<PathBuf> {
        let files: Vec<_> = self.folders(&["wrong"]).flat_map(|folder| entries(folder)).collect();
        let folders = some_of(files.iter().filter(|it| it.is_dir()).map(|it| it.display()));
        if !folders.is_empty() {
            self.notes.push(format!("Not used, as wrong solutions are single files: {folders}."));
        }
        self.programs(files)
    }

    /// The programs with this stem, in any letter case unless some have it exactly.
    pub fn named(&mut self, stem: &str) -> Vec<PathBuf> {
        let has_stem = |path: &&PathBuf| lower_name(path).split('.').next() == Some(stem);
        let mut found = self.programs(self.entries.iter().filter(has_stem).cloned().collect());
        found.retain(|path| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)));
        let is_exact = |path: &PathBuf| path.file_stem() == Some(stem.as_ref());
        let has_exact = found.iter().any(is_exact);
        // `Solution` may be a build of `Solution.cpp`, or just as well a text.
        found.retain(|path| is_exact(path) || (!has_exact && path.extension().is_some()));
        found
    }

    /// The same where only one is used. Of several sources, that is the one whose language comes
    /// first in the table.
    pub fn one_named(&mut self, stem: &str) -> Option<PathBuf> {
        let mut found = self.named(stem);
        found.sort_by_key(|path| self.languages.rank(path).unwrap_or(usize::MAX));
        let (first, others) = found.split_first()?;
        let others =
            some_of(others.iter().filter(|it| it.extension().is_some()).map(|it| it.display()));
        if !others.is_empty() {
            self.notes.push(format!("Not used, as there is {}: {others}.", first.display()));
        }
        Some(first.clone())
    }

    /// Sources come before executables, which may be stale builds of them.
    fn programs(&mut self, mut files: Vec<PathBuf>) -> Vec<PathBuf> {
        files.retain(|path| path.is_file());
        let (mut programs, mut others): (Vec<_>, Vec<_>) = (files.into_iter())
            .partition(|path| path.extension().is_none() || self.languages.knows(path));
        others.retain(|path| !NO_PROGRAMS.iter().any(|it| path.extension() == Some(it.as_ref())));
        if !others.is_empty() {
            self.notes.push(format!(
                "Not used, as no language has the extension: {}. judge.toml can add one.",
                some_of(others.iter().map(|path| path.display()))
            ));
        }
        programs.sort_by_key(|path| path.extension().is_none());
        programs
    }

    fn folders(&self, names: &[&str]) -> impl Iterator<Item = &PathBuf> {
        self.entries.iter().filter(|path| path.is_dir() && names.contains(&&*lower_name(path)))
    }

    /// Tests beside `problem.toml`, and any under `samples/`.
    pub fn samples(&mut self, answers: Answers) -> Result<Vec<Sample>> {
        let folders: Vec<PathBuf> = self.folders(&SAMPLES).cloned().collect();
        let mut samples = self.samples_in(self.folder, 1, answers)?;
        for folder in &folders {
            samples.extend(self.samples_in(folder, usize::MAX, answers)?);
        }
        for other in self.entries.iter().filter(|path| path.is_dir() && !folders.contains(path)) {
            let count = Suite::scan(other, 2, answers).map_or(0, |suite| suite.tests.len());
            self.notes.extend((count > 0).then(|| {
                let (other, tests) = (other.display(), counted(count, "test"));
                format!("Not run: {tests} in {other}. Samples go in samples/, and `judge test` runs any others.")
            }));
        }
        self.notes.extend((samples.is_empty() && answers == Answers::Needed).then(|| {
            "The problem has no sample, so nothing holds it to the statement. Add samples/1.in and samples/1.out.".into()
        }));
        Ok(samples)
    }

    fn samples_in(&mut self, folder: &Path, depth: usize, answers: Answers) -> Result<Vec<Sample>> {
        let place = folder.display();
        let mut suite =
            Suite::scan(folder, depth, answers).with_context(|| format!("in {place}"))?;
        self.notes.extend(suite.notes.iter().map(|note| format!("In {place}: {note}")));
        let mut samples = Vec::new();
        for (input, output) in std::mem::take(&mut suite.tests) {
            let mut read = |name: &str| {
                let text = decode(&suite.read(name)?);
                let path = folder.join(name);
                ensure!(!is_garbled(&text), "{} is not UTF-8; save it as that", path.display());
                Ok(text)
            };
            let name = folder.join(&input).display().to_string();
            let output = output.as_deref().map(&mut read).transpose()?.unwrap_or_default();
            let input = read(&input)?;
            samples.push(Sample { name, is_starters: is_template_sample(&input), input, output });
        }
        Ok(samples)
    }
}

/// The program with this name. Two sources would leave it open which one is meant.
pub fn only(found: &[PathBuf]) -> Result<Option<PathBuf>> {
    if found.get(1).is_some_and(|second| second.extension().is_some()) {
        bail!("keep only one of {}", join(found.iter().map(|path| path.display()), " and "));
    }
    Ok(found.first().cloned())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths.filter(|path| !is_ignored(&lower_name(path))).collect();
    paths.sort();
    paths
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
