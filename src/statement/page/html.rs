//! Where in a whole page the statement is, and what the page says of itself.

use std::rc::Rc;

use anyhow::Result;

use super::dom::{self, Node};
use super::model::{Page, Piece};
use super::{facts, flow};
use crate::manifest::Site;

/// The element that holds the statement, and the site that it shows. The first that is there counts.
const STATEMENTS: [(&str, &str); 6] = [
    (".lang-en", "AtCoder"),
    (".lang-ja", "AtCoder"),
    ("#task-statement", "AtCoder"),
    (".problem-statement", ""),
    (".problembody", "Kattis"),
    ("main", ""),
];

pub fn read(html: &str, page: &mut Page) -> Result<Vec<Piece>> {
    let root = dom::parse(html)?;
    let statement = STATEMENTS.iter().find_map(|&(selector, site)| {
        let is_statement =
            |node: &Rc<Node>| node.is(&[selector]) && node.find(&["p", "pre"]).is_some();
        Some((root.descendants().find(is_statement)?, site))
    });
    let (statement, site) = statement.unwrap_or((root, ""));
    page.site = Site::named(site);
    Ok(facts::take(flow::pieces(&statement), page))
}
