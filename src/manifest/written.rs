//! The keys of a manifest, as they are gathered and then written.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use serde_json::json;

use crate::text::join;

/// In the order of a manifest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Input,
    Kinds,
    Bounds,
    Decimals,
    Letters,
    Words,
    Sum,
    Shape,
    Pool,
    Distinct,
    Increasing,
    Nondecreasing,
    Require,
}

const SPELLINGS: [&str; 13] = [
    "input",
    "kinds",
    "bounds",
    "decimals",
    "letters",
    "words",
    "sum",
    "shape",
    "pool",
    "distinct",
    "increasing",
    "nondecreasing",
    "require",
];

#[derive(Default)]
pub struct Keys {
    /// Those of each key, with their names if it is a table.
    entries: BTreeMap<Key, Vec<(Option<String>, String)>>,
    names: BTreeSet<String>,
}

impl Keys {
    /// The first of the usual names that is free, or else one with a number.
    pub fn new_name(&mut self, usual: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", usual[0]));
        let mut names = usual.iter().map(|&name| name.to_owned()).chain(numbered);
        names.find(|name| self.names.insert(name.clone())).expect("no end")
    }

    /// Adds to a table.
    pub fn set(&mut self, key: Key, name: &str, value: impl Display) {
        self.entries.entry(key).or_default().push((Some(name.into()), value.to_string()));
    }

    /// Adds to an array.
    pub fn push(&mut self, key: Key, text: &str) {
        self.entries.entry(key).or_default().push((None, quoted(text)));
    }

    pub fn bound(&mut self, name: &str, low: impl Display, high: impl Display) {
        self.set(Key::Bounds, name, format!("[{low}, {high}]"));
    }

    pub fn text(&self) -> String {
        let line = |(&key, entries): (&Key, &Vec<(Option<String>, String)>)| {
            let spelled = entries.iter().map(|(name, value)| match name {
                Some(name) if is_bare(name) => format!("{name} = {value}"),
                Some(name) => format!("{} = {value}", quoted(name)),
                None => value.clone(),
            });
            let (open, close) = if entries[0].0.is_some() { ("{ ", " }") } else { ("[", "]") };
            format!("{} = {open}{}{close}\n", SPELLINGS[key as usize], join(spelled, ", "))
        };
        self.entries.iter().map(line).collect()
    }
}

/// Whether TOML takes it as a key without quotes.
fn is_bare(name: &str) -> bool {
    name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A JSON string is also one in TOML, as long as it has no control character.
pub fn quoted(text: &str) -> String {
    json!(text).to_string()
}

pub fn array(texts: &[String]) -> String {
    format!("[{}]", join(texts.iter().map(|text| quoted(text)), ", "))
}
