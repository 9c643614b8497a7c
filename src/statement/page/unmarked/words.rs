//! Where words begin and end, and what they look like.

use std::mem::take;
use std::ops::Range;

use super::super::formula::script;
use super::RELATIONS;

/// No word of prose has one.
const SIGNS: &str = "_^+−×⋅·∗⊕|∣∑…⋯⋮⌊⌈\\′";
/// Each kind of script, its small letters, and the usual ones.
const SCRIPTS: [(char, &str, &str); 2] =
    [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"), ('_', "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ", "0123456789ijknm")];
const STOPS: [char; 5] = [',', '.', ';', ':', '?'];

/// Of what could be a formula: between spaces, Japanese and endings such as "-th".
pub fn places(text: &str) -> Vec<Range<usize>> {
    let is_gap = |it: char| {
        it.is_whitespace() || ('\u{3000}'..'\u{e000}').contains(&it) || "—（），：".contains(it)
    };
    let mut places = Vec::new();
    let mut start = 0;
    for part in text.split_inclusive(is_gap) {
        let stem = stem(part.trim_end_matches(is_gap));
        places.extend((!stem.is_empty()).then_some(start..start + stem.len()));
        start += part.len();
    }
    places
}

fn stem(word: &str) -> &str {
    let Some((stem, ending)) = word.split_once(['-', '\'']) else { return word };
    let ending = ending.trim_end_matches(STOPS).trim_end_matches(')');
    let is_ending = ending.chars().all(|it| it.is_ascii_lowercase())
        && (ending.len() > 1 || word.contains("'s"));
    if is_ending && !stem.contains(RELATIONS) { stem } else { word }
}

/// Without the brackets and the stops around it.
pub fn core(word: &str) -> &str {
    word.trim_start_matches(['(', '['])
        .trim_end_matches(|it| STOPS.contains(&it) || ")]".contains(it))
}

pub fn has_sign(word: &str) -> bool {
    let is_small = |letter| SCRIPTS.iter().any(|(_, small, _)| small.contains(letter));
    word.contains(|it| RELATIONS.contains(&it) || SIGNS.contains(it) || is_small(it))
        || ["min(", "max(", "gcd("].iter().any(|function| word.starts_with(function))
}

/// Whether it is made of numbers and single letters, as are `n-1`, `a[i]` and `x1`.
pub fn is_terse(word: &str) -> bool {
    word.starts_with(|it: char| it.is_alphanumeric() || it == '-')
        && word.contains(char::is_alphanumeric)
        && word.split(|it: char| !it.is_alphabetic()).all(|it| it.chars().count() < 2)
        && !["i.e", "e.g", "a-z", "A-Z", "0-9"].contains(&word)
}

pub fn is_dots(word: &str) -> bool {
    let dots = word.trim_end_matches(',');
    dots.len() > 1 && dots.chars().all(|it| ".…⋯⋮·".contains(it))
}

/// The place of the formula in a run of words, which may be a remark in parentheses.
pub fn formula(run: &str) -> Range<usize> {
    if is_dots(run) || run == ":" {
        return 0..run.len();
    }
    let (open, mut closed) = (run.matches('(').count(), run.matches(')').count());
    let mut core = run.trim_end_matches(STOPS);
    while closed > open
        && let Some(rest) = core.strip_suffix(')')
    {
        (core, closed) = (rest.trim_end_matches(STOPS), closed - 1);
    }
    let Some(inner) = core.strip_prefix('(') else { return 0..core.len() };
    let is_whole = |it: &str| it.find(')').is_none_or(|end| it[..end].contains('('));
    match inner.strip_suffix(')') {
        _ if open > closed => 1..core.len(),
        Some(remark) if remark.contains(RELATIONS) && is_whole(remark) => 1..core.len() - 1,
        _ => 0..core.len(),
    }
}

/// The place of the one character that a word is, with any stop after it.
pub fn character(word: &str) -> Option<Range<usize>> {
    let start = usize::from(word.starts_with('('));
    let end = start + word[start..].chars().next()?.len_utf8();
    (core(&word[end..]).is_empty() && !is_dots(&word[end..])).then_some(start..end)
}

/// `10⁵` as `10^5`.
pub fn with_carets(formula: &str) -> String {
    SCRIPTS.iter().fold(formula.to_owned(), |formula, &(sign, small, usual)| {
        let (mut tex, mut run) = (String::new(), String::new());
        for letter in formula.chars() {
            match small.chars().zip(usual.chars()).find(|&(small, _)| small == letter) {
                Some((_, usual)) => run.push(usual),
                None => tex.extend([script(sign, &take(&mut run)), letter.into()]),
            }
        }
        tex + &script(sign, &run)
    })
}
