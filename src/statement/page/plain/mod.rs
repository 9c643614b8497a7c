//! Plain text, which a person typed or copied from a browser.

mod katex;
mod layout;
mod mathjax;
mod samples;

use std::mem::take;

use anyhow::Result;

use self::layout::Layout;
use super::headings::{self, Kind};
use super::model::{Block, Page, Piece, Span, Text, flat, is_worded, tidy};
use super::unmarked::{RELATIONS, Style};
use super::{facts, formula};
use crate::files::plain_spaces;

/// How what follows a statement on its site begins. CSES has the name of a chapter there.
const FOOTERS: &str = "Codeforces (c)|Copyright Since|Rule|Language|ルール|言語|Your submissions|\
    Introductory Problems|Sorting and Searching|Dynamic Programming|Graph Algorithms|Range Queries|\
    Tree Algorithms|Mathematics|String Algorithms|Geometry|Advanced Techniques|Sliding Window Problems|\
    Interactive Problems|Bitwise Operations|Construction Problems|Advanced Graph Problems|\
    Counting Problems|Additional Problems|Please log in|Edit & Submit";
pub fn read(text: &str, page: &mut Page) -> Result<(Vec<Piece>, Style)> {
    let lines: Vec<String> = text.lines().map(plain_line).collect();
    let first = lines.iter().find(|line| !line.is_empty()).cloned().unwrap_or_default();
    let lines = facts::take(lines, |line| Some(line.clone()), page);
    let is_title = !first.ends_with(['.', ':', '。', ' ']) && first.split(' ').count() <= 8;
    if is_title && lines.contains(&first) {
        facts::set_title(&first, page);
    }
    let sections = divide(lines);
    let prose = sections.iter().filter(|(_, kind, _)| !samples::is_sample(*kind));
    let prose: Vec<_> = prose.flat_map(|(.., lines)| lines).map(String::as_str).collect();
    let layout = Layout::of(&prose)?;

    let mut pieces = Vec::new();
    for (heading, kind, lines) in &sections {
        let rest = samples::take(heading, *kind, lines, layout, &mut pieces);
        pieces.extend(blocks(*kind, &layout.join(rest)).into_iter().map(Piece::Block));
    }
    Ok((pieces, layout.style(&prose)))
}

/// Some fonts of formulas have their own italic letters.
fn plain_line(line: &str) -> String {
    const ITALIC: u32 = '𝐴' as u32;
    let letter = |letter: char| match u32::from(letter).wrapping_sub(ITALIC) {
        index @ 0..26 => char::from(b'A' + index as u8),
        index @ 26..52 => char::from(b'a' + index as u8 - 26),
        _ if letter == 'ℎ' => 'h',
        _ => letter,
    };
    match line {
        katex::LOWERED => line.to_owned(),
        _ => plain_spaces(line).chars().map(letter).collect(),
    }
}

/// Each section's heading, kind and lines.
fn divide(lines: Vec<String>) -> Vec<(String, Kind, Vec<String>)> {
    let mut sections = Vec::new();
    let mut section = (String::new(), Kind::Legend, Vec::new());
    let (mut has_input, mut has_examples) = (false, false);
    for line in lines {
        if has_examples && FOOTERS.split('|').any(|it| is_footer(&line, it)) {
            break;
        }
        let Some((heading, kind, rest)) = heading(&line, has_examples) else {
            let is_rule = line.len() > 2 && line.trim_matches(['-', '=']).is_empty();
            let is_underline = is_rule && section.2.is_empty() && !samples::is_sample(section.1);
            if !is_underline && !line.starts_with("```") {
                section.2.push(line);
            }
            continue;
        };
        has_examples |= kind == Kind::Examples || samples::is_sample(kind);
        // People leave out "Example", and just write "Input" again.
        has_examples |= kind == Kind::Input && has_input;
        has_input |= kind == Kind::Input;
        let kind = match kind {
            Kind::Input if has_examples => Kind::SampleInput,
            Kind::Output if has_examples => Kind::SampleOutput,
            kind => kind,
        };
        let lines = Vec::from_iter((!rest.is_empty()).then(|| rest.to_owned()));
        sections.push(std::mem::replace(&mut section, (heading.to_owned(), kind, lines)));
    }
    sections.push(section);
    sections
}

/// One word must be the whole line.
fn is_footer(line: &str, footer: &str) -> bool {
    line.trim() == footer || (footer.contains(' ') && line.starts_with(footer))
}

/// With its kind, and any text that follows it on the line.
fn heading(line: &str, has_examples: bool) -> Option<(&str, Kind, &str)> {
    // A name in a formula, such as `score`, may have a line to itself.
    let is_name = line.starts_with(char::is_lowercase) && !line.contains(':') && !has_examples;
    if samples::is_table(line) {
        return Some((line, Kind::SampleInput, ""));
    }
    if let Some(kind) = headings::kind(line).filter(|_| !is_name) {
        return (kind != Kind::Scoring || !line.contains([':', '：'])).then_some((line, kind, ""));
    }
    let (heading, rest) = line.split_once(':')?;
    let kind = headings::kind(heading)?;
    // Before the samples, a note is a part of its section.
    let is_remark = kind == Kind::Scoring || (kind == Kind::Notes && !has_examples);
    (!is_remark && !is_name).then_some((heading, kind, rest.trim()))
}

/// What follows a bullet.
fn item(line: &str) -> Option<&str> {
    ["- ", "* ", "• ", "・"].iter().find_map(|bullet| line.strip_prefix(bullet))
}

fn blocks(kind: Kind, lines: &[String]) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut picture = Vec::new();
    for line in lines.iter().map(|line| line.trim()).chain([""]) {
        let text = tidy(formula::split(vec![Span::Words(item(line).unwrap_or(line).to_owned())]));
        let has_pictures = matches!(kind, Kind::Input | Kind::Output | Kind::Interaction);
        if has_pictures && item(line).is_none() && is_of_picture(&text) {
            picture.push(text);
            continue;
        }
        blocks.extend((!picture.is_empty()).then(|| Block::Lines(take(&mut picture))));
        let is_item = kind == Kind::Constraints || item(line).is_some();
        blocks.extend((!text.is_empty()).then_some(if is_item {
            Block::Item(text)
        } else {
            Block::Prose(text)
        }));
    }
    blocks
}

fn is_of_picture(text: &Text) -> bool {
    let line = flat(text);
    let is_closed = line.ends_with(['.', ':', ';']) && line.contains(char::is_alphanumeric);
    !line.is_empty()
        && !is_worded(&line)
        && !is_closed
        && !line.contains(RELATIONS)
        && !line.contains(r"\le")
}
