use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::judging::Judging;
use super::options::{Limit, Seed, Subject, count};
use super::{Status, output};
use crate::bench::{Bench, Timing};
use crate::inputs::Generator;
use crate::problem::SourceFile;
use crate::report;
use crate::search::{self, CostSearch, Extent, Plan, Settings};

/// Time solutions on the largest inputs, beside the shipped one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge bench removal-game\n  judge bench nim mine.cpp mine.py")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Source files or executables
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// How many timed runs each figure rests on
    #[arg(long, value_name = "N", default_value = "7", value_parser = count(10_000))]
    runs: usize,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limit: Limit,
    /// Print the timings as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut problem = self.subject.open()?;
        let toolchain = self.subject.config.toolchain()?;
        problem.set_checker(problem.own_checker(&toolchain)?)?;
        let seed = self.seed.get();
        let sources: Vec<SourceFile> = problem
            .solution
            .iter()
            .cloned()
            .chain(self.solutions.into_iter().map(SourceFile::OnDisk))
            .collect();
        ensure!(!sources.is_empty(), "{} has no solution of its own, so name one", problem.name);
        let mut bench = Bench::new(Generator::new(&problem, seed), self.runs)?;
        let mut timings = Vec::new();
        for source in &sources {
            let mut judging = Judging::plain(&self.subject.config, &self.limit)?;
            judging.checker = problem.own_checker(&toolchain)?;
            let variants = judging.variants(&problem, source);
            let (mut report, submission) =
                judging.problem(&problem, source, Settings::quick(seed))?;
            if let Some(submission) = submission
                .as_ref()
                .filter(|_| report.failure.is_none() && !problem.is_interactive())
            {
                let extent = Extent::Time(Extent::usual_time(&problem));
                let mut plan = Plan::new(&problem, Settings { extent, ..Settings::quick(seed) });
                plan.variants = variants.as_ref();
                report =
                    search::judge(&problem.name, &mut CostSearch(&plan), submission, 1, &|_| ())?;
            }
            timings.push(match submission.filter(|_| report.failure.is_none()) {
                Some(submission) => bench.time(&submission, report.costliest)?,
                None => {
                    let message = format!("{}: judge it to see why.", report.verdict.name());
                    Timing {
                        solution: report.solution,
                        verdict: report.verdict,
                        message: Some(message),
                        ..Timing::default()
                    }
                }
            });
        }
        if self.json {
            output::json(
                &json!({"problem": problem.name, "seed": seed, "runs": self.runs, "solutions": timings}),
            )
        } else {
            output::styled(&report::bench::timings(&problem.name, &timings, self.runs))
        }?;
        Ok(output::status(timings.iter().map(|timing| timing.verdict)))
    }
}
