//! The statement that `--from` names.

use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use crate::statement::{Link, Page, fetch, load};

const PATIENCE: Duration = Duration::from_secs(20);

/// `folder` is for the command that an error suggests.
pub fn page(source: &Path, folder: &str) -> Result<Page> {
    match source.to_str() {
        Some("-") => pasted(),
        Some(url) if url.contains("://") => fetched(&Link::parse(url)?, folder),
        _ => saved(source).with_context(|| format!("cannot read {}", source.display())),
    }
}

fn pasted() -> Result<Page> {
    if stdin().is_terminal() {
        eprintln!("Paste the statement, then press Enter and Ctrl-D.");
    }
    load(stdin()).context("cannot read standard input")
}

/// A login or a challenge may come with any status, so every failure gets the same advice.
fn fetched(link: &Link, folder: &str) -> Result<Page> {
    fetch(link, Instant::now() + PATIENCE, |_| true).map_err(|error| {
        anyhow!(
            "cannot read {link}: {error:#}\n\
             Open the problem in your browser, save the page, and name the file:\n\n  \
             judge new {folder} --from page.html"
        )
    })
}

fn saved(path: &Path) -> Result<Page> {
    ensure!(!path.is_dir(), "it is a folder; name the page's file, such as page.html");
    ensure!(path.try_exists()?, "there is no such file, and a URL would begin with https://");
    load(File::open(path)?)
}
