//! The numbers and words of an input, one at a time, and the line that each is on.

use anyhow::{Error, Result, anyhow};

use super::{Int, Span};
use crate::text::{clip, counted};

/// How an error message names a value. It is built only if there is an error.
pub type Name<'a> = &'a dyn Fn() -> String;

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token taken.
    pub line: usize,
    /// Whether a line must hold exactly the values that the format puts on it.
    by_line: bool,
    is_mid_line: bool,
    is_at_start: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, by_line: bool) -> Self {
        Self { rest: text, line: 1, by_line, is_mid_line: false, is_at_start: true }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn next(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_start();
        let gap = &self.rest[..self.rest.len() - start.len()];
        let breaks = gap.bytes().filter(|&byte| byte == b'\n').count();
        if start.is_empty() || (self.by_line && self.is_mid_line && breaks > 0) {
            return None;
        }
        let (token, rest) = start.split_at(start.find(char::is_whitespace).unwrap_or(start.len()));
        self.rest = rest;
        self.line += breaks;
        self.is_mid_line = true;
        self.is_at_start = false;
        Some(token)
    }

    pub fn end_line(&mut self, last: Name) -> Result<()> {
        if self.by_line
            && self.is_mid_line
            && let Some(extra) = self.next()
        {
            let extra = clip(extra, 40);
            return Err(self
                .error(format!("the line should end after {}, but \"{extra}\" follows", last())));
        }
        self.is_mid_line = false;
        Ok(())
    }

    pub fn integer(&mut self, name: Name, span: &Span) -> Result<Int> {
        let token = self.next();
        let value = token.and_then(|token| token.parse().ok());
        value.filter(|value| span.contains(value)).ok_or_else(|| {
            let found = token.map_or("missing".into(), |token| format!("\"{}\"", clip(token, 40)));
            self.error(format!("{} is {found}; it must be an integer {}", name(), within(span)))
        })
    }

    pub fn word(&mut self, name: Name, alphabet: &str, length: usize) -> Result<Vec<Int>> {
        let word = if length == 0 { "" } else { self.next().unwrap_or("") };
        let found = word.chars().count();
        if found != length {
            let wanted = counted(length, "letter");
            return Err(self.error(format!("{} must have {wanted}, not {found}", name())));
        }
        let index = |letter: char| {
            alphabet.find(letter).map(|index| index as Int).ok_or_else(|| {
                let name = name();
                self.error(format!(
                    "{name} holds \"{letter}\"; its letters must be among {alphabet}"
                ))
            })
        };
        word.chars().map(index).collect()
    }

    /// The length of the next word, for a string that comes without it. Where it may be empty, it
    /// is if its line is, or if the next word is something else.
    pub fn length_ahead(&mut self, name: Name, span: &Span, alphabet: &str) -> Result<Int> {
        let mut ahead = *self;
        let mut word = ahead.next().unwrap_or_default();
        if span.contains(&0) {
            let breaks = ahead.line - self.line;
            let is_after_a_line = !self.is_mid_line && !self.is_at_start;
            let has_line_ended = breaks > usize::from(is_after_a_line);
            if has_line_ended || !word.chars().all(|letter| alphabet.contains(letter)) {
                word = "";
            }
            if has_line_ended && !self.is_mid_line {
                self.enter_line();
            }
        }
        let length = word.chars().count() as Int;
        if span.contains(&length) {
            return Ok(length);
        }
        let name = name();
        Err(ahead
            .error(format!("the string's length {name} is {length}; it must be {}", within(span))))
    }

    /// Moves into the next line without taking a token.
    fn enter_line(&mut self) {
        if !self.is_at_start {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
            self.line += 1;
        }
        self.is_at_start = false;
        self.is_mid_line = true;
    }

    pub fn error(&self, message: String) -> Error {
        anyhow!("line {}: {message}", self.line)
    }
}

fn within(span: &Span) -> String {
    format!("from {} to {}", span.start(), span.end())
}
