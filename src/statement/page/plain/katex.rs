//! Formulas of KaTeX as Chrome copies them. Each begins a line. A script is on a line of its own,
//! after one that ends with a space and before one that begins with a space.

use super::super::formula::script;
use super::super::unmarked::{MARK, RELATIONS};

/// The line that follows a subscript or a fraction, but not a superscript.
pub const LOWERED: &str = "\u{200b}";
/// The line before the `=` that it strikes through.
const SLASH: &str = "\u{e020}";
/// Of a formula whose first copy is looked for, so that the search takes linear time.
const MOST_SIGNS: usize = 100;

/// By a script, or else by more lines that end before a formula than `breaks` after one.
pub fn is_used(lines: &[&str], breaks: usize) -> bool {
    let is_short = |line: &str| !line.trim().is_empty() && line.len() < 8 && !line.starts_with(' ');
    let has_script = lines.windows(3).any(|it| {
        let is_closed = it[2] == LOWERED || (it[0].ends_with("10 ") && it[2].starts_with(' '));
        it[0].ends_with(' ') && is_short(it[1]) && is_closed
    });
    let is_open = |line: &str| {
        let last = line.strip_suffix(' ').and_then(|line| line.chars().next_back());
        line.len() < 50 && last.is_some_and(|it| it.is_alphabetic() || it == ':')
    };
    let is_formula = |line: &str| {
        let first = line.split([' ', '.', ',']).next().unwrap_or_default();
        !first.is_empty() && (first.len() == 1 || !first.contains(char::is_lowercase))
    };
    has_script
        || lines.windows(2).filter(|it| is_open(it[0]) && is_formula(it[1])).count() > breaks.max(1)
}

/// Whether each formula comes first as MathML, with a sign a line.
pub fn is_twice(lines: &[&str]) -> bool {
    let is_relation = |line: &&str| line.chars().count() == 1 && line.contains(RELATIONS);
    let echoes = lines.windows(3).filter(|it| {
        it[0].ends_with(' ') && !it[1].is_empty() && it[2].starts_with(&format!("{} ", it[1]))
    });
    lines.iter().any(is_relation) || echoes.count() >= 3
}

pub fn join(lines: &[String], is_twice: bool) -> Vec<String> {
    let mut lines = lower_and_raise(lines);
    if is_twice {
        lines = without_mathml(lines);
    }
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        match joined.last_mut() {
            Some(last) if !line.is_empty() && is_open(last) => last.extend([MARK, &line]),
            _ => joined.push(line),
        }
    }
    joined
}

/// Where the paragraph begins of which this line is the first that is not MathML.
pub fn start(lines: &[String], at: usize) -> usize {
    let lines = lower_and_raise(lines);
    let at = at.min(lines.len());
    let is_first =
        |start: &usize| mathml_length(&lines[*start..]).is_some_and(|it| start + it >= at);
    (at.saturating_sub(MOST_SIGNS)..at).find(is_first).unwrap_or(at)
}

/// Whether the line was ended by a formula. Japanese needs no space before one.
fn is_open(line: &str) -> bool {
    line.ends_with(|last| " (（[「、，-/をはのがにとでもらきさば".contains(last))
}

/// Puts scripts and fractions back on the line of their formula.
fn lower_and_raise(lines: &[String]) -> Vec<String> {
    let mut done: Vec<String> = Vec::new();
    for line in lines {
        if let Some(rest) = line.strip_prefix('=')
            && done.len() > 1
            && done.pop_if(|last| last == SLASH).is_some()
        {
            done.last_mut().into_iter().for_each(|last| last.extend(["≠", rest]));
            continue;
        }
        match line.strip_prefix(' ').filter(|_| close(&mut done).is_some()).zip(done.last_mut()) {
            Some((rest, last)) => last.push_str(rest),
            None => done.push(line.clone()),
        }
    }
    done.retain(|line| line != LOWERED);
    done
}

/// Makes one line of the last few, if they are a base with its scripts, or a fraction.
fn close(lines: &mut Vec<String>) -> Option<()> {
    let is_base = |line: &String| line.ends_with(' ');
    let (count, tex) = match &lines[..] {
        // Some editors drop the invisible sign.
        [.., base, sub, last] if is_base(base) && (last == LOWERED || last.is_empty()) => {
            (2, script('_', sub))
        }
        [.., base, sub, sup, last] if last == LOWERED && is_base(base) && takes_scripts(base) => {
            (3, script('_', sub) + &script('^', sup))
        }
        [.., below, above, last] if last == LOWERED => {
            let fraction = format!(r"\frac{{{above}}}{{{below}}}");
            lines.truncate(lines.len() - 3);
            match lines.last_mut().filter(|line| follows_sign(line)) {
                Some(line) => line.replace_range(line.len() - 1.., &fraction),
                None => lines.push(fraction),
            }
            return Some(());
        }
        [.., base, sup] if is_base(base) && !sup.trim().is_empty() => (1, script('^', sup)),
        _ => return None,
    };
    lines.truncate(lines.len() - count);
    let base = lines.last_mut()?;
    base.pop();
    base.push_str(&tex);
    Some(())
}

/// Whether a line ends within a formula, after a name or the like, and not after a word.
fn takes_scripts(line: &str) -> bool {
    let mut letters = line.trim_end().chars().rev();
    match letters.next() {
        Some(last) if last.is_ascii_alphabetic() => !letters.next().is_some_and(char::is_lowercase),
        last => last.is_some_and(|last| "∑∏)".contains(last)),
    }
}

fn follows_sign(line: &str) -> bool {
    let is_sign = |sign: char| RELATIONS.contains(&sign) || "+−×⋅(⌊⌈".contains(sign);
    line.strip_suffix(' ').is_some_and(|line| line.ends_with(is_sign))
}

fn without_mathml(lines: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    let mut rest = &lines[..];
    while !rest.is_empty() {
        rest = &rest[mathml_length(rest).unwrap_or(0)..];
        kept.push(rest[0].clone());
        rest = &rest[1..];
    }
    kept
}

/// How many of the first lines spell what the line after them begins with.
fn mathml_length(lines: &[String]) -> Option<usize> {
    let signs = |line: &str| {
        let near: String = line.chars().take(4 * MOST_SIGNS).collect();
        let is_shown = |it: &char| !" _^{}\u{2061}".contains(*it);
        near.replace(r"\frac", "").chars().filter(is_shown).collect::<Vec<_>>()
    };
    let mut spelled = Vec::new();
    let mut found = None;
    for (index, pair) in lines.windows(2).take(MOST_SIGNS).enumerate() {
        if pair[0].is_empty() || pair[0].ends_with(' ') || pair[0].contains(['_', '^']) {
            break;
        }
        spelled.extend(signs(&pair[0]));
        if !spelled.is_empty() && pair[1].len() >= spelled.len() {
            // The copies differ in the order of a fraction's parts.
            let mut next = signs(&pair[1]);
            next.truncate(spelled.len());
            next.sort_unstable();
            spelled.sort_unstable();
            found = if next == spelled { Some(index + 1) } else { found };
        }
    }
    found
}
