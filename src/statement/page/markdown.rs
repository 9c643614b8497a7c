//! Markdown as HTML, with its formulas untouched.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, html};

use super::formula;

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

pub fn to_html(markdown: &str) -> String {
    // Some collections of statements escape their entities twice.
    let markdown =
        ["lt;", "gt;", "amp;", "quot;"].iter().fold(markdown.to_owned(), |text, name| {
            text.replace(&format!("&amp;{name}"), &format!("&{name}"))
        });
    let markdown = protect_formulas(&markdown);
    let mut is_code = false;
    let events = Parser::new_ext(&markdown, OPTIONS).flat_map(|event| {
        let heading = sample_heading(&event).map(|it| Event::Html(format!("<h2>{it}</h2>").into()));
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

/// A fence may name its sample, as in `input1`.
fn sample_heading(event: &Event) -> Option<String> {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) = event else { return None };
    let side = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (matches!(side, "input" | "output") && side.len() < name.len())
        .then(|| format!("Sample {side}"))
}

/// Code that was converted from HTML keeps its entities.
fn unescape(code: &str) -> String {
    code.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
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
        protected.push_str(&prose[done..place.start]);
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
    protected.push_str(&prose[done..]);
}
