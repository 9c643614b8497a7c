//! The keys of a manifest as TOML gives them, each with its place for an error to point at.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::game::{Goal, Play};

pub type Text = Spanned<String>;
pub type ByName<T> = BTreeMap<Text, Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    pub title: String,
    pub site: String,
    pub source: String,
    pub rules: String,
    pub idea: String,
    pub note: String,
    pub cases: Option<Text>,
    pub max_cases: Option<Spanned<Value>>,
    pub input: Vec<Text>,
    pub kinds: ByName<Vec<Text>>,
    pub bounds: ByName<Vec<Value>>,
    pub decimals: ByName<Value>,
    pub words: ByName<Vec<String>>,
    pub require: Vec<Text>,
    pub pool: ByName<Vec<Text>>,
    pub sum: ByName<Value>,
    pub letters: ByName<String>,
    pub describe: ByName<String>,
    pub contains: ByName<Value>,
    pub distinct: Vec<Text>,
    pub increasing: Vec<Text>,
    pub nondecreasing: Vec<Text>,
    pub shape: ByName<String>,
    pub output: Option<Spanned<Value>>,
    pub case_label: Option<Text>,
    pub output_format: Option<String>,
    pub play: Play,
    pub goal: Goal,
    pub endless: Option<Spanned<Value>>,
    pub players: Option<Spanned<Vec<String>>>,
    pub time_limit: Option<Spanned<f64>>,
    pub memory_limit: Option<Spanned<u64>>,
    pub ignore_case: bool,
    pub tolerance: Option<Spanned<f64>>,
    pub many_outputs: bool,
    pub heap_game: Option<String>,
    pub guessed: bool,
    pub unread: Vec<String>,
    pub interactive: bool,
    pub input_file: Option<Text>,
    pub output_file: Option<Text>,
}

/// What is wrong with a manifest, and where in its text.
pub struct Mistake {
    pub place: Option<Range<usize>>,
    pub message: String,
}

pub type Parsed<T> = Result<T, Mistake>;

pub fn mistake<T>(place: &Spanned<T>, message: impl Display) -> Mistake {
    Mistake { place: Some(place.span()), message: message.to_string() }
}

impl Keys {
    pub fn parse(text: &str) -> Parsed<Self> {
        toml::from_str(text).map_err(|error| {
            let value = error.span().and_then(|place| text.get(place)).unwrap_or_default();
            let message = if value.contains('^') {
                r#"a power goes in quotes, as "10^9""#
            } else {
                error.message()
            };
            Mistake { place: error.span(), message: message.into() }
        })
    }
}
