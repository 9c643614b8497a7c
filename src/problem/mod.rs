//! A problem: rules, a format and output words, behind one face whatever the game.

mod answer;
mod layout;
mod manifest;
mod output;
mod reach;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use crate::format::{Case, Rng};
use crate::game::Score;
use crate::oracle::Oracle;
pub use answer::{DEEP_SEARCH, Evidence};
pub use manifest::Statement;
pub use output::{Answer, Output};
pub use reach::Reach;

pub struct Problem {
    pub name: String,
    pub statement: Statement,
    pub samples: Vec<Sample>,
    /// The solution that comes with the problem.
    pub solution: Option<Source>,
    /// Solutions known to be wrong, named `<fault>.<verdict>.<extension>`.
    pub wrong: Vec<Source>,
    pub theory: Option<Theory>,
    pub query: Option<Query>,
    pub oracle: Mutex<Box<dyn Oracle>>,
}

pub struct Sample {
    pub name: String,
    pub input: String,
    pub output: String,
}

/// A program's file, on disk or embedded in the judge.
#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Embedded { name: String, text: &'static str },
}

/// What is known of a game beyond its rules. It is on trial: see [`Problem::search`].
pub struct Theory {
    pub answer: Box<dyn Fn(&Case) -> Answer + Send + Sync>,
    /// Turns a random case into a critical one, as a rule a loss. The result is judged like any
    /// other case, so a miss costs nothing but time.
    pub craft: Option<fn(&mut Case, &mut Rng)>,
    /// Cases on which solutions are known to break.
    pub hard: fn() -> Vec<Case>,
}

/// Builds an answer that is more than a winner or a score, from the oracle's values of cases.
pub type Query = fn(&Case, &mut dyn FnMut(&Case) -> Option<Score>) -> Option<Answer>;

impl Problem {
    pub fn title(&self) -> &str {
        if self.statement.title.is_empty() { &self.name } else { &self.statement.title }
    }

    pub fn oracle(&self) -> MutexGuard<'_, Box<dyn Oracle>> {
        self.oracle.lock().expect("no search panicked")
    }
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Embedded { name, .. } => name.clone(),
        }
    }

    pub fn text(&self) -> anyhow::Result<String> {
        match self {
            Self::File(path) => crate::text::read_file(path),
            Self::Embedded { text, .. } => Ok((*text).to_owned()),
        }
    }
}
