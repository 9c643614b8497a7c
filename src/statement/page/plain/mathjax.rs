//! Formulas of MathJax 2 as browsers copy them: each before a line break, or twice in a row.

use super::super::unmarked::{MARK, RELATIONS};

/// Of a formula whose second copy is looked for, so that the search takes linear time.
const MOST_LETTERS: usize = 100;

/// Whether the line goes on with a sentence after a formula.
pub fn is_continuation(line: &str) -> bool {
    match line.as_bytes() {
        [b' ', second, ..] => !b" -*".contains(second),
        [b'-' | b'\'', second, ..] => second.is_ascii_lowercase(),
        [b'.', b'.', ..] | [] => false,
        [first, ..] => b",.;:)]?\"".contains(first),
    }
}

pub fn join(lines: &[String]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        // Firefox indents an item by four spaces, and adds empty lines.
        let goes_on = is_continuation(line) || (line.starts_with(' ') && !line.starts_with("    "));
        while joined.pop_if(|last| goes_on && last.is_empty()).is_some() {}
        match joined.last_mut().filter(|_| goes_on) {
            Some(last) => last.extend([MARK, line]),
            None => joined.push(line.clone()),
        }
    }
    joined
}

pub fn is_doubled(line: &str) -> bool {
    let relations = |line: &str| line.matches(RELATIONS).count();
    line.contains(['≤', '≦']) && relations(&halve(line)) < relations(line)
}

pub fn halve(line: &str) -> String {
    let letters: Vec<char> = line.chars().collect();
    let mut halved = String::new();
    let mut at = 0;
    while at < letters.len() {
        let is_start =
            at == 0 || !(letters[at - 1].is_ascii_alphanumeric() || letters[at - 1] == '"');
        if is_start && let Some(half) = first_half(&letters[at..]) {
            halved.extend(half);
            halved.push_str(MARK);
            at += 2 * half.len();
        } else {
            halved.push(letters[at]);
            at += 1;
        }
    }
    halved
}

/// The longest formula that the text opens with twice.
fn first_half(text: &[char]) -> Option<&[char]> {
    (1..=MOST_LETTERS.min(text.len() / 2)).rev().find_map(|length| {
        let (half, rest) = text.split_at(length);
        let rest = rest.strip_prefix(half)?;
        let is_formula = half[0] != ' '
            && half[length - 1] != ' '
            && half.iter().any(|it| it.is_alphanumeric())
            && !rest.first().is_some_and(char::is_ascii_alphanumeric);
        is_formula.then_some(half)
    })
}
