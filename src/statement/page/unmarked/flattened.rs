//! Restores the scripts that a copy has put on the line, as in `1≤ai≤105`.
//!
//! What has two likely readings is written with both, as `⟨230 or 2^{30}⟩`, which is no number.

use std::collections::HashSet;

use super::super::formula::script;
use super::Style;

const INDEXES: &str = "ijknmqtlrhwv";
/// Words that look like a name with its index.
const WORDS: &str = "am an at in it ok on or ln th st mn";

pub struct Scripts {
    style: Style,
    /// The letters that are somewhere followed by `0`, `1`, `i` or `j`.
    lists: HashSet<char>,
}

impl Scripts {
    pub fn new(texts: &[String], style: Style) -> Self {
        let has_scripts = style == Style::Exact
            || (style == Style::Typed && texts.iter().any(|text| text.contains('_')));
        let words = texts.iter().flat_map(|it| it.split(|it: char| !it.is_ascii_alphanumeric()));
        let lists = words.filter(|_| !has_scripts).filter_map(|word| match word.as_bytes() {
            [list, b'0' | b'1' | b'i' | b'j'] | [list, b'i', b'j'] => Some(char::from(*list)),
            _ => None,
        });
        Self { style, lists: lists.filter(char::is_ascii_alphabetic).collect() }
    }

    /// Whether a word is a list's name with an index, such as `ai`.
    pub fn is_item(&self, word: &str) -> bool {
        self.index(word).is_some() && !WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word))
    }

    fn index<'a>(&self, word: &'a str) -> Option<&'a str> {
        let index = word.strip_prefix(|it| self.lists.contains(&it))?;
        let is_letter = index.len() == 1 && INDEXES.contains(&index.to_lowercase());
        (is_letter || index == "ij" || is_number(index)).then_some(index)
    }

    pub fn restore(&self, formula: &str) -> String {
        let formula = match self.style {
            Style::Exact => return formula.to_owned(),
            // A script may hold these signs, which are spaced on older pages.
            _ => formula.replace(" - ", "-").replace(" + ", "+").replace(", ", ","),
        };
        let mut tex = String::new();
        let mut rest = formula.as_str();
        while let Some(start) = rest.find(|it: char| it.is_ascii_alphanumeric()) {
            tex.push_str(&rest[..start]);
            let (word, after) = split_word(&rest[start..]);
            let is_sure =
                tex.ends_with(['^', '_', '\\', '{', '.']) || after.starts_with(['^', '_']);
            let restored = self.item(word, &tex, after).or_else(|| self.power(word, &tex, after));
            let (word, after) = restored.filter(|_| !is_sure).unwrap_or((word.to_owned(), after));
            tex.push_str(&word);
            rest = after;
        }
        tex + rest
    }

    /// With what is left after it.
    fn item<'a>(&self, word: &str, before: &str, mut after: &'a str) -> Option<(String, &'a str)> {
        let mut index = self.index(word)?.to_owned();
        let item = |index: &str| format!("{}{}", &word[..1], script('_', index));
        let ends_list = ["…,", "...,", "⋯,"].iter().any(|dots| before.ends_with(dots));
        // A second index, unless it is the next name or the next bound.
        if let Some((second, rest)) = after.strip_prefix(',').map(split_word)
            && second.len() == 1
            && match rest.chars().next() {
                None => ends_list || second == "j" || is_number(second),
                Some(next) => second == "j" || (is_number(second) && next == ','),
            }
        {
            (index, after) = (format!("{index},{second}"), rest);
        }
        let step = after.strip_prefix(['+', '−', '-']).map(split_word);
        let Some((_, rest)) = step.filter(|(step, _)| step.len() == 1 && !is_number(&index)) else {
            return Some((item(&index), after));
        };
        let step = &after[..after.len() - rest.len()];
        let inside = item(&format!("{index}{step}"));
        Some((if ends_list { inside } else { doubt(&(item(&index) + step), &inside) }, rest))
    }

    /// With what is left after it.
    fn power<'a>(&self, word: &str, before: &str, after: &'a str) -> Option<(String, &'a str)> {
        let is_copy = self.style == Style::Flattened;
        if is_copy
            && word == "10"
            && let Some((exponent, rest)) = after.strip_prefix(['−', '-']).map(split_word)
            && is_number(exponent)
        {
            return Some((format!("10^{{-{exponent}}}"), rest));
        }
        let raised = |length: usize| format!("{}{}", &word[..length], script('^', &word[length..]));
        let exponent = |base: &str| {
            word.strip_prefix(base).filter(|it| !it.starts_with('0'))?.parse::<u32>().ok()
        };
        let tex = match (exponent("10"), exponent("2")) {
            (Some(1 | 23 | 24), _) | (_, Some(50 | 55 | 56)) => return None,
            // No author bounds anything by these numbers, but 1010 and 1011 may be bits.
            (Some(2..=9 | 12..=18), _) if is_copy => raised(2),
            (Some(2..=18), _) => doubt(word, &raised(2)),
            _ if !is_copy => return None,
            (Some(_), _) => doubt(word, &raised(2)),
            (_, Some(10..=64 | 100)) => doubt(word, &raised(1)),
            // A fraction is flattened too, and most are halves.
            _ if is_number(word) && before.ends_with([')', '|']) => {
                doubt(&format!("/{word}"), &format!("^{word}"))
            }
            _ if word == "12" && before.ends_with(['+', '−']) => doubt(word, "1)/2"),
            _ if is_number(word) || !word.contains(|it: char| it.is_ascii_digit()) => return None,
            _ => doubt(word, &raised(if word.starts_with("10") { 2 } else { 1 })),
        };
        Some((tex, after))
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count())
}

fn doubt(one: &str, other: &str) -> String {
    format!("⟨{one} or {other}⟩")
}
