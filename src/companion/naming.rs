//! A folder's name from a problem's title.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

const LONGEST_NAME: usize = 48;

/// Only letters, digits and hyphens, so that it is safe as a path and in a shell.
fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
    if slug.is_empty() { "problem".into() } else { slug.trim_end_matches('-').into() }
}

/// Under the current one, with a number added if the name is taken.
pub fn new_folder(title: &str) -> Result<PathBuf> {
    let name = slug(title);
    let mut folder = PathBuf::from(&name);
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
