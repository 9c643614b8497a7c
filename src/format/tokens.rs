//! The numbers and words of an input, one at a time, and the line that each is on.

use anyhow::{Error, Result, anyhow};

use super::{Int, Notation, Span};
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

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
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
        // An empty list leaves a blank line, which must not be taken for a later one's.
        if !self.is_mid_line {
            self.take_empty_line();
        }
        self.is_mid_line = false;
        Ok(())
    }

    pub fn value(&mut self, name: Name, notation: &Notation, span: &Span) -> Result<Int> {
        let token = self.next();
        let value = token.and_then(|token| notation.parse(token));
        let value = value.filter(|value| span.contains(value));
        value.ok_or_else(|| self.wrong(name, token, &notation.demand(span)))
    }

    pub fn wrong(&self, name: Name, token: Option<&str>, demand: &str) -> Error {
        let found = token.map_or("missing".into(), |token| format!("\"{}\"", clip(token, 40)));
        self.error(format!("{} is {found}; it must be {demand}", name()))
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
        let word = ahead.next().unwrap_or_default();
        let is_empty = span.contains(&0)
            && (self.take_empty_line() || !word.chars().all(|letter| alphabet.contains(letter)));
        let length = if is_empty { 0 } else { word.chars().count() };
        ahead.length_within("string", name, length, span)
    }

    /// The length of a list that runs to the end of its line.
    pub fn count_ahead(&mut self, name: Name, span: &Span) -> Result<Int> {
        let mut ahead = *self;
        let is_empty = (span.contains(&0) && self.take_empty_line()) || ahead.next().is_none();
        let others = ahead.rest.split('\n').next().unwrap_or_default().split_whitespace();
        let length = if is_empty { 0 } else { 1 + others.count() };
        ahead.length_within("list", name, length, span)
    }

    fn length_within(&self, kind: &str, name: Name, length: usize, span: &Span) -> Result<Int> {
        Some(length as Int).filter(|length| span.contains(length)).ok_or_else(|| {
            let name = name();
            self.error(format!(
                "the {kind}'s length {name} is {length}; it must be {}",
                within(span)
            ))
        })
    }

    /// Whether the line to be read has no more tokens, though a later one has. If so, it is entered.
    fn take_empty_line(&mut self) -> bool {
        let mut ahead = *self;
        ahead.next();
        let is_after_a_line = !self.is_mid_line && !self.is_at_start;
        let is_empty = ahead.line - self.line > usize::from(is_after_a_line);
        if is_empty && !self.is_mid_line {
            self.enter_line();
        }
        is_empty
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
