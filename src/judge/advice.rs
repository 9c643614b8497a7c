//! Notes and doubts on the solution's language and on the machine, where those may bear on a verdict.

use super::Submission;
use crate::check::{Checker, Trial, Verdict};
use crate::run::{End, are_visible};
use crate::text::{counted, read_file};

pub fn notes(submission: &Submission, failed: Option<&Trial>) -> Vec<String> {
    let program = &submission.program;
    let mut notes: Vec<String> = submission.checker.iter().filter_map(Checker::note).collect();
    if !are_visible() {
        notes.push(
            "This system does not show what a running program uses, so its time and memory are known only once it ends or the clock stops it.".into(),
        );
    }
    let Some(trial) = failed else { return notes };
    if trial.run.end == End::OverTime && program.is_cpython() && program.wanted_language.is_none() {
        notes.push(
            "This ran under CPython. Most sites also offer PyPy, which is often several times faster; to judge with it, add --language pypy.".into(),
        );
    }
    notes
}

/// Ways in which the site may run this program otherwise, and pass it.
pub fn doubts(submission: &Submission, failed: &Trial) -> Vec<String> {
    let program = &submission.program;
    let mentions = |text| {
        program.sources.iter().any(|path| read_file(path).is_ok_and(|code| code.contains(text)))
    };
    let doubt = match failed.verdict() {
        Verdict::TimeLimit => program.wanted_language.as_ref().map(|name| {
            format!("The site runs this under {name}, which is faster, and is not installed here. Install it (Debian: pypy3 for PyPy).")
        }),
        Verdict::WrongAnswer if mentions("%I64") => {
            Some("%I64d means 64 bits only on Windows. Write %lld, which does so everywhere.".into())
        }
        _ => None,
    };
    Vec::from_iter(doubt)
}

pub fn note_on_lone_time_outs(count: usize) -> Option<String> {
    (count > 0).then(|| {
        format!(
            "Not counted: {} that went over the time limit, but not when repeated. The machine was busy, or the solution's time varies.",
            counted(count, "run")
        )
    })
}
