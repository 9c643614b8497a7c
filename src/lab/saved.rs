//! Failing inputs, kept as `.judge/<folder>/<number>.in` in the current folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

fn path_of(folder: &str) -> PathBuf {
    Path::new(".judge").join(folder)
}

/// The saved inputs, newest first.
pub fn inputs(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(path_of(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    paths.sort_by(|a, b| natord::compare(&b.to_string_lossy(), &a.to_string_lossy()));
    paths
}

/// Gives the path of the input, which is an earlier one if that holds the same.
pub fn save(folder: &str, input: &str, expected: Option<&str>) -> io::Result<PathBuf> {
    let holds =
        |path: &Path, text: &str| fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes());
    let is_same = |path: &PathBuf| {
        holds(path, input)
            && expected.is_none_or(|expected| holds(&path.with_extension("out"), expected))
    };
    if let Some(same) = inputs(folder).into_iter().find(is_same) {
        return Ok(same);
    }
    fs::create_dir_all(path_of(folder))?;
    let paths = (1..u32::MAX).map(|number| path_of(folder).join(format!("{number}.in")));
    for path in paths.filter(|path| !path.with_extension("out").exists()) {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            file => file?.write_all(input.as_bytes())?,
        }
        if let Some(expected) = expected {
            fs::write(path.with_extension("out"), expected)?;
        }
        return Ok(path);
    }
    Err(io::ErrorKind::StorageFull.into())
}
