use std::time::Duration;

use anyhow::Result;

use super::judge::shipped;
use super::judging::Judging;
use super::options::{Config, Limit, Positions};
use super::{Status, output};
use crate::catalog;
use crate::report::judging;

const USUAL_TIME: Duration = Duration::from_secs(1);

/// Judge every shipped solution, one line each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge all\n  judge all --seed 7 --cases 1000 --json")]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    config: Config,
    /// Print an array of reports as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let settings = self.positions.settings(USUAL_TIME);
        let mut reports = Vec::new();
        for problem in catalog::problems() {
            let (report, _) = Judging::plain(&self.config, &self.limit)?.problem(
                &problem,
                &shipped(&problem)?,
                settings,
            )?;
            if !self.json {
                output::styled(&judging::line(&report))?;
            }
            reports.push(report);
        }
        let warning =
            self.config.toolchain()?.sandbox.warning().map_or(String::new(), |it| it + "\n");
        let accepted = reports.iter().filter(|report| report.failure.is_none()).count();
        if self.json {
            output::json(&reports)
        } else {
            output::styled(&format!(
                "\n{accepted} of {} accepted, with seed {}.\n{warning}",
                reports.len(),
                settings.seed
            ))
        }?;
        Ok(output::status(reports.iter().map(|report| report.verdict)))
    }
}
