use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;

use super::options::Subject;
use super::{Status, output};
use crate::folder;
use crate::problem::Problem;
use crate::report::{BAD, GOOD, paint};
use crate::text::{decode, escape, read_bytes, read_file};

/// Check that files are legal inputs of a problem
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge validate my-problem/ tests/*.in\n  judge gen nim | judge validate nim"
)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The inputs; - is standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Checked {
    file: String,
    legal: bool,
    /// The line, the field and the promise that is broken.
    flaw: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = self.subject.open_layout_by(folder::load_without_samples)?;
        let mut files = Vec::new();
        for path in &self.files {
            let checked = check(&problem, path)?;
            if !self.json {
                let result =
                    checked.flaw.as_ref().map_or(paint(GOOD, "legal"), |it| paint(BAD, escape(it)));
                output::styled(&format!("{}: {result}\n", escape(&checked.file)))?;
            }
            files.push(checked);
        }
        let notes = unchecked(&problem);
        let legal = files.iter().all(|file| file.legal);
        if self.json {
            output::json(
                &json!({"problem": problem.name, "legal": legal, "files": files, "notes": notes}),
            )?;
        } else {
            notes.iter().try_for_each(|note| output::styled(&(escape(note) + "\n")).map(drop))?;
        }
        Ok(if legal { Status::Done } else { Status::Rejected })
    }
}

fn check(problem: &Problem, path: &Path) -> Result<Checked> {
    let (file, text) = match path == Path::new("-") {
        true => ("standard input".into(), decode(&read_bytes(std::io::stdin())?)),
        false => (path.display().to_string(), read_file(path)?),
    };
    let flaw = problem.validate(&text).with_context(|| format!("in {file}"))?;
    Ok(Checked { file, legal: flaw.is_none(), flaw })
}

/// What the description leaves open or may not mean, and a legal file may therefore still break.
fn unchecked(problem: &Problem) -> Vec<String> {
    let only_repairs = problem.promises.as_ref().is_some_and(|promises| !promises.can_check());
    let note = "Not checked: what only repair_input promises. Define valid_input too.";
    problem
        .statement
        .warnings
        .iter()
        .cloned()
        .chain(problem.doubts())
        .chain(only_repairs.then(|| note.into()))
        .collect()
}
