//! Formulas that a statement marks as such, with dollars or their like.

use std::ops::Range;

use super::model::{Span, Text, push_words};

/// The longer come first, as the shorter are their beginnings.
const DELIMITERS: [(&str, &str); 6] = [
    ("$$$$$$", "$$$$$$"),
    ("$$$", "$$$"),
    ("$$", "$$"),
    ("$", "$"),
    (r"\(", r"\)"),
    (r"\[", r"\]"),
];
/// How far a closing delimiter is looked for, so that many open ones take linear time.
const MOST_BYTES: usize = 2000;

/// Each formula's place, with its delimiters, and its TeX.
pub fn find(text: &str) -> Vec<(Range<usize>, &str)> {
    let mut found = Vec::new();
    let mut next = 0;
    for (start, _) in text.match_indices(['$', '\\']) {
        if start >= next
            && !text[..start].ends_with('\\')
            && let Some((length, tex)) = at_start(&text[start..])
        {
            next = start + length;
            found.push((start..next, tex));
        }
    }
    found
}

fn at_start(text: &str) -> Option<(usize, &str)> {
    let (open, close) = DELIMITERS.into_iter().find(|(open, _)| text.starts_with(open))?;
    let rest = &text[open.len()..];
    let near = (MOST_BYTES..MOST_BYTES + 4).find_map(|end| rest.get(..end)).unwrap_or(rest);
    let is_escaped = |at: usize| near[..at].ends_with('\\') && !near[..at].ends_with(r"\\");
    let (end, _) = near.match_indices(close).find(|&(at, _)| !is_escaped(at))?;
    let (tex, after) = (&rest[..end], &rest[end + close.len()..]);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let are_prices = open == "$"
        && tex.starts_with(is_digit)
        && tex.ends_with(' ')
        && after.starts_with(is_digit);
    // The end of an element or of a paragraph shows that two dollars have nothing in common.
    let are_apart = tex.contains("</") || tex.contains("\n\n");
    (!are_prices && !are_apart).then_some((open.len() + end + close.len(), tex))
}

/// Takes the formulas out of the words.
pub fn split(text: Text) -> Text {
    let mut spans = Text::new();
    for span in text {
        let Span::Words(words) = span else {
            spans.push(span);
            continue;
        };
        let mut done = 0;
        for (place, tex) in find(&words) {
            push_words(&mut spans, &words[done..place.start]);
            spans.push(Span::Math(tex.to_owned()));
            done = place.end;
        }
        push_words(&mut spans, &words[done..]);
    }
    spans
}

/// The TeX of an element that may or may not hold the delimiters too.
pub fn bare(tex: &str) -> &str {
    match at_start(tex.trim()) {
        Some((length, inner)) if length == tex.trim().len() => inner,
        _ => tex,
    }
}

/// A subscript or a superscript, with braces unless it is one character.
pub fn script(sign: char, tex: &str) -> String {
    match tex.trim() {
        "" => String::new(),
        tex if tex.len() == 1 => format!("{sign}{tex}"),
        tex => format!("{sign}{{{tex}}}"),
    }
}

/// An element of MathML whose parts are not side by side.
pub fn of_mathml(name: &str, parts: &[String]) -> String {
    match (name, parts) {
        ("msub" | "munder", [base, sub]) => format!("{base}{} ", script('_', sub)),
        ("msup" | "mover", [base, sup]) => format!("{base}{} ", script('^', sup)),
        ("msubsup" | "munderover", [base, sub, sup]) => {
            format!("{base}{}{} ", script('_', sub), script('^', sup))
        }
        ("mfrac", [above, below]) => format!(r"\frac{{{above}}}{{{below}}}"),
        _ => format!(r"\{}{{{}}}", &name[1..], parts.concat()),
    }
}
