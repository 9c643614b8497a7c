//! The text of an HTML element, in reading order.

use std::mem::{replace, take};
use std::rc::Rc;

use super::dom::Node;
use super::formula;
use super::model::{Block, Piece, Span, Text, flat, is_sentence, push_words, tidy};
use crate::files::plain_spaces;

#[rustfmt::skip]
const UNREAD: &[&str] = &[
    "head", "title", "script", "style", "noscript", "template", "select", "textarea", "rt", "rp",
    "nav", "footer", ".sidebar", "#sidebar", "#footer",
    "s", "del", "strike", ".tex-font-style-striked",
    "button", ".btn-copy", ".div-btn-copy", ".btn-pre", ".input-output-copier",
    // MathJax leaves the source in a script beside these.
    ".MathJax_Preview", ".MathJax", ".MathJax_Display", ".MathJax_CHTML", ".MathJax_SVG",
    ".MathJax_SVG_Display", ".MJXc-display", ".katex-html",
];
const MATH: &[&str] = &["var", "math", ".tex-span", ".math", ".katex"];
const CODE: &[&str] = &["code", "tt", "kbd", "samp", ".tex-font-style-tt", ".ttfamily", ".tt"];
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "p", "div", "section", "article", "main", "aside", "header", "center", "ul", "ol", "dl", "dt",
    "dd", "hr", "details", "summary", "figure", "figcaption", "caption", "form", "tr", "td", "th",
];
const HEADINGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];

pub fn pieces(node: &Node) -> Vec<Piece> {
    let mut flow = Flow::default();
    flow.children(node);
    flow.end_line();
    flow.pieces
}

#[derive(Default)]
struct Flow {
    pieces: Vec<Piece>,
    line: Text,
    is_item: bool,
    /// Whether all the text goes to `line`, with its line breaks.
    is_inline: bool,
}

impl Flow {
    fn children(&mut self, node: &Node) {
        node.children().iter().for_each(|child| self.node(child));
    }

    fn node(&mut self, node: &Node) {
        match node.name() {
            "" => push_words(&mut self.line, &plain_spaces(&node.text)),
            "script" if is_tex(node) => self.line.push(Span::Math(tex(node))),
            "mjx-container" => self.line.push(Span::Math(tex(node))),
            _ if is_unread(node) => {}
            "img" | "svg" | "object" => push_words(&mut self.line, "[image]"),
            "br" if self.is_inline => push_words(&mut self.line, "\n"),
            "br" => self.end_line(),
            "sub" | "sup" => self.script(node),
            _ if node.is(MATH) => self.line.push(Span::Math(formula::bare(&tex(node)).to_owned())),
            _ if node.is(CODE) && !self.is_inline && node.find(&["pre"]).is_none() => {
                self.code(node)
            }
            "pre" if !self.is_inline => self.verbatim(node),
            "blockquote" if !self.is_inline => self.quote(node),
            "table" if !self.is_inline => self.table(node),
            "li" => {
                self.end_line();
                let outer = replace(&mut self.is_item, true);
                self.block(node);
                self.is_item = outer;
            }
            name if node.is(HEADINGS) => self.heading(name[1..].parse().unwrap_or(1), node),
            _ if node.is(&[".section-title"]) => self.heading(2, node),
            // Without the title that a whole page of Codeforces gives them.
            _ if node.is(&[".input-specification"]) => self.titled("Input", node),
            _ if node.is(&[".output-specification"]) => self.titled("Output", node),
            _ if node.is(BLOCKS) => self.block(node),
            _ => self.children(node),
        }
    }

    fn end_line(&mut self) {
        if self.is_inline {
            if self.line.last().is_some_and(|span| !span.as_str().ends_with('\n')) {
                push_words(&mut self.line, "\n");
            }
            return;
        }
        let text = finish(take(&mut self.line));
        if !text.is_empty() {
            let block = if self.is_item { Block::Item(text) } else { Block::Prose(text) };
            self.pieces.push(Piece::Block(block));
        }
    }

    fn push(&mut self, piece: Piece) {
        self.end_line();
        self.pieces.push(piece);
    }

    fn block(&mut self, node: &Node) {
        self.end_line();
        let before = self.line.last().map(|span| span.as_str().len());
        self.children(node);
        let is_empty = before == self.line.last().map(|span| span.as_str().len());
        if self.is_inline && is_empty && node.is(&[".test-example-line"]) {
            push_words(&mut self.line, "\n");
        }
        self.end_line();
    }

    fn heading(&mut self, level: u8, node: &Node) {
        self.push(Piece::Heading(level, flat(&finish(inline(node)))));
    }

    fn titled(&mut self, title: &str, node: &Node) {
        if node.find(&[".section-title"]).is_none() {
            self.push(Piece::Heading(2, title.to_owned()));
        }
        self.block(node);
    }

    fn code(&mut self, node: &Node) {
        self.line.extend(inline(node).into_iter().map(|span| match span {
            Span::Words(code) => Span::Code(code.replace('\n', " ")),
            span => span,
        }));
    }

    /// Outside a formula, its base is the formula or the word before it.
    fn script(&mut self, node: &Node) {
        let script = tex(node);
        if matches!(&*script, "^{st}" | "^{nd}" | "^{rd}" | "^{th}") {
            return push_words(&mut self.line, &format!("-{}", &script[2..4]));
        }
        let base = match self.line.last_mut() {
            Some(Span::Math(base)) => return base.push_str(&script),
            Some(Span::Words(words)) => {
                words.split_off(words.trim_end_matches(|it: char| it.is_ascii_alphanumeric()).len())
            }
            _ => String::new(),
        };
        self.line.push(Span::Math(base + &script));
    }

    fn verbatim(&mut self, node: &Node) {
        let text = inline(node);
        self.push(Piece::Verbatim(flat(&text), lines(text)));
    }

    /// Markdown has no formulas in code, so a quote stands in for the picture of the input.
    fn quote(&mut self, node: &Node) {
        self.end_line();
        let start = self.pieces.len();
        self.block(node);
        let is_picture = self.pieces[start..]
            .iter()
            .all(|piece| matches!(piece, Piece::Block(Block::Prose(text)) if !is_sentence(text)));
        if is_picture && node.find(&["blockquote"]).is_none() {
            self.pieces.truncate(start);
            let mut quoted = Flow { is_inline: true, ..Flow::default() };
            quoted.children(node);
            self.push(Piece::Block(Block::Lines(lines(quoted.line))));
        }
    }

    fn table(&mut self, table: &Node) {
        if table.find(&["table", "h1", "h2", "h3", "h4"]).is_some() {
            return self.block(table);
        }
        let cells = |row: Rc<Node>| row.children().into_iter().filter(|it| it.is(&["td", "th"]));
        let rows = table.descendants().filter(|node| node.name() == "tr");
        let rows: Vec<Vec<_>> = rows.map(|row| cells(row).collect()).collect();
        let is_verbatim = |cell: &Rc<Node>| cell.find(&["pre"]).is_some();
        self.end_line();
        match &rows[..] {
            // Samples side by side: each goes under the title of its column.
            [titles, rest @ ..]
                if titles.len() == 2
                    && titles.iter().all(|it| it.all_text().len() < 100 && !is_verbatim(it))
                    && rest.iter().flatten().any(is_verbatim) =>
            {
                for (index, cell) in rest.iter().flat_map(|row| row.iter().enumerate()) {
                    titles.get(index).into_iter().chain([cell]).for_each(|it| self.block(it));
                }
            }
            _ if rows.iter().flatten().any(is_verbatim) => self.block(table),
            _ => {
                table.find(&["caption"]).inspect(|caption| self.block(caption));
                rows.iter().for_each(|row| self.row(row));
            }
        }
    }

    fn row(&mut self, cells: &[Rc<Node>]) {
        for (index, cell) in cells.iter().enumerate() {
            push_words(&mut self.line, if index > 0 { " | " } else { "" });
            self.children(cell);
        }
        self.end_line();
    }
}

fn is_unread(node: &Node) -> bool {
    let style = node.attribute("style").unwrap_or_default();
    node.is(UNREAD) || style.contains("line-through") || node.attribute("hidden").is_some()
}

fn is_tex(script: &Node) -> bool {
    script.attribute("type").is_some_and(|kind| kind.starts_with("math/tex"))
}

fn inline(node: &Node) -> Text {
    let mut flow = Flow { is_inline: true, ..Flow::default() };
    flow.children(node);
    flow.line
}

fn finish(text: Text) -> Text {
    tidy(formula::split(text))
}

/// Those that are not empty.
fn lines(text: Text) -> Vec<Text> {
    let mut lines = Vec::new();
    let mut line = Text::new();
    for span in text {
        let Span::Words(words) = span else {
            line.push(span);
            continue;
        };
        for part in words.split_inclusive('\n') {
            push_words(&mut line, part);
            if part.ends_with('\n') {
                lines.push(take(&mut line));
            }
        }
    }
    lines.into_iter().chain([line]).map(finish).filter(|line| !line.is_empty()).collect()
}

fn tex(node: &Node) -> String {
    let inner = || node.children().iter().map(|child| tex(child)).collect::<String>();
    match node.name() {
        "" => plain_spaces(&node.text),
        "script" if is_tex(node) => inner(),
        // MathJax 3 draws its formulas, and may leave MathML for those who cannot see them.
        "mjx-container" => node.find(&["math"]).map_or("[image]".to_owned(), |math| tex(&math)),
        _ if is_unread(node) => String::new(),
        "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover" | "mfrac" | "msqrt"
        | "mroot" => {
            let parts = node.children().into_iter().filter(|it| !it.name().is_empty());
            formula::of_mathml(node.name(), &parts.map(|it| tex(&it)).collect::<Vec<_>>())
        }
        "math" => node.find(&["annotation"]).map_or_else(inner, |source| tex(&source)),
        "sub" => formula::script('_', &inner()),
        "sup" => formula::script('^', &inner()),
        "img" => "[image]".to_owned(),
        // Here braces are only signs, while in TeX they would group.
        _ if node.is(&[".tex-span"]) => node.children().iter().map(|it| signs(it)).collect(),
        _ => inner(),
    }
}

fn signs(node: &Node) -> String {
    match node.name() {
        "" => tex(node).replace('{', r"\{").replace('}', r"\}"),
        _ => tex(node),
    }
}
