//! Problems from Competitive Companion, a browser extension that posts each one to this machine.

mod http;
mod origin;

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::files::{self, cph::Task};
use crate::folder::Draft;
use crate::run::NamedFiles;
use crate::run::output_file::plain_name;
use crate::text::{clip, escape};
pub use http::Server;
pub use origin::Origin;

const LONGEST_NAME: usize = 48;
const LONGEST_TEXT: usize = 500;

/// A problem that has been put in a new folder.
pub struct Received {
    pub folder: PathBuf,
    pub samples: usize,
    pub layout: Option<String>,
    pub is_interactive: bool,
}

#[derive(Deserialize)]
struct Post {
    name: String,
    input: Option<Stream>,
    output: Option<Stream>,
    #[serde(flatten)]
    task: Task,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
}

/// Writes the problem in a post into a new folder under the current one.
fn take(body: &[u8]) -> Result<Received> {
    let mut post: Post = serde_json::from_slice(body)
        .context("a post held no problem of Competitive Companion's")?;
    let origin = Origin::of(&post.task);
    origin.correct_limits(&mut post.task);
    let file = |stream: Option<Stream>| -> Vec<String> {
        stream.and_then(|it| plain_name(&one_line(&it.file_name?)).ok()).into_iter().collect()
    };
    let draft = Draft {
        site: origin.site.map(|site| site.name),
        seconds: post.task.seconds(),
        megabytes: post.task.megabytes(),
        files: NamedFiles { inputs: file(post.input), outputs: file(post.output) },
        is_interactive: post.task.interactive,
        samples: post.task.samples(),
        title: one_line(&post.name),
        url: one_line(&post.task.url),
    };
    let (contents, layout) = draft.files();
    let folder = new_folder(&slug(&post.name))?;
    files::write_folder(&folder, contents.iter().map(|(name, text)| (&**name, &**text)))?;
    Ok(Received {
        folder,
        samples: draft.samples.len(),
        layout,
        is_interactive: draft.is_interactive,
    })
}

/// Visible text of a bounded length, which neither a terminal nor an editor takes for anything else.
fn one_line(text: &str) -> String {
    let text = files::plain_spaces(text).replace(char::is_control, " ");
    escape(&clip(text.trim(), LONGEST_TEXT))
}

/// Only letters, digits and hyphens, so that it is safe as a path and in a shell.
fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    if slug.is_empty() { "problem".into() } else { slug.trim_end_matches('-').into() }
}

/// With a number added if the name is taken.
fn new_folder(name: &str) -> Result<PathBuf> {
    let mut folder = PathBuf::from(name);
    for number in 2.. {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                folder = format!("{name}-{number}").into()
            }
            made => {
                made.with_context(|| format!("cannot make the folder {name}"))?;
                break;
            }
        }
    }
    Ok(folder)
}
