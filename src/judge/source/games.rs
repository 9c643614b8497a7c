//! `judge PROBLEM` for an interactive problem: the cases of its plan, each input with an opponent.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::lines::Lines;
use super::problem::{describe_size, saved_failures};
use super::{Failed, Settings, Source, Stage, Tasks, ready};
use crate::budget::Budget;
use crate::check::{Trial, Verdict};
use crate::format::Rng;
use crate::inputs::{self, Batches, Extent, Plan, Stream};
use crate::judge::session::Session;
use crate::judge::shrinker::{isolate_and_shrink, shrink};
use crate::judge::{Input, Report, Submission, slowness, time_out};
use crate::problem::{Opponent, Problem};
use crate::reference::{Answered, Batch, Evidence};
use crate::run::Runner;
use crate::text::read_file;

/// The stages of the plan that follow `lines`.
const LATER_STAGES: [inputs::Stage; 4] =
    [inputs::Stage::Sweep, inputs::Stage::Random, inputs::Stage::Edges, inputs::Stage::Limits];
/// `lines` goes on for its part of the time or cases, and beyond that until it has had so many
/// runs or so much time.
const FEWEST_LINES: usize = 100;
const FEWEST_LINES_TIME: Duration = Duration::from_secs(5);
const LINES_PART: u32 = 2;
const LINES_SHARE: f64 = 0.2;
/// Large games take the opponent long too. In a default run, `edges` and `limits` each take no
/// further input after this time, or after twice as long while they have had only a few.
const EDGES_TIME: Duration = Duration::from_secs(3);
const LIMITS_TIME: Duration = Duration::from_secs(6);
const FEWEST_INPUTS: usize = 4;
/// With the opponent that won, and then with each of a few others.
const SHRINKING_TIME: Duration = Duration::from_secs(3);
const OTHER_OPPONENTS: usize = 4;

/// Inputs, each with its opponent.
type Pairings<'a> = Box<dyn Iterator<Item = Result<(Batch, Opponent)>> + Send + 'a>;

pub struct Games<'a> {
    problem: &'a Problem,
    plan: Plan<'a>,
    settings: Settings,
    progress: Mutex<Progress<'a>>,
}

struct Progress<'a> {
    opponents: Rng,
    lines: Lines,
    smallest_cases: Box<dyn Iterator<Item = Result<Answered>> + Send + 'a>,
    lines_began: Option<Instant>,
    /// The index of the first stage after the rounds of `lines`.
    lines_ended: Option<usize>,
}

impl<'a> Games<'a> {
    pub const STAGES: usize = 2 + LATER_STAGES.len();

    pub fn new(problem: &'a Problem, settings: Settings) -> Self {
        let plan = settings.plan(problem);
        let progress = Mutex::new(Progress {
            opponents: plan.generator.rng(Stream::Opponents),
            lines: Lines::default(),
            smallest_cases: Box::new(plan.generator.sweep(Budget::unlimited())),
            lines_began: None,
            lines_ended: None,
        });
        Self { problem, plan, settings, progress }
    }

    fn progress(&self) -> MutexGuard<'_, Progress<'a>> {
        self.progress.lock().expect("no run panicked")
    }

    fn any_opponent(&self) -> Opponent {
        Opponent::any(&mut self.progress().opponents)
    }

    fn tasks<'s>(
        &'s self,
        games: impl Iterator<Item = Result<(Batch, Opponent)>> + Send + 's,
    ) -> Tasks<'s> {
        Box::new(games.map(move |game| {
            let (batch, opponent) = game?;
            Ok(ready(move || Input::of(self.problem, batch).against(&opponent)))
        }))
    }

    /// Saved failures come first, each against the opponent that it lost to.
    fn samples(&self) -> Result<Stage<'_>> {
        let saved = if self.settings.remembers { saved_failures(&self.plan)? } else { Vec::new() };
        let saved = saved.into_iter().map(|(path, batch)| {
            let opponent = read_file(&path.with_extension("out")).and_then(|text| text.parse());
            Ok((batch, opponent.unwrap_or_default()))
        });
        let samples = self.with_opponents(inputs::Stage::Samples)?;
        let stage = Stage::new("samples", Evidence::None, self.tasks(saved.chain(samples)));
        Ok(Stage { share: inputs::Stage::Samples.share(), ..stage })
    }

    fn round_of_lines(&self) -> Result<Option<Stage<'_>>> {
        let Progress { lines, smallest_cases, lines_began, .. } = &mut *self.progress();
        let began = *lines_began.get_or_insert_with(Instant::now);
        let (most, time) = match self.settings.extent {
            Extent::Time(time) => (usize::MAX, time / LINES_PART),
            Extent::Cases(count) => (FEWEST_LINES.max(count / LINES_PART as usize), Duration::MAX),
        };
        let time_for_fewest = time.max(FEWEST_LINES_TIME);
        let goes_on =
            move |runs| began.elapsed() < if runs < FEWEST_LINES { time_for_fewest } else { time };
        let runs = lines.runs;
        let most = if goes_on(runs) { most - runs } else { 0 };
        let Some((case, round)) = lines.round(most, || smallest_cases.next().transpose())? else {
            return Ok(None);
        };
        let games = (round.into_iter().zip(runs..))
            .take_while(move |&(_, runs)| goes_on(runs))
            .map(move |(line, _)| Ok((vec![case.clone()], Opponent::Line(line))));
        let stage = Stage::new("lines", Evidence::Oracle, self.tasks(games));
        Ok(Some(Stage { share: LINES_SHARE, ..stage }))
    }

    /// Each of the largest inputs meets both extremes and chance, in three rounds.
    fn with_opponents(&self, stage: inputs::Stage) -> Result<Pairings<'_>> {
        let batches: Batches = self.plan.inputs(stage)?;
        if stage != inputs::Stage::Limits {
            return Ok(Box::new(batches.map(move |batch| Ok((batch?, self.any_opponent())))));
        }
        let batches: Vec<Batch> = batches.collect::<Result<_>>()?;
        let count = batches.len();
        let opponents =
            [Opponent::Last, Opponent::Random(self.settings.seed as u32), Opponent::First];
        Ok(Box::new((0..opponents.len() * count).map(move |run| {
            let (round, index) = (run / count, run % count);
            Ok((batches[index].clone(), opponents[(round + index) % opponents.len()].clone()))
        })))
    }

    fn later_stage(&self, stage: inputs::Stage) -> Result<Stage<'_>> {
        let games = self.with_opponents(stage)?;
        let time = match stage {
            inputs::Stage::Edges => Some(EDGES_TIME),
            inputs::Stage::Limits => Some(LIMITS_TIME),
            _ => None,
        };
        let extent = self.settings.extent;
        let time = (time.filter(|_| !self.settings.is_full))
            .map(|time| extent.pace().time(time.mul_f64(extent.scale(self.problem))));
        let began = Instant::now();
        let is_late = Box::new(move |given| {
            let factor = if given < FEWEST_INPUTS { 2 } else { 1 };
            given > 0 && time.is_some_and(|time| began.elapsed() > time * factor)
        });
        let whole = Stage::new(stage.name(), self.plan.evidence(stage), self.tasks(games));
        Ok(Stage { share: stage.share(), is_late, ..whole })
    }

    /// A smaller case often needs other moves from the opponent.
    fn shrink_against_several<'f>(
        &'f self,
        failed: Failed<'f>,
        session: &mut Session,
    ) -> Result<Failed<'f>> {
        let generator = self.plan.generator;
        let mut best = isolate_and_shrink(generator, session, failed, SHRINKING_TIME)?.0;
        let deadline = Instant::now() + generator.pace.time(SHRINKING_TIME);
        let rng = &mut generator.rng(Stream::Opponents);
        let others = (0..OTHER_OPPONENTS).map(|_| Opponent::any(rng));
        for opponent in [Opponent::First, Opponent::Last].into_iter().chain(others) {
            let mut start = best.clone();
            start.input.opponent = opponent;
            let job = &session.submission.job;
            let shrunk = shrink(generator, session, job, start, deadline)?.0;
            if shrunk.input.text != best.input.text {
                best = shrunk;
            }
        }
        Ok(best)
    }
}

impl Source for Games<'_> {
    fn name(&self) -> String {
        self.problem.name.clone()
    }

    fn seed(&self) -> Option<u64> {
        Some(self.settings.seed)
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        if index == 0 {
            return self.samples().map(Some);
        }
        if self.progress().lines_ended.is_none()
            && let Some(round) = self.round_of_lines()?
        {
            return Ok(Some(round));
        }
        let first = *self.progress().lines_ended.get_or_insert(index);
        LATER_STAGES.get(index - first).map(|&stage| self.later_stage(stage)).transpose()
    }

    fn is_guessed(&self) -> bool {
        self.problem.statement.is_guessed
    }

    fn is_game(&self) -> bool {
        true
    }

    fn is_played(&self) -> bool {
        true
    }

    fn patience(&self) -> Option<f64> {
        self.settings.patience(self.problem)
    }

    fn attempt(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let trial = submission.attempt(runner, input)?;
        let mut progress = self.progress();
        // A saved failure may be a line too.
        if let Opponent::Line(line) = &input.opponent
            && progress.lines_began.is_some()
            && trial.fault.is_none()
        {
            progress.lines.played(line, &input.forks);
        }
        Ok(trial)
    }

    fn shrink<'a>(&'a self, failed: Failed<'a>, session: &mut Session) -> Result<Failed<'a>> {
        // Every smaller case has had all its lines.
        if session.report.stages.last().is_some_and(|stage| stage.name == "lines") {
            return Ok(failed);
        }
        let size = describe_size(failed.input.batch());
        let text = failed.input.text.clone();
        let shrunk = match failed.trial.verdict() {
            Verdict::TimeLimit => time_out::cut_down(self.plan.generator, session, failed)?,
            _ => self.shrink_against_several(failed, session)?,
        };
        Ok(Failed { shrunk_from: (shrunk.input.text != text).then_some(size), ..shrunk })
    }

    fn doubts(&self, _: &Failed) -> Vec<String> {
        self.problem.doubts()
    }

    fn folder_for_failures(&self) -> Option<String> {
        self.settings.remembers.then(|| self.problem.name.clone())
    }

    fn notes(&self, report: &Report) -> Vec<String> {
        let mut notes = self.plan.take_notes();
        let whole_cases = self.progress().lines.whole_cases;
        if report.verdict == Verdict::Accepted {
            notes.extend(match whole_cases {
                0 => None,
                1 => Some("Every line of play was tried on the smallest case.".into()),
                many => Some(format!("Every line of play was tried on the {many} smallest cases.")),
            });
            notes.extend(slowness::note(report, &self.problem.timesheet));
        }
        notes
    }
}
