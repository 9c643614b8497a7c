//! Tells the words of formulas from those of prose, and joins them.

use std::collections::HashSet;

use super::super::model::{Span, Text, push_words, tidy};
use super::flattened::Scripts;
use super::{MARK, RELATIONS, Style, words};

const OPERATORS: &str = "+-−*×⋅·/^∗⊕";
/// The article "a" is never followed by these.
const AFTER_NAMES: &str = "and or of is are has to in on with by from be as at for that consists \
    consisting contains denotes denoting integers lines numbers through -";

pub struct Finder {
    style: Style,
    /// The words that are bounded on both sides, as `len` is in `1 <= len <= 9`.
    names: HashSet<String>,
    scripts: Scripts,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Math,
    /// Prose, unless an operator joins it to a formula.
    Word,
    Prose,
    Code,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    role: Role,
}

impl Finder {
    /// From all the text of a page.
    pub fn new(texts: &[String], style: Style) -> Self {
        let bounded = texts.iter().flat_map(|text| text.split(['<', '≤', '≦']).skip(1));
        let lists = bounded.map(|part| part.trim_start_matches('=').split(',').map(str::trim));
        let is_name = |it: &str| !it.is_empty() && it.chars().all(|it| it.is_ascii_alphabetic());
        let names = lists.filter(|list| list.clone().all(is_name)).flatten().map(str::to_owned);
        Self { style, names: names.collect(), scripts: Scripts::new(texts, style) }
    }

    pub fn rewrite(&self, text: &mut Text, is_picture: bool) {
        let mut found = Text::new();
        for span in std::mem::take(text) {
            match span {
                Span::Words(words) => self.split(&words, is_picture, &mut found),
                Span::Code(code) if self.is_formula(&code) => found.push(self.math(&code)),
                span => found.push(span),
            }
        }
        *text = tidy(found);
    }

    /// In Markdown without dollars, formulas are often set as code.
    fn is_formula(&self, code: &str) -> bool {
        let has_sign = code.contains(RELATIONS) || code.contains(['_', '^', '[']);
        self.names.contains(code) || (has_sign && code.contains(char::is_alphanumeric))
    }

    fn math(&self, formula: &str) -> Span {
        let tex = words::with_carets(&formula.replace(MARK, "")).replace("**", "^");
        Span::Math(self.scripts.restore(&tex))
    }

    fn split(&self, text: &str, is_picture: bool, found: &mut Text) {
        let places = words::places(text);
        // The next word, if only a space is before it.
        let next = |at: usize| {
            let place = places.get(at + 1).filter(|it| &text[places[at].end..it.start] == " ");
            place.map(|place| &text[place.clone()])
        };
        let word = |at: usize| {
            let text = &text[places[at].clone()];
            Word { text, role: self.role(text, next(at), at == 0, is_picture) }
        };
        let all: Vec<_> = (0..places.len()).map(word).collect();
        let joins = |at: usize| next(at).is_some() && self.joins(all[at], all[at + 1], is_picture);
        let (mut done, mut first) = (0, 0);
        while first < all.len() {
            let last = (first..all.len()).find(|&at| !joins(at)).unwrap_or(first);
            let (start, run) = (places[first].start, &text[places[first].start..places[last].end]);
            let is_math = all[first..=last].iter().any(|word| word.role == Role::Math);
            let is_code = all[first].role == Role::Code;
            let place = match is_math || (last > first && run.contains(RELATIONS)) {
                true => Some(words::formula(run)),
                false => words::character(run).filter(|_| is_code),
            };
            if let Some(place) = place {
                push_words(found, &text[done..start + place.start].replace(MARK, ""));
                done = start + place.end;
                let own = &run[place];
                found.push(if is_code { Span::Code(own.to_owned()) } else { self.math(own) });
            }
            first = last + 1;
        }
        push_words(found, &text[done..].replace(MARK, ""));
    }

    fn role(&self, word: &str, next: Option<&str>, is_first: bool, is_picture: bool) -> Role {
        let core = words::core(word);
        let has_operand = core.contains(char::is_alphanumeric);
        let is_noun = |it: &str| {
            it.starts_with(|it: char| it.is_alphanumeric() || it == '"')
                && !AFTER_NAMES.split(' ').any(|own| own == it)
        };
        let is_article =
            matches!(word.trim_start_matches('('), "a" | "A" | "I") && next.is_some_and(is_noun);
        let is_literal = |it: char| it.is_ascii_alphabetic() || ".#?@".contains(it);
        let is_operand = |it: &str| words::is_terse(words::core(it)) || words::has_sign(it);
        let is_dash = word == "-" && !next.is_some_and(is_operand);
        if is_dash || word.starts_with(['"', '\'', '«', '“', '‘']) {
            Role::Prose
        } else if word.contains(MARK) || (has_operand && words::has_sign(core)) {
            Role::Math
        } else if self.style == Style::Exact && !is_first {
            // Only typewriter letters are copied with no mark.
            let is_code = words::character(word).is_some_and(|it| word[it].starts_with(is_literal));
            if is_code && !is_article { Role::Code } else { Role::Word }
        } else if is_picture
            || (words::is_terse(core) && !is_article)
            || self.scripts.is_item(core)
            || (core.len() > 2 && self.names.contains(core))
        {
            Role::Math
        } else {
            Role::Word
        }
    }

    /// Whether two words with a space between them are of one formula.
    fn joins(&self, left: Word, right: Word, is_picture: bool) -> bool {
        let both = [left, right];
        let are_math = both.iter().all(|word| word.role == Role::Math);
        let are_apart = match self.style {
            Style::Exact => right.text.starts_with(MARK) || !are_math,
            _ => left.text.ends_with(MARK) || both.iter().any(|word| word.role == Role::Prose),
        };
        // Only a relation makes a name of a longer word.
        let has_prose = both.iter().any(|word| {
            word.role == Role::Word && word.text.matches(char::is_alphabetic).count() > 1
        });
        let (left, right) = (left.text, right.text);
        let is_operator = |letter| OPERATORS.contains(letter);
        let is_related =
            left.ends_with(RELATIONS) || right.trim_start_matches('!').starts_with(RELATIONS);
        let is_operated = left.ends_with(is_operator) || right.chars().all(is_operator);
        let is_listed =
            left.ends_with(',') && (!has_prose || both.iter().any(|it| words::is_dots(it.text)));
        let is_thousands =
            left.ends_with(|it: char| it.is_ascii_digit()) && right.starts_with("000");
        !are_apart
            && (is_related
                || (is_operated && !has_prose)
                || (!is_picture && (is_listed || is_thousands)))
    }
}
