//! The problems that come with the judge. Their solutions and cases are embedded, so an installed
//! judge needs no checkout.

mod declaration;
mod duel;
mod problems;
mod rules;
#[cfg(test)]
mod tests;
mod theory;

use include_dir::{Dir, File, include_dir};

use crate::problem::{Problem, Sample, SourceFile};
use declaration::Declaration;
use problems::REGISTRY;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/solutions");

pub fn names() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|&(name, _)| name)
}

pub fn problems() -> impl Iterator<Item = Problem> {
    names().filter_map(find)
}

pub fn find(name: &str) -> Option<Problem> {
    let (_, declare) = REGISTRY.iter().find(|entry| entry.0 == name)?;
    let files = |folder: String| CASES.get_dir(folder).into_iter().flat_map(Dir::files);
    Some(Problem {
        samples: files(name.into()).filter_map(sample).collect(),
        solution: SOLUTIONS
            .get_file(format!("{name}.rs"))
            .and_then(|file| source("solutions", file)),
        wrong: files(format!("{name}/wrong")).filter_map(|file| source("cases", file)).collect(),
        ..declare().into_problem(name)
    })
}

fn sample(input: &File) -> Option<Sample> {
    let output = CASES
        .get_file(input.path().with_extension("out"))
        .filter(|output| output.path() != input.path())?;
    let name = format!("cases/{}", input.path().display());
    Some(Sample {
        name,
        input: input.contents_utf8()?.into(),
        output: output.contents_utf8()?.into(),
        is_starters: false,
    })
}

fn source(folder: &str, file: &'static File) -> Option<SourceFile> {
    Some(SourceFile::Embedded {
        name: format!("{folder}/{}", file.path().display()),
        text: file.contents_utf8()?,
    })
}
