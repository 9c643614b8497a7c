use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::options::{Config, count};
use super::{Status, output};
use crate::explore::{Exploration, explore, explore_heap};
use crate::report::{explore as view, svg};

/// Find a game's pattern: its table, losing positions, period and picture
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge explore subtract:1,3,4\n  judge explore octal:0.137\n  judge explore wythoff --up-to 60 --svg wythoff.svg\n  judge explore stones --case '2 9 / 2 7'"
)]
pub struct Args {
    /// A problem, `subtract:1,3,4` or `octal:0.137`
    game: PathBuf,
    /// The last heap, the side of a grid, or the number of cases
    #[arg(long, value_name = "N", value_parser = count(10_000_000))]
    up_to: Option<usize>,
    /// One case, whose other fields stay fixed [default: the first sample's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Also draw the values or the grid
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the table and the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    config: Config,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        self.svg.as_deref().map(ensure_replaceable).transpose()?;
        let found = self.explore()?;
        if let Some(path) = &self.svg {
            fs::write(path, svg::picture(&found))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        match (self.csv, self.json) {
            (true, _) => output::raw(&view::csv(&found)),
            (_, true) => output::json(&view::json(&found)),
            _ => output::styled(&view::text(&found)),
        }
    }

    fn explore(&self) -> Result<Exploration> {
        let name = self.game.to_string_lossy();
        if name.contains(':') && !self.game.exists() {
            return Ok(explore_heap(&name, &name.parse()?, self.up_to));
        }
        let problem = self.config.problem_with_answers(&self.game)?;
        let like = self
            .case
            .as_deref()
            .map(|text| problem.read_inline(text).context("in --case"))
            .transpose()?;
        explore(&problem, self.up_to, like)
    }
}

fn ensure_replaceable(path: &Path) -> Result<()> {
    let is_ours = !path.is_file()
        || fs::read_to_string(path)
            .is_ok_and(|text| text.is_empty() || text.contains(svg::SIGNATURE));
    ensure!(
        is_ours,
        "{} is not one of the judge's pictures, so it is left as it is; name another file",
        path.display()
    );
    Ok(())
}
