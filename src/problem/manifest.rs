//! The TOML that states a problem: `problem.toml` for users, and the same text in the catalogue.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Output, layout};
use crate::format::Format;
use crate::game::Play;

/// All that a problem says of itself, short of its rules as code.
pub struct Statement {
    pub title: String,
    /// The judge or site that it comes from, and where on it.
    pub source: String,
    /// The rules in words.
    pub rules: String,
    /// Why the answer is what it is.
    pub idea: String,
    pub note: String,
    pub format: Format,
    pub output: Output,
    pub play: Play,
    pub time_limit: Duration,
    pub memory_mb: u64,
    pub ignore_case: bool,
    /// Whether slower languages get more time.
    pub allowance: bool,
    /// Whether the answer may go to the file that `OUTPUT_PATH` names.
    pub output_path: bool,
    /// The take-and-break game that one heap of this game is, such as `octal:0.77`.
    pub heap_game: Option<String>,
}

pub(super) type Table<T> = BTreeMap<Spanned<String>, Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    title: String,
    site: String,
    source: String,
    rules: String,
    idea: String,
    note: String,
    pub cases: Option<Spanned<String>>,
    pub max_cases: Option<Spanned<Value>>,
    pub input: Vec<Spanned<String>>,
    pub bounds: Table<Vec<Value>>,
    pub sum: Table<Value>,
    pub letters: Table<String>,
    pub contains: Table<Value>,
    pub distinct: Vec<Spanned<String>>,
    pub increasing: Vec<Spanned<String>>,
    output: Option<Spanned<Value>>,
    play: Play,
    time_limit: Option<Spanned<f64>>,
    memory_limit: Option<Spanned<u64>>,
    ignore_case: bool,
    heap_game: Option<String>,
}

/// What is wrong with a manifest, and where in its text.
pub(super) struct Mistake(pub Option<Range<usize>>, pub String);

pub(super) fn mistake<T>(place: &Spanned<T>, message: impl Display) -> Mistake {
    Mistake(Some(place.span()), message.to_string())
}

impl Statement {
    pub fn parse(text: &str) -> Result<Self> {
        let manifest = toml::from_str(text).map_err(|error| {
            let is_power = error
                .span()
                .and_then(|place| text.get(place))
                .is_some_and(|value| value.contains('^'));
            Mistake(
                error.span(),
                if is_power { r#"a power goes in quotes, as "10^9""# } else { error.message() }
                    .into(),
            )
        });
        manifest.and_then(Manifest::statement).map_err(|Mistake(place, message)| match place {
            Some(place) => {
                let line = text[..place.start].matches('\n').count();
                anyhow!(
                    "line {}: {message}\n    {}",
                    line + 1,
                    text.lines().nth(line).unwrap_or_default().trim()
                )
            }
            None => anyhow!(message),
        })
    }
}

impl Manifest {
    fn statement(self) -> Result<Statement, Mistake> {
        let (seconds, megabytes) = match self.site.as_str() {
            "CSES" => (1.0, 512),
            "AtCoder" => (2.0, 1024),
            _ => (2.0, 256),
        };
        Ok(Statement {
            format: layout::format(&self)?,
            output: self.output()?,
            time_limit: Duration::from_secs_f64(
                within(&self.time_limit, 0.01, 3600.0, "seconds")?.unwrap_or(seconds),
            ),
            memory_mb: within(&self.memory_limit, 4, 1 << 20, "MB")?.unwrap_or(megabytes),
            ignore_case: self.ignore_case || self.site == "Kattis",
            allowance: self.site != "CSES",
            output_path: self.site == "HackerRank",
            source: format!("{} {}", self.site, self.source).trim().to_owned(),
            title: self.title,
            rules: self.rules.trim().to_owned(),
            idea: self.idea.trim().to_owned(),
            note: self.note.trim().to_owned(),
            play: self.play,
            heap_game: self.heap_game,
        })
    }

    fn output(&self) -> Result<Output, Mistake> {
        let wanted = match self.play {
            Play::Scoring => {
                r#"in scoring play, output is "difference", "total" or three words, such as ["First", "Second", "Draw"]"#
            }
            _ => {
                r#"output is two different words, such as ["First", "Second"]; for a score, set play = "scoring""#
            }
        };
        let output = self
            .output
            .as_ref()
            .ok_or(Mistake(None, format!("the key `output` is missing: {wanted}")))?;
        let word = |value: &Value| match value {
            Value::String(word) if !word.trim().is_empty() => Some(word.trim().to_owned()),
            Value::Integer(number) => Some(number.to_string()),
            _ => None,
        };
        let count = if self.play == Play::Scoring { 3 } else { 2 };
        let parsed = match (output.get_ref(), self.play) {
            (Value::Array(words), _) => {
                let words: Option<Vec<_>> = words.iter().map(word).collect();
                words
                    .filter(|words| words.len() == count && words[0] != words[1])
                    .map(Output::Words)
            }
            (Value::String(kind), Play::Scoring) if kind == "difference" => {
                Some(Output::Difference)
            }
            (Value::String(kind), Play::Scoring) if kind == "total" => Some(Output::Total),
            (Value::Table(table), Play::Normal) => {
                table.get("text").and_then(word).map(Output::Text)
            }
            _ => None,
        };
        parsed.ok_or_else(|| mistake(output, wanted))
    }
}

fn within<T: Copy + PartialOrd + Display>(
    limit: &Option<Spanned<T>>,
    low: T,
    high: T,
    unit: &str,
) -> Result<Option<T>, Mistake> {
    match limit {
        Some(limit) if !(low..=high).contains(limit.get_ref()) => {
            Err(mistake(limit, format!("this limit must be from {low} to {high} {unit}")))
        }
        _ => Ok(limit.as_ref().map(|limit| *limit.get_ref())),
    }
}
