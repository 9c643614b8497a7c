//! What a program tried in vain, and how the report says so.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{clip, some_of};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Read(String),
    Write(String),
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
            Self::Connection => write!(formatter, "open a network connection"),
            Self::Signal => write!(formatter, "signal a process that it did not start"),
        }
    }
}

impl Refusal {
    /// Programs' own words for one.
    pub const SIGNS: [&str; 3] = ["Permission denied", "Operation not permitted", "EACCES"];

    /// For a message that holds such words.
    pub fn advice_on(message: &str) -> Option<&'static str> {
        Self::SIGNS.iter().any(|sign| message.contains(sign)).then_some(
            "Programs run in a sandbox, which may be what refused that. If you trust them, add --no-sandbox.",
        )
    }

    /// Sentences on all that `who` tried, with what the user can do.
    pub fn explain(who: &str, refusals: &[Self]) -> Vec<String> {
        let (absent, refused): (Vec<_>, Vec<_>) =
            refusals.iter().partition(|it| matches!(it, Self::Absent(_)));
        let refused = (!refused.is_empty()).then(|| {
            format!(
                "The sandbox refused to let {who} {}. If you trust the program, add --no-sandbox.",
                some_of(refused)
            )
        });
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
