//! A problem's input in words, section by section.

use super::{BOLD, NOTE, paint, paragraph};
use crate::format::Format;
use crate::manifest::Statement;
use crate::text::{escape, join};

/// Nothing if the body is empty.
pub fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("{}\n{body}\n", paint(BOLD, title)) }
}

pub fn input(format: &Format) -> String {
    let sentences = format.sentences().into_iter().enumerate();
    let lines = sentences.map(|(index, line)| paragraph(&line, if index == 0 { "" } else { "  " }));
    section("Input", lines.collect())
}

/// `limits` is their last line.
pub fn bounds(format: &Format, limits: &str) -> String {
    let lines = format.bounds().into_iter().chain([limits.into()]);
    section("Bounds", escape(&join(lines, "\n")) + "\n")
}

pub fn limits(statement: &Statement) -> String {
    format!("{} s and {} MB", statement.time_limit.as_secs_f64(), statement.memory_mb)
}

pub fn unread(statement: &Statement) -> String {
    let item = |it: &String| format!("{} {}\n", paint(NOTE, "?"), paragraph(it, "  ").trim());
    section("Unread", statement.unread.iter().map(item).collect())
}
