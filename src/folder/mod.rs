//! Problems that users write: a folder with `problem.toml`, samples, and rules or a brute force.

mod brute;
mod contents;
mod draft;
mod process;
mod protocol;
pub mod python;
pub mod skeleton;
mod starters;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::files::{Answers, write_folder};
use crate::manifest::Statement;
use crate::problem::{Problem, SourceFile};
use crate::reference::Output;
use crate::run::{Limits, Toolchain};
use crate::text::{is_garbled, read_file};
use contents::{Contents, only};
pub use draft::{Draft, Drafted, Layout};
use process::Launch;
pub use starters::{brute_starter, example_names, is_starters, starter};

pub const MANIFEST: &str = "problem.toml";

/// A folder with neither moves nor a brute force gives a problem with no references.
pub fn load(folder: &Path, toolchain: &Toolchain) -> Result<Problem> {
    load_with(folder, toolchain, true)
}

/// For making and checking inputs, which may lie in the folder and have no answers yet.
pub fn load_without_samples(folder: &Path, toolchain: &Toolchain) -> Result<Problem> {
    load_with(folder, toolchain, false)
}

fn load_with(folder: &Path, toolchain: &Toolchain, has_samples: bool) -> Result<Problem> {
    let manifest = folder.join(MANIFEST);
    let text = read_file(&manifest)?;
    let mut contents = Contents::new(folder, &toolchain.languages);
    let rules = contents.rules()?;
    let parse = |needs_input| {
        statement(&text, needs_input).with_context(|| format!("in {}", manifest.display()))
    };
    let mut statement = parse(rules.is_some())?;
    let brutes = contents.brute_forces(&statement.format);
    if !brutes.is_empty() && statement.format.fields.is_empty() {
        // This names the key that is missing.
        statement = parse(true)?;
    }
    ensure!(
        !statement.is_interactive || rules.as_deref().is_some_and(python::is_python),
        "{} is interactive. For a game, add a rules.py with interact(), as `judge new DIR --like yamanote-line-game` \
         shows. For any other problem, use `judge test` or `judge stress` with --interactor",
        folder.display()
    );
    let absolute = fs::canonicalize(folder)?;
    let name = absolute.file_name().map_or("problem".into(), |name| name.to_string_lossy());
    let answers = Answers::needed_unless(statement.is_interactive);
    let mut problem = Problem {
        samples: has_samples.then(|| contents.samples(answers)).transpose()?.unwrap_or_default(),
        solution: contents.solution().map(SourceFile::OnDisk),
        wrong: contents.wrong().into_iter().map(SourceFile::OnDisk).collect(),
        // A file that is just called `reference` may be no program.
        second_solution: contents.one_named("reference").filter(|it| it.extension().is_some()),
        is_users: true,
        ..Problem::new(&name, statement)
    };
    let mut checkers = contents.named("checker");
    problem.notes.append(&mut contents.notes);

    if let Some(rules) = rules {
        attach_rules(&mut problem, &rules, absolute, toolchain, !brutes.is_empty())?;
    }
    match brutes.first() {
        Some(brute) if problem.oracle.is_some() => problem.notes.push(format!(
            "Not used, as the rules have moves: {}. Named reference.*, it would check larger answers.",
            brute.display()
        )),
        Some(brute) => {
            only(&brutes)?;
            brute::attach(&mut problem, brute, toolchain)?
        }
        None => {}
    }
    // A module of the rules may go by this name too.
    let is_module = problem.python_modules.iter().any(|(name, _)| name == "checker");
    checkers.retain(|path| !(is_module && python::is_python(path)) && is_program(path));
    problem.checker_file = only(&checkers)?;
    if problem.is_interactive() {
        let unused = problem.checker_file.take().into_iter().chain(problem.second_solution.take());
        problem.notes.extend(
            unused.map(|path| {
                format!("Not used, as the problem is interactive: {}.", path.display())
            }),
        );
    }
    Ok(problem)
}

fn is_program(path: &Path) -> bool {
    path.extension().is_some() || which::which(Path::new(".").join(path)).is_ok()
}

fn attach_rules(
    problem: &mut Problem,
    rules: &Path,
    folder: PathBuf,
    toolchain: &Toolchain,
    has_brute_force: bool,
) -> Result<()> {
    let program = Arc::new(toolchain.rules(rules)?);
    let mut job = program.job(Limits::GENEROUS);
    // Rules may keep tables in their folder.
    job.access.iter_mut().for_each(|access| access.read([&folder]));
    job.folder = Some(folder.into());
    let launch = Launch {
        name: rules.display().to_string(),
        job,
        clock: problem.clock.clone(),
        _program: program.clone(),
    };
    let source = &program.sources[0];
    match python::interpreter(&launch.job, source) {
        Some(job) if python::is_python(rules) => {
            python::attach(problem, source, Launch { job, ..launch }, has_brute_force)
        }
        _ => protocol::attach(problem, launch),
    }
}

/// A package's validator is in Python, so an interactive problem of the catalogue is exported with
/// the rules of the example of its name. They are copied into the empty folder `copy`.
pub fn twin_in_python(problem: Problem, copy: &Path, toolchain: &Toolchain) -> Result<Problem> {
    let Problem { name, solution, wrong, .. } = problem;
    write_folder(copy, starter(Some(&name))?)?;
    Ok(Problem { name, solution, wrong, ..load(copy, toolchain)? })
}

/// Another encoding does no harm in a comment, and little in a title.
fn statement(text: &str, needs_input: bool) -> Result<Statement> {
    const NOT_UTF_8: &str = "the file is not UTF-8; save it as that";
    if !is_garbled(text) {
        return Statement::parse_as(text, needs_input);
    }
    let mut statement = Statement::parse_as(text, needs_input).context(NOT_UTF_8)?;
    let words = if let Output::Words(words) = &statement.output { &words[..] } else { &[] };
    if words.iter().chain(&statement.case_label).any(|text| is_garbled(text)) {
        bail!(NOT_UTF_8);
    }
    statement.warnings.push(format!("Some text in {MANIFEST} was lost, as {NOT_UTF_8}."));
    Ok(statement)
}
