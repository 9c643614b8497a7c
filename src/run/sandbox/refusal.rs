//! What a program tried in vain, and how the report says so.

use std::fmt;
use std::path::Path;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::text::{clip, some_of};

const SHARED_FOLDERS: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];
const TO_READ: &str = "A file to be read can be named under `reads` in judge.toml. ";
const TO_WRITE: &str = "It can write in the folder that TMPDIR names. ";
const TO_LIFT: &str = "If you trust the program, add --no-sandbox.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Read(String),
    Write(String),
    /// Of a file's mode, owner or dates. The path is relative if it is in the scratch folder.
    Alter(String),
    Start(String),
    Connection,
    Signal,
    /// A file that it looked for in its scratch folder, which starts empty.
    Absent(String),
}

/// What goes on from "to".
impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Read(path) | Self::Absent(path) => write!(formatter, "read {}", clip(path, 200)),
            Self::Write(path) => write!(formatter, "write {}", clip(path, 200)),
            Self::Alter(path) => {
                write!(formatter, "change the mode or dates of {}", clip(path, 200))
            }
            Self::Start(path) => write!(formatter, "start {}", clip(path, 200)),
            Self::Connection => write!(formatter, "open a network connection"),
            Self::Signal => write!(formatter, "signal a process that it did not start"),
        }
    }
}

impl Refusal {
    /// Programs' own words for one.
    pub const SIGNS: [&str; 4] =
        ["Permission denied", "Operation not permitted", "EACCES", "' is denied"];

    /// For a message that holds such words. To Python, a module in a closed folder is not there.
    pub fn advice_on(message: &str) -> Option<String> {
        let mut signs = Self::SIGNS.iter().chain(&["ModuleNotFoundError"]);
        signs.any(|sign| message.contains(sign)).then(|| {
            format!("Programs run in a sandbox, which may be what refused that. {TO_READ}{TO_LIFT}")
        })
    }

    /// Whether the program would not meet it on a contest's judge. There its code is all in one file,
    /// its own files are its to alter, and it may well be given the shared places for temporary files.
    pub fn is_ours_alone(&self, is_code: impl Fn(&Path) -> bool) -> bool {
        match self {
            Self::Read(path) => is_code(path.as_ref()),
            // Every JVM tries that one, and does as well without.
            Self::Write(path) if path.contains("hsperfdata") => false,
            Self::Write(path) => (Path::new(path).ancestors().take(2))
                .any(|folder| SHARED_FOLDERS.map(Path::new).contains(&folder)),
            Self::Alter(path) => !path.starts_with('/') && !path.contains(".."),
            Self::Start(_) => true,
            Self::Connection | Self::Signal | Self::Absent(_) => false,
        }
    }

    fn way_out(&self) -> Option<&'static str> {
        match self {
            Self::Read(_) | Self::Start(_) => Some(TO_READ),
            Self::Write(_) => Some(TO_WRITE),
            _ => None,
        }
    }

    /// Sentences on all that `who` tried, with what the user can do.
    pub fn explain(who: &str, refusals: &[Self]) -> Vec<String> {
        let (absent, refused): (Vec<_>, Vec<_>) =
            refusals.iter().partition(|it| matches!(it, Self::Absent(_)));
        let ways_out: IndexSet<_> = refused.iter().filter_map(|it| it.way_out()).collect();
        let ways_out: String = ways_out.into_iter().chain([TO_LIFT]).collect();
        let refused = (!refused.is_empty())
            .then(|| format!("The sandbox refused to let {who} {}. {ways_out}", some_of(refused)));
        let absent = (!absent.is_empty()).then(|| {
            format!(
                "In an empty scratch folder, {who} tried to {}. Read standard input instead, as by putting \
                 freopen under #ifndef ONLINE_JUDGE. If the problem names that file, add --input-file NAME.",
                some_of(absent)
            )
        });
        refused.into_iter().chain(absent).collect()
    }
}
