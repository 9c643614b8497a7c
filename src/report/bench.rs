//! The table of `judge bench`.

use super::{BOLD, duration, heading, paint, paragraph, style_of, table};
use crate::judge::Verdict;
use crate::judge::bench::Timing;
use crate::text::escape;

pub fn timings(problem: &str, timings: &[Timing], repeats: usize) -> String {
    let row = |timing: &Timing| {
        let mut row = vec![
            paint(style_of(timing.verdict), timing.verdict.words().0),
            escape(&timing.solution),
        ];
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
    };
    let names = heading(&[
        "",
        "solution",
        "median",
        "spread",
        "memory",
        "of limit",
        "1/10 size",
        "1/100 size",
    ]);
    let rows: Vec<_> = std::iter::once(names).chain(timings.iter().map(row)).collect();
    let untimed = timings.iter().filter_map(|timing| {
        Some(paragraph(
            &format!("{} was not timed. {}", timing.solution, timing.message.as_ref()?),
            "",
        ))
    });
    format!(
        "{}   CPU time over {repeats} runs, on the largest input that each finds slowest\n\n{}{}",
        paint(BOLD, problem),
        table("<<>>>>>>", &rows),
        untimed.map(|text| format!("\n{text}")).collect::<String>(),
    )
}
