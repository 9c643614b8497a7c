use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::checking::Interaction;
use super::judging::{Flags, Judged};
use super::options::{Amount, Words, words};
use super::watch::watch;
use super::{Status, output};
use crate::check::Checker;
use crate::lab::{Overrides, Witness};
use crate::problem::SourceFile;
use crate::report::progress::Goal;
use crate::search::{Extent, Helper, StressTest};
use crate::text::counted;

const USUAL_TIME: Duration = Duration::from_secs(5);
const FOR_EVER: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);
/// The least limits of the generator and the brute force, which are not on trial.
const HELPER_TIME: Duration = Duration::from_secs(10);
const HELPER_MB: u64 = 2048;
/// Fewer different inputs than this often miss a fault that shows on one in a hundred.
const FEW_INPUTS: usize = 500;

/// Stress-test a solution of any problem with your own generator and brute force
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge stress mine.cpp --gen gen.py --brute slow.py\n  judge stress mine.cpp --gen gen.cpp --gen-args '10 100' --brute slow.cpp --until-failure\n  judge stress mine.cpp --gen gen.py --checker check.py\n  judge stress mine.cpp --gen gen.py --interactor interactor.py\n\nWith no generator at hand, `judge new DIR --brute` starts a problem that makes and shrinks its own inputs."
)]
pub struct Args {
    /// A source file or an executable
    solution: PathBuf,
    /// Prints one input, given a seed as its first argument
    #[arg(long = "gen", value_name = "G")]
    generator: PathBuf,
    /// More arguments for the generator. They follow the seed, unless one holds {seed}
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true, value_parser = words)]
    gen_args: Option<Words>,
    /// Prints the right output for an input. An interactor, or a checker that needs no answer, can do without it
    #[arg(long, value_name = "B", required_unless_present_any = ["checker", "validator", "interactor"])]
    brute: Option<PathBuf>,
    /// Go on until an input fails
    #[arg(long, conflicts_with_all = ["time", "cases"])]
    until_failure: bool,
    /// Run again on each save of a program
    #[arg(long, conflicts_with_all = ["json", "until_failure"])]
    watch: bool,
    #[command(flatten)]
    amount: Amount,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    interaction: Interaction,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if !self.watch {
            return output::report(&self.once()?.0, self.flags.json);
        }
        let programs = [&self.solution, &self.generator].into_iter().chain(&self.brute);
        watch(&programs.cloned().collect::<Vec<_>>(), || self.once())
    }

    fn once(&self) -> Result<Judged> {
        let judging = self.flags.judging(&self.interaction)?;
        ensure!(
            self.brute.is_some()
                || judging.interactor.is_some()
                || matches!(judging.checker, Some(Checker::Program(_))),
            "give a brute force, or a checker that needs none"
        );
        let roomy = Overrides {
            time: judging.overrides.time.max(Some(HELPER_TIME)),
            memory_mb: judging.overrides.memory_mb.max(Some(HELPER_MB)),
            files: judging.overrides.files.clone(),
        };
        let helper = |role, path: &Path| -> Result<Helper> {
            let program = judging.toolchain.helper(role, path)?;
            let job = roomy.job(&program, None);
            Ok(Helper::new(path.display().to_string(), program, job))
        };
        let (generator, brute) = std::thread::scope(|scope| {
            let generator = scope.spawn(|| helper("generator", &self.generator));
            let brute = self.brute.as_deref().map(|path| helper("brute force", path)).transpose();
            (generator.join().expect("no build panicked"), brute)
        });
        let settings = self.amount.settings(if self.until_failure { FOR_EVER } else { USUAL_TIME });
        let mut search = StressTest::new(
            generator?,
            self.gen_args.clone().unwrap_or_default().0,
            brute?,
            settings,
            format!("stress-{}", self.solution.file_stem().unwrap_or_default().display()),
        );
        let goal = match settings.extent {
            Extent::Time(time) => Goal::Time(time),
            Extent::Cases(count) => Goal::Runs(count),
        };
        let solution = SourceFile::OnDisk(self.solution.clone());
        let toolchain = judging.toolchain.clone();
        let (mut report, submission) =
            judging.unknown("stress", &mut search, &solution, settings.jobs, goal)?;
        if let Some((brute, submission)) = self.brute.as_ref().zip(submission.as_ref()) {
            let (toolchain, solution) = (&toolchain, &submission.job);
            Witness { role: "brute force", path: brute.clone(), toolchain, solution }
                .examine(&mut report)?;
        }
        search.mark_saved(&report);
        let weight = if report.distinct < FEW_INPUTS { ", which is little evidence" } else { "" };
        report.caveat = Some(format!("on {}{weight}", counted(report.runs, "input")));
        let real = |path: &PathBuf| path.canonicalize().ok();
        if self.brute.as_ref().and_then(real) == real(&self.solution) {
            report.notes.push(
                "The solution is its own brute force, so its answers were not checked.".into(),
            );
        }
        Ok((report, submission))
    }
}
