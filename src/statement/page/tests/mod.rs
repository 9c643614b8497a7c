mod guards;
mod html;
mod markdown;
mod plain;

use super::{Block, Page, Span, Text};

fn parse(source: &str) -> Page {
    Page::parse(source).unwrap()
}

fn error(source: &str) -> String {
    Page::parse(source).err().unwrap().to_string()
}

/// A line for each block, with dollars around formulas and `|` between the lines of a picture.
fn shown(blocks: &[Block]) -> Vec<String> {
    let span = |span: &Span| match span {
        Span::Words(words) => words.clone(),
        Span::Math(tex) => format!("${tex}$"),
        Span::Code(code) => format!("`{code}`"),
    };
    let text = |text: &Text| text.iter().map(span).collect::<String>();
    let block = |block: &Block| match block {
        Block::Prose(own) | Block::Item(own) => text(own),
        Block::Lines(lines) => lines.iter().map(|line| format!("|{}", text(line))).collect(),
    };
    blocks.iter().map(block).collect()
}

fn samples(page: &Page) -> Vec<(&str, &str)> {
    page.samples.iter().map(|(input, output)| (input.as_str(), output.as_str())).collect()
}

fn facts(page: &Page) -> (&str, &str, Option<f64>, Option<u64>) {
    let site = page.site.as_ref().map_or("", |site| site.name);
    (&page.title, site, page.seconds, page.megabytes)
}
