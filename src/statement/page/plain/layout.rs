//! How the formulas and the paragraphs of a plain text are spread over its lines.

use anyhow::{Result, ensure};

use super::super::unmarked::{RELATIONS, Style};
use super::{item, katex, mathjax};

const ADVICE: &str = "save the page, and name that file";
/// A line that is shorter was not ended by an editor's margin.
const LEAST_WRAPPED: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Each formula begins a line. It may follow a copy of itself with a sign a line.
    Katex {
        is_twice: bool,
    },
    /// Each ends a line.
    MathJax,
    /// Each is there twice in a row.
    Doubled,
    Typed,
}

impl Layout {
    pub fn of(lines: &[&str]) -> Result<Self> {
        let pairs = || lines.windows(2).map(|pair| (pair[0], pair[1]));
        let breaks = pairs().filter(|(_, next)| mathjax::is_continuation(next));
        // MathJax 3, as on Kattis, leaves only a line break for each.
        let gaps = breaks.clone().filter(|(line, _)| line.len() > 1 && line.ends_with([' ', '(']));
        let has_relation = lines.iter().any(|line| line.contains(RELATIONS));
        ensure!(has_relation || gaps.count() < 2, "the copy has lost its formulas: {ADVICE}");
        let is_twice = katex::is_twice(lines);
        if is_twice || katex::is_used(lines, breaks.clone().count()) {
            return Ok(Self::Katex { is_twice });
        }
        // Without the spaces that end KaTeX's lines, 10^5 would be read as 10.
        let is_torn = pairs().any(|(line, next)| {
            next == katex::LOWERED
                || (line.contains(RELATIONS) && line.ends_with("10") && next.parse::<u8>().is_ok())
        });
        ensure!(!is_torn, "the copy's formulas are torn apart: {ADVICE}");
        Ok(if lines.iter().any(|line| mathjax::is_doubled(line)) {
            Self::Doubled
        } else if breaks.count() >= 2 && !has(lines, &["<=", "0^", r"\le"]) {
            Self::MathJax
        } else {
            Self::Typed
        })
    }

    /// People who type a bound write `<=`, or at least mark a power.
    pub fn style(self, lines: &[&str]) -> Style {
        let has = |parts: &[&str]| has(lines, parts);
        match self {
            Self::Katex { .. } => Style::Exact,
            Self::Typed if !has(&["≤", "≦"]) || has(&["0^", "2^", "0⁵", "0⁹", "$"]) => {
                Style::Typed
            }
            _ => Style::Flattened,
        }
    }

    /// A line for each paragraph, item or line of a picture.
    pub fn join(self, lines: &[String]) -> Vec<String> {
        match self {
            Self::Katex { is_twice } => katex::join(lines, is_twice),
            Self::MathJax => mathjax::join(lines),
            Self::Doubled => lines.iter().map(|line| mathjax::halve(line)).collect(),
            Self::Typed => unwrap(lines),
        }
    }
}

fn has(lines: &[&str], parts: &[&str]) -> bool {
    lines.iter().any(|line| parts.iter().any(|part| line.contains(part)))
}

fn unwrap(lines: &[String]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    let mut is_open = false;
    for line in lines.iter().map(|line| line.trim()) {
        match joined.last_mut().filter(|last| is_open && goes_on(last, line)) {
            Some(last) => last.extend([" ", line]),
            None => joined.push(line.to_owned()),
        }
        is_open = line.len() >= LEAST_WRAPPED && !line.ends_with(['.', ':', ';', '!', '?', '。']);
    }
    joined
}

/// The items of a list may have neither bullets nor full stops, so two formulas never run on.
fn goes_on(line: &str, next: &str) -> bool {
    let is_open = |it: char| it.is_lowercase() || RELATIONS.contains(&it) || "(,*+".contains(it);
    let ends_open = line.chars().rev().take(2).all(is_open) || line.ends_with(RELATIONS);
    let begins_open = next.chars().take(2).all(is_open) || next.starts_with(['(', '<', '≤', '—']);
    !next.is_empty() && item(next).is_none() && (ends_open || begins_open)
}
