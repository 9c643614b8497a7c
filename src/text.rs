//! Text that comes from users: reading their files, and showing it safely on a terminal.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The largest file that is read, well above any contest's tests.
const MAX_FILE_MIB: u64 = 256;
pub const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;

pub fn read_file(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        read_bytes(file).map(|bytes| decode(&bytes))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_bytes(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// UTF-8, unless a byte-order mark says otherwise, with Unix line ends.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Whether [`decode`] met bytes that are not UTF-8.
pub fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

pub fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_FILE_BYTES, "it is larger than the limit of {MAX_FILE_MIB} MiB");
    Ok(())
}

/// Spells out control and invisible characters, so that none reaches a terminal.
pub fn escape(text: &str) -> String {
    /// Joiners, and the wide space. Within their own scripts they are part of the spelling.
    const IN_SCRIPTS: [char; 3] = ['\u{200c}', '\u{200d}', '\u{3000}'];
    // A string's escapes spare a combining mark after its first character; a character's do not.
    let is_visible = |character: char| format!("a{character}").escape_debug().count() == 2;
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_plain = match character {
            '\n' | '\t' | ' '..='~' => true,
            _ if IN_SCRIPTS.contains(&character) => escaped.ends_with(|it: char| !it.is_ascii()),
            _ => is_visible(character),
        };
        if is_plain { escaped.push(character) } else { escaped.extend(character.escape_debug()) }
    }
    escaped
}

/// Bytes as text, with those that are not UTF-8 spelled out.
pub fn lossless(bytes: &[u8]) -> String {
    bytes
        .utf8_chunks()
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

/// Cuts the text after `width` characters, and marks the cut with an ellipsis.
pub fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn join(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The first few of a list, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item: Display>) -> String {
    const NAMED: usize = 8;
    let mut items = items.into_iter();
    let first = join(items.by_ref().take(NAMED), ", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {} more", grouped(more)),
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}

/// "1 case", "2,000 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The name that a mistyped one most likely stands for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Both measures of similarity go from 0 to 1, but the edit distance gives lower scores.
    const EDIT_DISTANCE_BONUS: f64 = 0.1;
    const MIN_SIMILARITY: f64 = 0.75;
    let typed = typed.to_lowercase();
    let similarity = |name: &str| {
        let by_edits = strsim::normalized_damerau_levenshtein(&typed, name) + EDIT_DISTANCE_BONUS;
        strsim::jaro_winkler(&typed, name).max(by_edits)
    };
    names
        .into_iter()
        .map(|name| (similarity(name), name))
        .filter(|&(score, _)| score > MIN_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The last lines of a program's standard error, or a sanitizer's summary if one comes before them.
pub fn tail(stderr: &str) -> String {
    const LINES: usize = 12;
    const LINE_WIDTH: usize = 200;
    const SUMMARY_WIDTH: usize = 300;
    let lines: Vec<&str> = stderr.trim_end().lines().collect();
    let (earlier, last) = lines.split_at(lines.len().saturating_sub(LINES));
    if let Some(summary) = earlier.iter().find(|line| line.starts_with("SUMMARY: ")) {
        return clip(summary, SUMMARY_WIDTH);
    }
    let shown = join(last.iter().map(|line| clip(line, LINE_WIDTH)), "\n");
    if earlier.is_empty() { shown } else { format!("…\n{shown}") }
}

/// The one line of standard error that most likely says why a program failed.
pub fn last_words(stderr: &str) -> String {
    clip(tail(stderr).lines().last().unwrap_or_default(), 200)
}

#[test]
fn every_script_is_shown_and_nothing_invisible_is() {
    for text in ["दूसरा", "ผู้เล่น", "e\u{301}", "می\u{200c}خواهم", "a\\b \"c\""]
    {
        assert_eq!(escape(text), text);
    }
    assert_eq!(escape("\x1b[2J\0a\u{200d}\u{202e}"), r"\u{1b}[2J\0a\u{200d}\u{202e}");
}
