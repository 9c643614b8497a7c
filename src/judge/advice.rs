//! Notes on the solution's language and on the machine, where those may bear on a verdict.

use super::Submission;
use crate::check::{Checker, Interactor, Trial, Verdict};
use crate::run::{End, are_visible};
use crate::text::{counted, read_file};

pub fn notes(submission: &Submission, failed: Option<&Trial>) -> Vec<String> {
    let program = &submission.program;
    let mut notes: Vec<String> = submission.checker.iter().filter_map(Checker::note).collect();
    notes.extend(submission.interactor.iter().filter_map(Interactor::note));
    if !are_visible() {
        notes.push(
            "This system does not show what a running program uses, so its time and memory are known only once it ends or the clock stops it.".into(),
        );
    }
    let Some(trial) = failed else { return notes };
    if trial.run.end == End::OverTime && program.is_cpython() {
        notes.push(
            "This ran under CPython. Most sites also offer PyPy, which is often several times faster; to judge with it, add --language pypy.".into(),
        );
    }
    let mentions = |text| {
        program.sources.iter().any(|path| read_file(path).is_ok_and(|code| code.contains(text)))
    };
    if trial.verdict() == Verdict::WrongAnswer && mentions("%I64") {
        notes.push("%I64d means 64 bits only on Windows. %lld does so everywhere.".into());
    }
    notes
}

pub fn note_on_lone_time_outs(count: usize) -> Option<String> {
    (count > 0).then(|| {
        format!(
            "Not counted: {} that went over the time limit, but not when repeated. The machine was busy, or the solution's time varies.",
            counted(count, "run")
        )
    })
}
