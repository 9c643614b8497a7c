//! The input on which a solution is slowest, and why.

use super::{BOLD, duration, paint, paragraph};
use crate::check::Verdict;
use crate::lab::{Costliest, Report};
use crate::text::clip;

/// Below this part of the limit, the slowest input is of no interest.
const NOTABLE: f64 = 0.1;

pub fn time_out(report: &Report) -> String {
    let is_slow = report.failure.as_ref().is_some_and(|it| it.verdict == Verdict::TimeLimit);
    let Some(costliest) =
        report.costliest.as_ref().filter(|it| is_slow && it.seconds >= report.time_limit_seconds)
    else {
        return String::new();
    };
    let lines = [
        Some(("Pattern", costliest.pattern.clone())),
        costliest.growth.map(|growth| ("Growth", growth.into())),
        costliest.line.map(|line| {
            (
                "Hot line",
                format!("{line}: {}", clip(costliest.code.as_deref().unwrap_or_default(), 80)),
            )
        }),
    ];
    let indent = " ".repeat(10);
    let line = |(label, text): (&str, String)| {
        paint(BOLD, format!("{label:<10}")) + &paragraph(&text, &indent)[indent.len()..]
    };
    lines.into_iter().flatten().map(line).collect()
}

pub fn slowest(report: &Report) -> String {
    let notable =
        report.costliest.iter().filter(|it| it.seconds > NOTABLE * report.time_limit_seconds);
    let sentence = |it: &Costliest| {
        paragraph(
            &format!("The costliest pattern took {} ({}).", duration(it.seconds), it.pattern),
            "",
        )
    };
    notable.map(sentence).collect()
}
