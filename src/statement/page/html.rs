//! Where in a whole page the statement is, and what the page says of itself.

use std::rc::Rc;

use anyhow::Result;

use super::dom::{self, Node};
use super::model::{Page, Piece};
use super::{facts, flow, headings, origin};
use crate::manifest::Site;

/// The element that holds the statement, and the site that it shows. The first that is there counts.
const STATEMENTS: [(&str, &str); 7] = [
    (".lang-en", "AtCoder"),
    (".lang-ja", "AtCoder"),
    ("#task-statement", "AtCoder"),
    (".problem-statement", ""),
    (".problembody", "Kattis"),
    (".md", ""),
    ("main", ""),
];

pub fn read(html: &str, page: &mut Page) -> Result<Vec<Piece>> {
    let root = dom::parse(html)?;
    let statement = STATEMENTS.iter().find_map(|&(selector, site)| {
        let pieces = flow::pieces(&*root.find(&[selector])?);
        pieces.iter().any(|it| it.line().is_some_and(is_input)).then_some((pieces, site))
    });
    page.url = url(&root).unwrap_or_default();
    let heading = |node: Rc<Node>| node.find(&["h1"]);
    let title = root.find(&[".title-block"]).and_then(heading).or_else(|| root.find(&[".h2"]));
    title.inspect(|title| _ = facts::set_title(&title.all_text().replace('\n', " "), page));

    let whole = facts::take(flow::pieces(&root), Piece::line, page);
    let named = whole.iter().take_while(|it| !it.line().is_some_and(is_input));
    let mut titles = named.filter(|it| matches!(it, Piece::Heading(..))).filter_map(Piece::line);
    titles.next().inspect(|title| _ = facts::set_title(title, page));
    root.find(&["title"]).inspect(|title| _ = facts::set_title(&title.all_text(), page));

    let Some((pieces, site)) = statement else { return Ok(whole) };
    page.site = Site::named(site);
    Ok(facts::take(pieces, Piece::line, page))
}

fn is_input(line: String) -> bool {
    matches!(headings::kind(&line), Some(headings::Kind::Input | headings::Kind::Interaction))
}

fn url(root: &Node) -> Option<String> {
    root.descendants().find_map(|node| {
        let url = match (node.attribute("property"), node.attribute("rel")) {
            (Some("og:url"), _) => node.attribute("content"),
            (_, Some("canonical")) => node.attribute("href"),
            _ => None,
        };
        url.filter(|url| origin::is_url(url)).map(str::to_owned)
    })
}
