//! Problems that users write: a folder with `problem.toml`, a rules file and samples.

mod contents;
mod process;
mod protocol;
pub mod python;
mod starters;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::manifest::Statement;
use crate::problem::{Problem, SourceFile};
use crate::reference::Output;
use crate::run::{Limits, Toolchain};
use crate::text::{is_garbled, read_file};
use contents::{Contents, only};
use process::Launch;
pub use starters::{example_names, is_starters, starter};

pub const MANIFEST: &str = "problem.toml";

pub fn load(folder: &Path, toolchain: &Toolchain) -> Result<Problem> {
    let manifest = folder.join(MANIFEST);
    let statement =
        statement(&read_file(&manifest)?).with_context(|| format!("in {}", manifest.display()))?;
    let mut contents = Contents::new(folder, &toolchain.languages);
    let rules = contents.rules()?;
    let absolute = fs::canonicalize(folder)?;
    let name = absolute.file_name().map_or("problem".into(), |name| name.to_string_lossy());
    let mut problem = Problem {
        samples: contents.samples()?,
        solution: contents.solution().map(SourceFile::OnDisk),
        wrong: contents.wrong().into_iter().map(SourceFile::OnDisk).collect(),
        second_solutions: contents.named("reference"),
        is_users: true,
        ..Problem::new(&name, statement)
    };
    problem.notes.append(&mut contents.notes);

    let program = Arc::new(toolchain.helper("rules file", &rules)?);
    let mut launch = Launch {
        name: rules.display().to_string(),
        command: program.job(Limits::GENEROUS).command,
        folder: absolute,
        _program: program.clone(),
    };
    let source = &program.sources[0];
    match launch.command.iter().position(|word| word == source) {
        Some(place) if python::is_python(&rules) => {
            launch.command.truncate(place);
            if let Some(python) = toolchain.languages.python_for_rules()? {
                launch.command = python;
            }
            python::attach(&mut problem, source, launch)?;
        }
        _ => protocol::attach(&mut problem, launch)?,
    }
    Ok(problem)
}

/// Another encoding does no harm in a comment, and little in a title.
fn statement(text: &str) -> Result<Statement> {
    const NOT_UTF_8: &str = "the file is not UTF-8; save it as that";
    if !is_garbled(text) {
        return Statement::parse(text);
    }
    let mut statement = Statement::parse(text).context(NOT_UTF_8)?;
    let words = if let Output::Words(words) = &statement.output { &words[..] } else { &[] };
    if words.iter().chain(&statement.case_label).any(|text| is_garbled(text)) {
        bail!(NOT_UTF_8);
    }
    statement.warnings.push(format!("Some text in {MANIFEST} was lost, as {NOT_UTF_8}."));
    Ok(statement)
}

/// The folder's `reference.*`. A file that is just called `reference` may be no program.
pub fn second_solution(problem: &Problem) -> Result<Option<PathBuf>> {
    Ok(only(&problem.second_solutions)?.filter(|path| path.extension().is_some()))
}
