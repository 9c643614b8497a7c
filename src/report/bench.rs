//! The table of `judge bench`.

use super::{BOLD, duration, heading, paint, paragraph, style_of, table};
use crate::bench::Timing;
use crate::check::Verdict;
use crate::text::escape;

const COLUMNS: [&str; 8] =
    ["", "solution", "median", "spread", "memory", "of limit", "1/10 size", "1/100 size"];
/// The verdict and the name go to the left, and the figures to the right.
const ALIGNMENT: &str = "<<>>>>>>";

pub fn timings(problem: &str, timings: &[Timing], repeats: usize) -> String {
    let mut rows = vec![heading(&COLUMNS)];
    rows.extend(timings.iter().map(row));
    let mut text = format!(
        "{}   CPU time over {repeats} runs, on the largest input that each finds slowest\n\n{}",
        paint(BOLD, problem),
        table(ALIGNMENT, &rows),
    );
    for timing in timings {
        if let Some(message) = &timing.message {
            text += "\n";
            text += &paragraph(&format!("{} was not timed. {message}", timing.solution), "");
        }
        if let Some(pattern) = &timing.pattern {
            text += "\n";
            text += &paragraph(
                &format!("{} is slowest on this pattern. {pattern}.", timing.solution),
                "",
            );
        }
    }
    text
}

fn row(timing: &Timing) -> Vec<String> {
    let verdict = paint(style_of(timing.verdict), timing.verdict.code());
    let mut row = vec![verdict, escape(&timing.solution)];
    if timing.verdict == Verdict::Accepted {
        row.extend([
            duration(timing.median_seconds),
            format!("{} to {}", duration(timing.min_seconds), duration(timing.max_seconds)),
            format!("{:.0} MB", timing.peak_memory_mb),
            format!("{:.1}%", 100.0 * timing.share_of_limit),
            duration(timing.tenth_seconds),
            duration(timing.hundredth_seconds),
        ]);
    }
    row
}
