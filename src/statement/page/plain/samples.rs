//! Where a sample ends in plain text, which has no frame around it.

use super::super::headings::Kind;
use super::super::model::{Piece, is_worded};
use super::{Layout, katex};

pub fn is_sample(kind: Kind) -> bool {
    matches!(kind, Kind::SampleInput | Kind::SampleOutput)
}

/// Whether the line heads a table that has an input and its output side by side, as on Kattis.
pub fn is_table(line: &str) -> bool {
    line.starts_with("Sample Input") && line.contains("\tSample Output")
}

/// Adds a section's heading and any sample, and returns the lines that are left.
pub fn take<'a>(
    heading: &str,
    kind: Kind,
    lines: &'a [String],
    layout: Layout,
    pieces: &mut Vec<Piece>,
) -> &'a [String] {
    if !is_sample(kind) {
        pieces.extend((!heading.is_empty()).then(|| Piece::Heading(2, heading.to_owned())));
        return lines;
    }
    let lines = trim(lines);
    let mut add = |heading: &str, lines: &[String]| {
        let text = trim(lines).join("\n");
        pieces.extend([Piece::Heading(2, heading.to_owned()), Piece::Verbatim(text, Vec::new())]);
    };
    if is_table(heading) {
        // Firefox puts a tab between the cells. Chrome puts nothing, so only two lines are sure.
        let tab = lines.iter().position(|line| line == "\t");
        if let Some(middle) = tab.or((lines.len() == 2).then_some(1)) {
            let (input, output) = (&lines[..middle], trim(&lines[middle..]));
            add("Sample input", input);
            add("Sample output", &output[..output_length(output, layout)]);
        }
        return &[];
    }
    let (heading, length) = match kind {
        Kind::SampleInput => ("Sample input", lines.len()),
        _ => ("Sample output", output_length(lines, layout)),
    };
    add(heading, &lines[..length]);
    &lines[length..]
}

/// Without the buttons above, and the empty lines around.
fn trim(lines: &[String]) -> &[String] {
    let start = lines.iter().take_while(|it| matches!(it.trim(), "" | "Copy" | "copy")).count();
    let end = lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
    &lines[start.min(end)..end]
}

/// An explanation may follow an output with not even an empty line between them.
fn output_length(lines: &[String], layout: Layout) -> usize {
    let is_katex = matches!(layout, Layout::Katex { .. });
    let prints_prose = lines.first().is_some_and(|line| is_prose(line, false));
    let first = lines.first().map(|line| shape(line)).unwrap_or_default();
    let is_end = |&at: &usize| {
        let line = &lines[at];
        if prints_prose {
            return line.is_empty() || line.ends_with(' ');
        }
        let is_remark = lines[at - 1].is_empty() && line.contains(['=', '(']);
        (is_remark || is_prose(line, is_katex)) && shape(line) != first
    };
    let end = (1..lines.len()).find(is_end);
    match (end, layout) {
        (Some(end), Layout::Katex { is_twice: true }) => 1 + katex::start(&lines[1..], end - 1),
        _ => end.unwrap_or(lines.len()),
    }
}

/// KaTeX ends a line, and with a space, as soon as a formula or a script comes.
fn is_prose(line: &str, is_katex: bool) -> bool {
    let has_letter = line.contains(char::is_alphabetic);
    let has_words = line.contains(char::is_lowercase) && line.contains(' ');
    !line.is_ascii()
        || (has_words && line.ends_with(['.', ':', ',', '(']))
        || (is_worded(line) && line.split(' ').count() > 5)
        || (is_katex && has_letter && (line.ends_with(' ') || line.contains('=')))
        || (is_katex && line.ends_with(", "))
}

/// Lines of one output often differ only in their numbers.
fn shape(line: &str) -> String {
    line.replace(|it: char| it.is_ascii_digit(), "")
}
