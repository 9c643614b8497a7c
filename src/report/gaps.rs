//! What an acceptance leaves open: the sizes that were not run, the answers that were not checked,
//! the lines that were not reached, and undefined behaviour.

use super::{BOLD, NOTE, excerpt, heading, paint, paragraph, table};
use crate::lab::{Report, Shortfall, Size, Sizes, UndefinedBehaviour};
use crate::reference::Evidence;
use crate::text::{clip, counted, escape, grouped, join};

/// For the headline.
pub fn shortfalls(report: &Report) -> Option<String> {
    let clause = |Shortfall { name, reached, bound, .. }: &Shortfall| {
        let [reached, bound] = [reached, bound].map(|&it| grouped(it as usize));
        format!("{} reached only {reached} of {bound}", escape(name))
    };
    Some(join(report.shortfalls.iter().map(clause), ", ")).filter(|text| !text.is_empty())
}

pub fn unchecked(report: &Report) -> String {
    if report.unchecked == 0 {
        return String::new();
    }
    let has_lengths = report.sizes.iter().any(|sizes| sizes.longest.length > 0);
    let has_values = report.sizes.iter().any(|sizes| sizes.greatest.magnitude > 0);
    let value = |size: Size| grouped(size.magnitude as usize);
    let row = |&Sizes { evidence, longest, greatest }: &Sizes| {
        let mut cells = [grouped(longest.length), value(greatest)];
        if has_lengths && has_values {
            cells[0] += &format!(", with values to {}", value(longest));
            cells[1] += &format!(", at length {}", grouped(greatest.length));
        }
        let [length, values] = cells;
        [evidence.name().into(), length, values].into()
    };
    let rows = report
        .sizes
        .iter()
        .filter(|it| ![Evidence::Stored, Evidence::Rules].contains(&it.evidence));
    let mut rows: Vec<Vec<String>> =
        std::iter::once(heading(&["checked against", "longest case", "greatest value"]))
            .chain(rows.map(row))
            .collect();
    for row in &mut rows {
        let mut is_shown = [true, has_lengths, has_values].into_iter();
        row.retain(|_| is_shown.next() == Some(true));
    }
    let count = counted(report.unchecked, report.noun());
    let text = if report.is_played {
        format!(
            "In {count} the judge did not know the best moves, and made random and extreme ones. A mistake may have gone unpunished there."
        )
    } else {
        format!(
            "The answers to {count} were not checked. Those ran only for time, memory and crashes."
        )
    };
    paragraph(&text, "") + &table("<<<", &rows)
}

pub fn unreached(report: &Report) -> String {
    const LISTED: usize = 10;
    let lines = Vec::from_iter(report.unreached_lines.iter().flatten().copied());
    let spell = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let mut runs: Vec<String> = lines.chunk_by(|a, b| a + 1 == *b).map(spell).collect();
    if runs.len() > LISTED {
        runs.splice(LISTED.., ["and more".into()]);
    }
    let noun = match lines.len() {
        0 => return String::new(),
        1 => "line",
        _ => "lines",
    };
    paragraph(
        &format!(
            "No traced input reached the code on {noun} {}, so a fault there may not have shown.",
            join(runs, ", ")
        ),
        "",
    )
}

/// The line of the source at which it happens.
pub fn code(found: &UndefinedBehaviour) -> String {
    found.code.iter().map(|code| format!("    {}\n", escape(&clip(code, 200)))).collect()
}

pub fn undefined_behaviour(found: &UndefinedBehaviour) -> String {
    let text = found.sentence()
        + " The answers were the expected ones here, but may not be under another compiler. --sanitize makes this a verdict.";
    let saved = found.saved.as_ref().map(|path| format!("\nSaved as {}.\n", escape(path)));
    format!(
        "{}\n{}\n{}\n{}\n{}{}",
        paint(NOTE, "Warning"),
        paragraph(&text, ""),
        code(found),
        paint(BOLD, "Input"),
        excerpt(&found.input, 16),
        saved.unwrap_or_default()
    )
}
