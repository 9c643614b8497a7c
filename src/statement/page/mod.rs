//! A statement as a site shows it, in sections, whatever form it was saved in.

mod dom;
mod facts;
mod flow;
mod formula;
mod headings;
mod html;
mod markdown;
mod model;
mod sections;

use anyhow::{Result, ensure};

pub use self::model::{Block, Page, Span, Text};

/// Well above a page that was saved with its scripts and styles.
pub const MOST_BYTES: usize = 4 << 20;

impl Page {
    /// From HTML, Markdown, or plain text as it is copied from a browser.
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(
            text.len() <= MOST_BYTES,
            "it is larger than the limit of {} MiB",
            MOST_BYTES >> 20
        );
        let mut page = Self::default();
        let pieces = if text.trim_start().starts_with('<') {
            html::read(text, &mut page)?
        } else {
            html::read(&markdown::to_html(text), &mut page)?
        };
        sections::fill(&mut page, pieces);
        ensure!(!page.input.is_empty() || !page.interaction.is_empty(), "it has no Input section");
        Ok(page)
    }
}
