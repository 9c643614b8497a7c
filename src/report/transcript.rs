//! What the judge and a solution said to each other.

use super::{BAD, BOLD, DIM, paint};
use crate::run::SpokenLine;
use crate::text::{counted, escape};

pub fn transcript(lines: &[SpokenLine]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let key = paint(DIM, "(< to the solution, > from it)");
    let mut text = format!("{} {key}\n", paint(BOLD, "Transcript"));
    let mut next = 1;
    for SpokenLine { line, from, text: said, remark } in lines {
        if *line > next {
            text += &(paint(DIM, format!("  … {}", counted(line - next, "more line"))) + "\n");
        }
        let remark = remark.as_ref().map(|remark| paint(BAD, format!("    ← {remark}")));
        text += &format!("{} {}{}\n", from.sign(), escape(said), remark.unwrap_or_default());
        next = line + 1;
    }
    text
}
