//! The tests that cph, the editor extension, keeps for a source: `.cph/.SOURCE_HASH.prob`, in JSON.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::names::file_name;
use super::{Suite, plain_spaces};
use crate::text::{decode, read_file};

const FOLDER: &str = ".cph";

/// Competitive Companion, where cph has its problems from, uses the same fields.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// The site's name, and perhaps the contest's.
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub url: String,
    pub tests: Vec<Test>,
    /// In milliseconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    #[serde(default)]
    pub interactive: bool,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: String,
}

/// The file for this source, if `given` is nothing, or is or holds a folder of cph's.
pub fn find(source: &Path, given: Option<&Path>) -> Option<PathBuf> {
    let folder = match given {
        Some(file) if file.extension() == Some("prob".as_ref()) => return Some(file.into()),
        Some(folder) if folder.ends_with(FOLDER) => folder.into(),
        Some(folder) => folder.join(FOLDER),
        None => source.with_file_name(FOLDER),
    };
    // The hash is of the source's path, which changes when its folder is moved.
    let start = format!(".{}_", file_name(source));
    let is_its = |path: &PathBuf| {
        let name = file_name(path);
        let hash = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".prob"));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let files = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).filter(is_its);
    files.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}

impl Task {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let task: Self = serde_json::from_str(&read_file(path)?)
            .with_context(|| format!("{name} is no file of cph's"))?;
        ensure!(!task.tests.is_empty(), "{name} holds no tests");
        Ok(task)
    }

    /// Within what a manifest allows.
    pub fn seconds(&self) -> Option<f64> {
        self.time_limit
            .filter(|&limit| limit > 0.0)
            .map(|limit| (limit / 1000.0).clamp(0.01, 3600.0))
    }

    pub fn megabytes(&self) -> Option<u64> {
        self.memory_limit
            .filter(|&limit| limit > 0.0)
            .map(|limit| (limit.ceil() as u64).clamp(4, 1 << 20))
    }

    /// Each input and output, with plain spaces, Unix line ends and a last one.
    pub fn samples(&self) -> Vec<(String, String)> {
        let tidy = |text: &str| {
            plain_spaces(&decode(text.as_bytes())).trim_end_matches('\n').to_owned() + "\n"
        };
        self.tests.iter().map(|test| (tidy(&test.input), tidy(&test.output))).collect()
    }

    pub fn suite(&self) -> Suite {
        let named = |((input, output), number)| (format!("test {number}"), input, output);
        Suite::of(self.samples().into_iter().zip(1_usize..).map(named))
    }
}
