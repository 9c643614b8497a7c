//! The folders that `judge new` starts from: two templates, and the examples.

use anyhow::{Result, bail};
use include_dir::{Dir, DirEntry, include_dir};

use crate::files::EXAMPLES;
use crate::text::{join, nearest};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/folder/template");
static BRUTE_TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/folder/template-brute");

pub fn example_names() -> impl Iterator<Item = &'static str> {
    EXAMPLES.dirs().filter_map(|example| example.path().to_str())
}

/// Each file's path and text, from the example with this name or else from the template.
pub fn starter(example: Option<&str>) -> Result<Vec<(&'static str, &'static str)>> {
    let Some(name) = example else { return Ok(files(&TEMPLATE)) };
    match (
        EXAMPLES.dirs().find(|example| example.path().as_os_str() == name),
        nearest(name, example_names()),
    ) {
        (Some(example), _) => Ok(files(example)),
        (None, Some(near)) => bail!("there is no example \"{name}\"; did you mean {near}?"),
        (None, None) => {
            bail!("there is no example \"{name}\"; there are {}", join(example_names(), ", "))
        }
    }
}

/// The same for a problem that is no game.
pub fn brute_starter() -> Vec<(&'static str, &'static str)> {
    files(&BRUTE_TEMPLATE)
}

/// Whether a program is one that came with a starting folder, and has not been changed since.
pub fn is_starters(text: &str) -> bool {
    let mut all = [&TEMPLATE, &BRUTE_TEMPLATE].into_iter().chain(EXAMPLES.dirs()).flat_map(files);
    all.any(|(_, own)| own == text)
}

/// An example's own sample does not count, as it is a real contest's.
pub fn is_template_sample(input: &str) -> bool {
    [&TEMPLATE, &BRUTE_TEMPLATE].into_iter().flat_map(files).any(|(_, own)| own == input)
}

/// An example's wrong solution is left out, as it would be no solution to the user's problem.
fn files(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let samples =
        folder.dirs().filter(|inner| inner.path().ends_with("samples")).flat_map(Dir::entries);
    let files = folder.entries().iter().chain(samples).filter_map(DirEntry::as_file);
    files
        .filter_map(|file| {
            Some((file.path().strip_prefix(folder.path()).ok()?.to_str()?, file.contents_utf8()?))
        })
        .collect()
}
