//! Markdown as HTML, with its formulas untouched.

use std::collections::HashSet;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, html};

use super::model::is_worded;
use super::unmarked::RELATIONS;
use super::{formula, headings};
use crate::files::plain_spaces;

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// By a heading that is marked as one, or by HTML. Plain text may have fences and `#` too.
pub fn is_used(text: &str) -> bool {
    let is_heading = |line: &str| {
        let words = line.trim_matches(|it: char| it.is_whitespace() || "#*:".contains(it));
        line.starts_with(['#', '*']) && headings::kind(words).is_some()
    };
    text.contains("</p>") || text.lines().any(is_heading)
}

pub fn to_html(markdown: &str) -> String {
    // Some collections of statements escape their entities twice.
    let markdown =
        ["lt;", "gt;", "amp;", "quot;"].iter().fold(plain_spaces(markdown), |text, name| {
            text.replace(&format!("&amp;{name}"), &format!("&{name}"))
        });
    let markdown = protect_formulas(&markdown);
    let mut is_code = false;
    let mut named = HashSet::new();
    let events = Parser::new_ext(&markdown, OPTIONS).flat_map(|event| {
        // A name that comes again is that of a figure in the sample's explanation.
        let sample = sample_name(&event).filter(|name| named.insert(name.to_string()));
        let heading = sample.map(|name| Event::Html(format!("<h2>Sample {name}</h2>").into()));
        let event = match event {
            Event::Code(code) => Event::Code(unescape(&code).into()),
            Event::Text(code) if is_code => Event::Text(unescape(&code).into()),
            event => {
                is_code = matches!(event, Event::Start(Tag::CodeBlock(_)));
                event
            }
        };
        heading.into_iter().chain([event])
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}

/// A fence may name its sample, as in `input1`, and then list lines to highlight.
fn sample_name<'a>(event: &'a Event) -> Option<&'a str> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) = event else { return None };
    let name = name.split('|').next()?;
    let side = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (matches!(side, "input" | "output") && side.len() < name.len()).then_some(name)
}

/// Code that was converted from HTML keeps its entities.
fn unescape(code: &str) -> String {
    code.replace("&nbsp;", " ")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&")
}

/// Writes the marks in formulas as entities, which mean the same in Markdown and in embedded HTML.
fn protect_formulas(markdown: &str) -> String {
    let code = Parser::new_ext(markdown, OPTIONS)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))))
        .map(|(_, place)| place);
    let mut protected = String::new();
    let mut done = 0;
    for code in code.chain(std::iter::once(markdown.len()..markdown.len())) {
        let start = code.start.max(done);
        protect(&markdown[done..start], &mut protected);
        done = code.end.max(start);
        protected.push_str(&markdown[start..done]);
    }
    protected
}

fn protect(prose: &str, protected: &mut String) {
    let mut done = 0;
    for (place, _) in formula::find(prose) {
        protect_typed(&prose[done..place.start], protected);
        done = place.end;
        for letter in prose[place].chars() {
            match letter {
                '\\' | '_' | '*' | '<' | '[' | ']' | '|' | '~' => {
                    protected.push_str(&format!("&#{};", u32::from(letter)));
                }
                _ => protected.push(letter),
            }
        }
    }
    protect_typed(&prose[done..], protected);
}

/// Without this, `2*10^5` could lose its star to an emphasis, and run into the next line's bound.
fn protect_typed(prose: &str, protected: &mut String) {
    for line in prose.split_inclusive('\n') {
        for (at, letter) in line.char_indices() {
            let is_product = letter == '*'
                && line[..at].ends_with(|it: char| it.is_ascii_alphanumeric() || it == ')')
                && line[at + 1..].starts_with(|it: char| it.is_ascii_alphanumeric() || it == '(');
            match letter {
                '*' if is_product => protected.push_str("&#42;"),
                '\n' if line.contains(RELATIONS)
                    && !line.contains("</")
                    && !line.starts_with('>')
                    && !is_worded(line) =>
                {
                    protected.push_str("  \n")
                }
                _ => protected.push(letter),
            }
        }
    }
}
