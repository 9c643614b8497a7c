//! What every command that judges a solution shares: its flags, and building and judging behind a
//! progress bar.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::checking::{Compare, Interaction};
use super::options::{Build, Config, Limit, open_problem};
use crate::budget::Pace;
use crate::check::{Checker, Interactor, tidy};
use crate::files::Suite;
use crate::inputs::Stage;
use crate::judge::{
    self, Games, HeadStart, Overrides, ProblemStages, Report, Settings, Source, StoredTests,
    Submission, Witness,
};
use crate::problem::{Problem, Sample, SourceFile};
use crate::reference::Evidence;
use crate::report::progress::{Goal, Progress};
use crate::run::Toolchain;
use crate::text::lossless;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    config: Config,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    compare: Compare,
}

impl Flags {
    pub fn problem(&self, given: &Path) -> Result<Problem> {
        open_problem(given, || self.build.toolchain(&self.config))
    }

    pub fn judging(&self, interaction: &Interaction) -> Result<Judging> {
        let toolchain = self.build.toolchain(&self.config)?;
        let mut compare = self.compare.clone();
        Ok(Judging {
            interactor: interaction.interactor(&mut compare, &toolchain)?,
            checker: compare.checker(&toolchain)?,
            toolchain,
            overrides: self.limit.overrides(),
            rechecks: true,
        })
    }
}

/// How one solution is built and checked.
pub struct Judging {
    pub toolchain: Toolchain,
    pub overrides: Overrides,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether inputs that passed run again under the sanitizers.
    rechecks: bool,
}

/// A report, with the built solution unless it did not compile.
pub type Judged = (Report, Option<Submission>);

impl Judging {
    /// For commands that have no flags for the build or the checker.
    pub fn plain(config: &Config, limit: &Limit) -> Result<Self> {
        Ok(Self {
            toolchain: config.toolchain()?,
            overrides: limit.overrides(),
            checker: None,
            interactor: None,
            rechecks: false,
        })
    }

    pub fn problem(
        mut self,
        problem: &Problem,
        solution: &SourceFile,
        settings: Settings,
    ) -> Result<Judged> {
        let pace = settings.extent.pace();
        if problem.is_interactive() {
            ensure!(
                self.checker.is_none(),
                "{} is interactive, so its rules read the output; leave out the flag for comparing it",
                problem.name
            );
            let (games, goal) = (Games::new(problem, settings), Goal::Stages(Games::STAGES));
            return self.run(&games, Some((problem, pace)), solution, settings.jobs, goal);
        }
        let source = ProblemStages::new(problem, settings);
        let goal = Goal::Stages(Stage::ALL.len());
        let (mut report, submission) =
            self.run(&source, Some((problem, pace)), solution, settings.jobs, goal)?;
        let Some(submission) = submission else { return Ok((report, None)) };
        let toolchain = &problem.toolchain(&self.toolchain);
        let witness = |role, evidence| {
            let path = problem.references.giving(evidence)?.name().into();
            Some(Witness { role, path, toolchain, solution: &submission.job })
        };
        if let Some(brute) = witness("brute force", Evidence::Brute)
            && report.failure.as_ref().is_some_and(|it| !problem.is_a_sample(it.input.as_bytes()))
        {
            brute.examine(&mut report)?;
        }
        if let SourceFile::OnDisk(path) = solution
            && self.rechecks
            && report.failure.is_none()
        {
            let _progress = Progress::new("overflow and bounds checks");
            match toolchain.sanitized(path) {
                Some(Ok(program)) => {
                    let job = self.overrides.job(&program, Some(problem));
                    let checked = Submission { pace, ..Submission::new(solution.name(), program, job) };
                    let started = Instant::now();
                    let second = witness("second solution", Evidence::Reference);
                    source.recheck().run(checked, path, second, settings.jobs, &mut report)?;
                    report.seconds += started.elapsed().as_secs_f64();
                }
                Some(Err(_)) => report.notes.push(
                    "Overflow and bounds were not checked, as the build with the sanitizers failed; --sanitize shows why.".into(),
                ),
                None => {}
            }
        }
        Ok((report, Some(submission)))
    }

    /// For a problem that has nothing but its samples.
    pub fn samples(
        mut self,
        problem: &Problem,
        solution: &SourceFile,
        jobs: usize,
    ) -> Result<Judged> {
        const WHAT_TO_ADD: &str = "To try other inputs, add a brute force to the folder: any slow solution, as brute.py or brute.cpp. For a game, rules.py with its moves will do.";
        let name = &problem.name;
        ensure!(
            !problem.samples.is_empty(),
            "{name} has no samples, no rules.py with moves and no brute force, so there is nothing to judge by. {WHAT_TO_ADD}"
        );
        self.checker.get_or_insert(Checker::Comparison(problem.statement.comparison));
        // A confirmed layout says that an input is its values, however they are spaced.
        let is_layout_known =
            !problem.statement.format.fields.is_empty() && problem.doubts().is_empty();
        let tests = problem.samples.iter().map(|Sample { name, input, output, .. }| {
            let input =
                if is_layout_known { lossless(&tidy(input.as_bytes())) } else { input.clone() };
            (name.clone(), input, output.clone())
        });
        let source = StoredTests::new(name.clone(), Suite::of(tests), false, false);
        let goal = Goal::Runs(problem.samples.len());
        let (mut report, submission) =
            self.run(&source, Some((problem, Pace::Timed)), solution, jobs, goal)?;
        report.caveat = Some("on the samples only".into());
        report.notes.extend(problem.warnings().chain([WHAT_TO_ADD.into()]));
        Ok((report, submission))
    }

    /// For a problem that the judge knows nothing about.
    pub fn unknown(
        mut self,
        source: &dyn Source,
        solution: &SourceFile,
        jobs: usize,
        goal: Goal,
    ) -> Result<Judged> {
        self.run(source, None, solution, jobs, goal)
    }

    fn run(
        &mut self,
        source: &dyn Source,
        problem: Option<(&Problem, Pace)>,
        solution: &SourceFile,
        jobs: usize,
        goal: Goal,
    ) -> Result<Judged> {
        let (problem, pace) = problem.unzip();
        let progress =
            Progress::new(&problem.map_or(solution.name(), |problem| problem.name.clone()));
        let build = || Submission::build(solution, problem, &self.toolchain, &self.overrides);
        let (head_start, built) = HeadStart::during(source, build);
        let built = match built {
            Ok(built) => built,
            Err(error) => {
                let mut report =
                    Report::compile_error(&source.name(), &solution.name(), error.downcast()?);
                report.add_confinement(&self.toolchain, None)?;
                return Ok((report, None));
            }
        };
        let submission = Submission {
            checker: self.checker.take(),
            interactor: self.interactor.take(),
            pace: pace.unwrap_or(built.pace),
            ..built
        };
        let mut report = judge::judge_after(head_start, &submission, jobs, &|report| {
            progress.show(report, goal)
        })?;
        report.add_confinement(&self.toolchain, Some(&submission))?;
        Ok((report, Some(submission)))
    }
}
