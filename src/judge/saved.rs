//! Failing inputs, kept as `.judge/<problem>/<number>.in` in the current folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Failure, Report};

fn folder(problem: &str) -> PathBuf {
    Path::new(".judge").join(problem)
}

/// The saved inputs, newest first.
pub fn inputs(problem: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder(problem)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    paths.sort_by(|a, b| natord::compare(&b.to_string_lossy(), &a.to_string_lossy()));
    paths
}

impl Report {
    /// Takes a failure and saves it, with its expected output if all of that is known.
    pub(super) fn keep(&mut self, folder: &str, mut failure: Failure, is_answered: bool) {
        match save(folder, &failure.input, is_answered.then_some(&failure.expected)) {
            Ok(path) => failure.saved = Some(path.display().to_string()),
            Err(error) => self
                .notes
                .push(format!("The failing input could not be saved under .judge: {error}.")),
        }
        self.failure = Some(failure);
    }
}

pub fn save(problem: &str, input: &str, expected: Option<&String>) -> io::Result<PathBuf> {
    let holds =
        |path: &Path, text: &str| fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes());
    let is_same = |path: &PathBuf| {
        holds(path, input)
            && expected.is_none_or(|expected| holds(&path.with_extension("out"), expected))
    };
    if let Some(same) = inputs(problem).into_iter().find(is_same) {
        return Ok(same);
    }
    fs::create_dir_all(folder(problem))?;
    for path in (1..u32::MAX)
        .map(|number| folder(problem).join(format!("{number}.in")))
        .filter(|path| !path.with_extension("out").exists())
    {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            file => file?.write_all(input.as_bytes())?,
        }
        expected.map(|expected| fs::write(path.with_extension("out"), expected)).transpose()?;
        return Ok(path);
    }
    Err(io::ErrorKind::StorageFull.into())
}
