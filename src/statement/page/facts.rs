//! The lines that give a problem's title, its limits and its files.

use super::headings::{self, Kind};
use super::model::{Page, is_worded};

#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Time,
    Memory,
    Input,
    Output,
}

/// In lower case. Those that begin like a later one come first.
#[rustfmt::skip]
const LABELS: [(Fact, &[&str]); 4] = [
    (Fact::Time, &["time limit per test", "time limit", "cpu time limit", "実行時間制限", "時間制限"]),
    (Fact::Memory, &["memory limit per test", "memory limit", "メモリ制限"]),
    (Fact::Input, &["input file name", "input file", "input"]),
    (Fact::Output, &["output file name", "output file", "output"]),
];
const SECONDS: [(&str, f64); 2] =
    [("s sec secs second seconds 秒", 1.0), ("ms msec millisecond milliseconds", 0.001)];
const MEGABYTES: [(&str, f64); 3] = [
    ("m mb mib megabyte megabytes mebibytes", 1.0),
    ("k kb kib kilobytes", 1.0 / 1024.0),
    ("g gb gib gigabyte gigabytes", 1024.0),
];
const STREAMS: [&str; 4] = ["standard input", "standard output", "stdin", "stdout"];
/// Of a line that holds facts or a title.
const MOST_BYTES: usize = 120;

/// Notes the facts, and returns the other items. What the page already knows stands.
pub fn take<T>(items: Vec<T>, line: impl Fn(&T) -> Option<String>, page: &mut Page) -> Vec<T> {
    let lines: Vec<_> = items.iter().map(line).collect();
    let short = |at: usize| lines.get(at)?.as_deref().filter(|it| it.len() <= MOST_BYTES);
    let mut is_taken = vec![false; lines.len()];
    let mut is_head = true;
    let mut has_limit = false;
    for at in 0..lines.len() {
        let Some(line) = short(at).filter(|_| !is_taken[at]) else { continue };
        // A label may have its value on the next line.
        let pair = || Some(format!("{line} {}", short(at + 1)?));
        let mut read = |line: &str| read(line, is_head, page);
        if read(line) {
            is_taken[at] = true;
        } else if label(line).is_some_and(|(_, rest)| rest.is_empty())
            && pair().is_some_and(|pair| read(&pair))
        {
            is_taken[at..at + 2].fill(true);
        } else {
            is_head &= headings::kind(line).is_none_or(|kind| kind == Kind::Legend);
            usaco_file(line, page);
            continue;
        }
        // Above the limits of a whole page there are only its menus and its title.
        if is_head && !std::mem::replace(&mut has_limit, true) {
            let above: Vec<_> = (0..at).filter_map(short).filter(|it| !it.is_empty()).collect();
            let named = above.iter().skip_while(|it| **it != "CSES Problem Set").nth(1);
            let is_title = |line: &&&str| line.contains(char::is_alphabetic) && !is_prose(line);
            named.or(above.iter().rfind(is_title)).inspect(|line| _ = set_title(line, page));
            (0..at).for_each(|at| is_taken[at] = short(at).is_some_and(|it| !is_prose(it)));
        }
    }
    items.into_iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(it, _)| it).collect()
}

/// Unless the page has one, or the line is none.
pub fn set_title(line: &str, page: &mut Page) -> bool {
    let title = line.trim_start_matches(['#', ' ']).replace("[image]", "");
    let title = title.trim_end_matches(['/', ' ']);
    let title = ["Editorial", "解説"].iter().find_map(|it| title.strip_suffix(it)).unwrap_or(title);
    let is_new = page.title.is_empty()
        && title.len() <= MOST_BYTES
        && headings::kind(title).is_none()
        && !["Score", "配点", "http"].iter().any(|it| title.starts_with(it));
    if is_new {
        page.title = title.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    is_new
}

pub fn is_prose(line: &str) -> bool {
    line.trim_end().ends_with(['.', '。', ',']) && is_worded(line)
}

/// Whether the line is nothing but facts.
fn read(line: &str, is_head: bool, page: &mut Page) -> bool {
    let Some((fact, value)) = label(line) else { return false };
    let (value, rest) = value.split_once(['/', '|', ';']).unwrap_or((value, ""));
    let rest = match fact {
        Fact::Time | Fact::Memory => {
            let units: &[_] = if fact == Fact::Time { &SECONDS } else { &MEGABYTES };
            let Some((amount, more)) = amount(value, units) else { return false };
            match fact {
                Fact::Time => _ = page.seconds.get_or_insert(amount),
                _ => _ = page.megabytes.get_or_insert(amount.ceil() as u64),
            }
            if more.is_empty() { rest } else { more }
        }
        _ if is_head && STREAMS.iter().any(|it| it.eq_ignore_ascii_case(value)) => rest,
        _ if is_head && set_file(fact, value, page) => rest,
        _ => return false,
    };
    rest.is_empty() || read(rest, is_head, page)
}

/// The fact that a line opens with, and what follows.
fn label(line: &str) -> Option<(Fact, &str)> {
    let is_mark = |letter: char| " \t:：,*-".contains(letter);
    let line = line.trim_start_matches(is_mark);
    LABELS.iter().find_map(|&(fact, labels)| {
        let splits = labels.iter().filter_map(|it| Some((it, line.split_at_checked(it.len())?)));
        let (_, (_, rest)) = splits.into_iter().find(|(it, own)| it.eq_ignore_ascii_case(own.0))?;
        Some((fact, rest.trim_matches(is_mark)))
    })
}

/// A number with one of these units, and what follows.
fn amount<'a>(text: &'a str, units: &[(&str, f64)]) -> Option<(f64, &'a str)> {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let number: f64 = text[..text.len() - rest.len()].parse().ok()?;
    let rest = rest.trim_start();
    let (unit, rest) = rest.split_once(|it: char| !it.is_alphabetic()).unwrap_or((rest, ""));
    let is_named = |names: &str| names.split(' ').any(|it| it.eq_ignore_ascii_case(unit));
    let amount = number * units.iter().find(|(names, _)| is_named(names))?.1;
    (0.001..1e6).contains(&amount).then_some((amount, rest.trim()))
}

/// As in "INPUT FORMAT (file cows.in):".
fn usaco_file(line: &str, page: &mut Page) {
    if let Some((fact @ (Fact::Input | Fact::Output), rest)) = label(line)
        && let Some(name) = rest.strip_prefix("FORMAT (file ")
    {
        set_file(fact, name.trim_end_matches(')'), page);
    }
}

/// Only a plain name will do, as a file will be made by it.
fn set_file(fact: Fact, name: &str, page: &mut Page) -> bool {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "_-".contains(it);
    let is_name = name.split_once('.').is_some_and(|(stem, extension)| {
        stem.starts_with(char::is_alphanumeric)
            && stem.chars().all(is_plain)
            && ["txt", "in", "out", "inp", "dat", "ans"].contains(&&*extension.to_lowercase())
    });
    let names = if fact == Fact::Input { &mut page.files.inputs } else { &mut page.files.outputs };
    if is_name && names.is_empty() {
        names.push(name.to_owned());
    }
    is_name
}
