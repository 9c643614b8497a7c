use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::CommandFactory;

use super::{Status, output};
use crate::folder::Draft;
use crate::manifest::Statement;
use crate::text::{escape, is_garbled, join, read_file};
use crate::{catalog, files, folder};

const BRUTE_TO_WRITE: &str = r#""""Slow, and plainly right. It reads the same input as a solution, and may be in any language."""

raise NotImplementedError("write the brute force in brute.py")
"#;

/// Start a problem of your own
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge new my-game\n  judge new my-game --like matrix-game\n  judge new my-problem --brute\n  judge new my-problem --sample 1.in --sample 2.in"
)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[arg(long, value_name = "NAME", help = like_help(), conflicts_with_all = ["brute", "sample"])]
    like: Option<String>,
    /// For a problem that is no game: a brute force stands in place of the rules
    #[arg(long)]
    brute: bool,
    /// Guess the layout from sample inputs. Their outputs are taken too, if they lie beside them
    #[arg(long, value_name = "FILE", num_args = 1)]
    sample: Vec<PathBuf>,
}

fn like_help() -> String {
    format!("Start from an example: {}", join(folder::example_names(), ", "))
}

/// A folder as a command has to name it, so as not to mean a catalogue problem or a command.
pub fn as_argument(folder: &Path) -> String {
    let is_taken = catalog::names().any(|name| Path::new(name) == folder)
        || super::Cli::command().find_subcommand(folder).is_some();
    let path = if is_taken { Path::new(".").join(folder) } else { folder.into() };
    escape(&shell_words::quote(&path.to_string_lossy()))
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if !self.sample.is_empty() {
            return self.with_samples();
        }
        let starter = if self.brute {
            folder::brute_starter()
        } else {
            folder::starter(self.like.as_deref())?
        };
        let file = |stem| starter.iter().map(|(name, _)| *name).find(|name| name.starts_with(stem));
        let solution = file("solution.").unwrap_or_default();
        let name = as_argument(&self.dir);
        let manifest = starter.iter().find(|(name, _)| *name == folder::MANIFEST);
        let is_interactive = Statement::parse(manifest.map_or("", |it| it.1))?.is_interactive;
        let of_a_game =
            "the input layout, the bounds and the output words\n  rules.py       the legal moves";
        let judge = format!("judge the solution:\n\n  judge {name}");
        let (middle, commands) = match file("brute.") {
            Some(brute) => (
                format!(
                    "the input layout and the bounds\n  {brute:<14} a slow solution that is plainly right, in any language"
                ),
                judge,
            ),
            None if is_interactive => (of_a_game.into(), judge),
            None => (
                of_a_game.into(),
                format!(
                    "look for the formula, or judge your own solution:\n\n  judge explore {name} --write {name}/found.py\n  judge {name}"
                ),
            ),
        };
        files::write_folder(&self.dir, starter)?;
        output::styled(&format!(
            "Started a problem in {name}:

  problem.toml   {middle}
  samples/       the statement's samples, which are checked first
  {solution:<14} a solution, in this or any other language

Edit them, then {commands}
"
        ))
    }

    fn with_samples(&self) -> Result<Status> {
        let samples: Vec<_> = self.sample.iter().map(|path| sample(path)).collect::<Result<_>>()?;
        let is_unanswered = samples.iter().any(|(_, output)| output.is_empty());
        let (mut contents, layout) = Draft { samples, ..Draft::default() }.files();
        contents.extend(self.brute.then(|| ("brute.py".into(), BRUTE_TO_WRITE.into())));
        files::write_folder(&self.dir, contents.iter().map(|(name, text)| (&**name, &**text)))?;
        let name = as_argument(&self.dir);
        let layout = match layout {
            Some(layout) => format!(
                "The layout is a guess: {layout}\nHold it and its bounds in problem.toml against the statement."
            ),
            None => "The layout could not be guessed, so describe it in problem.toml.".into(),
        };
        let outputs = match is_unanswered {
            true => {
                "\nA sample with no NAME.out or NAME.ans beside it served only for the guess. Add both files to samples/."
            }
            false => "",
        };
        output::styled(&format!(
            "Started a problem in {name}.\n\n{layout}{outputs}\nThen write a slow solution as brute.py or brute.cpp, or a game's moves as rules.py, and run:\n\n  judge {name} mine.cpp\n"
        ))
    }
}

/// The input, and the output beside it or else an empty text.
fn sample(path: &Path) -> Result<(String, String)> {
    let read = |path: &Path| -> Result<String> {
        let text = read_file(path)?;
        ensure!(!is_garbled(&text), "{} is not UTF-8; save it as that", path.display());
        Ok(files::plain_spaces(&text))
    };
    let input = read(path)?;
    ensure!(!input.trim().is_empty(), "{} is empty", path.display());
    let mut outputs = files::outputs_of(&path.to_string_lossy()).into_iter().map(PathBuf::from);
    let output = outputs.find(|path| path.is_file()).map(|path| read(&path)).transpose()?;
    Ok((input, output.unwrap_or_default()))
}
