//! Judging a solution of a game problem: the stages in turn, then the failure if there is one.

use std::time::{Duration, Instant};

use anyhow::Result;
use rand::SeedableRng;

use super::consistency::{self, Finding, Inquiry};
use super::distinct::Distinct;
use super::pool::Pool;
use super::reduce::{Reduced, reduce};
use super::samples::{earlier_failures, samples};
use super::verdict::Trial;
use super::{Contestant, Failure, Report, Stage, Verdict, explain};
use crate::format::Rng;
use crate::problem::{Evidence, Reach};
use crate::stages::{Batch, Generator, Item};
use crate::text::{counted, grouped};

/// The least that a timed stage judges, however slow the machine.
const FEW: usize = 16;
/// How long shrinking and the consistency stage may take. A run that is meant to repeat exactly
/// gets long enough for their counts of runs to end them first.
const EXTRA_TIME: Duration = Duration::from_secs(5);
const EXTRA_TIME_TO_REPEAT: Duration = Duration::from_secs(120);

/// How much the open-ended stages judge.
#[derive(Clone, Copy)]
pub enum Extent {
    Time(Duration),
    Cases(usize),
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    pub extent: Extent,
    pub batch: usize,
    pub jobs: usize,
    /// Whether failures are saved under `.judge`, and tried first.
    pub remembers: bool,
}

impl Settings {
    /// A short, repeatable check, for commands whose main job is another.
    pub fn quick(seed: u64) -> Self {
        Self { seed, extent: Extent::Cases(100), batch: usize::MAX, jobs: 2, remembers: false }
    }
}

/// Is shown the report so far, after every run.
pub type Watcher<'a> = &'a (dyn Fn(&Report) + Sync);

struct Session<'a> {
    contestant: &'a Contestant<'a>,
    generator: Generator<'a>,
    settings: Settings,
    watcher: Watcher<'a>,
    pool: Pool,
    report: Report,
    distinct: Distinct,
}

pub fn judge(contestant: &Contestant, settings: Settings, watcher: Watcher) -> Result<Report> {
    let (problem, started) = (contestant.problem, Instant::now());
    let report = Report {
        seed: Some(settings.seed),
        ..Report::new(&problem.name, &contestant.name, contestant.job.limits)
    };
    let generator = Generator { problem, seed: settings.seed, batch: settings.batch };
    let mut session = Session {
        contestant,
        generator,
        settings,
        watcher,
        pool: Pool::new(settings.jobs)?,
        report,
        distinct: Distinct::default(),
    };
    if let Some(finding) = session.stages()? {
        session.reject(finding)?;
    }
    let Session { report, distinct, .. } = session;
    let (seconds, count) =
        (started.elapsed().as_secs_f64(), distinct.count().min(report.positions));
    Ok(Report { seconds, distinct: count, distinct_is_estimate: distinct.is_estimate(), ..report })
}

/// Ends `items` after `count` of them or at `deadline`, whichever is given.
fn until<T>(
    items: impl Iterator<Item = T>,
    count: usize,
    deadline: Option<Instant>,
) -> impl Iterator<Item = T> {
    let (mut items, mut given) = (items.take(count), 0);
    std::iter::from_fn(move || {
        given += 1;
        // In a fast stream, looking at the clock would cost as much as a position.
        let is_due = given > FEW && (given < 10_000 || given % 64 == 0);
        if is_due && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            None
        } else {
            items.next()
        }
    })
}

impl Session<'_> {
    fn stages(&mut self) -> Result<Option<Finding>> {
        macro_rules! stage {
            ($name:literal, $evidence:ident, $batches:expr) => {
                if let Some((batch, trial)) =
                    self.stage(Stage::new($name, Evidence::$evidence), $batches)?
                {
                    return Ok(Some(Finding::Failed(batch, trial)));
                }
            };
        }
        let (generator, problem) = (self.generator, self.generator.problem);
        let stored = samples(problem, &mut self.report.notes)?;
        let saved = if self.settings.remembers {
            earlier_failures(problem, &mut self.report.notes)?
        } else {
            Vec::new()
        };
        let unanswered =
            saved.iter().filter_map(|batch| batch.first()).filter(|item| item.answer.is_none());
        let unanswered = unanswered.map(|item| item.case.clone()).collect();
        // A stored input may be fuller than a generated one, and is split only on request.
        let split = |batch: Batch| {
            batch.chunks(generator.batch).map(|part| Ok(part.to_vec())).collect::<Vec<_>>()
        };
        stage!("samples", Stored, saved.into_iter().chain(stored).flat_map(split));

        let (started, before) = (Instant::now(), self.report.positions);
        let (count, time) = match self.settings.extent {
            Extent::Time(time) => (usize::MAX, Some(time)),
            Extent::Cases(count) => (count, None),
        };
        let mut sweep = generator.sweep();
        stage!(
            "sweep",
            Oracle,
            generator.pack(until(
                &mut sweep,
                count.div_ceil(2),
                time.map(|time| started + time / 3)
            ))
        );

        // Finding the reach is a fixed cost, which is not taken out of the time.
        let time = time.map(|time| time.saturating_sub(started.elapsed()).max(time / 2));
        let (reach, swept) = (Reach::of(problem)?, self.report.positions - before);
        // Once every position has been seen, only their order is left to vary.
        let left =
            if sweep.is_complete() && time.is_some() { swept.max(1000) } else { count - swept };
        stage!(
            "random",
            Oracle,
            generator.pack(until(
                generator.random(&reach),
                left,
                time.map(|time| Instant::now() + time)
            ))
        );
        stage!("edges", None, generator.edges(&reach));
        stage!("limits", None, generator.limits(&reach, 1));
        if self.report.unchecked == 0 || !consistency::applies(problem) {
            return Ok(None);
        }

        self.report.stages.push(Stage::new("consistency", Evidence::Rules));
        (self.watcher)(&self.report);
        let (rng, deadline) =
            (Rng::seed_from_u64(generator.seed), Instant::now() + self.extra_time());
        let mut inquiry = Inquiry {
            contestant: self.contestant,
            generator,
            runner: self.pool.runner(),
            report: &mut self.report,
            rng,
            deadline,
        };
        inquiry.run(unanswered, generator.ladder(&reach))
    }

    fn stage(
        &mut self,
        stage: Stage,
        batches: impl Iterator<Item = Result<Batch>> + Send,
    ) -> Result<Option<(Batch, Trial)>> {
        let Self { contestant, watcher, pool, report, distinct, .. } = self;
        let (started, index) = (Instant::now(), report.stages.len());
        report.stages.push(stage);
        let record = |batch: &Batch, trial: &Trial| {
            report.record_batch(batch, trial);
            batch.iter().for_each(|item| distinct.add(&item.case));
            watcher(report);
        };
        let failure =
            pool.first_failure(batches, |runner, batch| contestant.attempt(runner, batch), record);
        report.stages[index].seconds = started.elapsed().as_secs_f64();
        failure
    }

    fn extra_time(&self) -> Duration {
        match self.settings.extent {
            Extent::Time(_) => EXTRA_TIME,
            Extent::Cases(_) => EXTRA_TIME_TO_REPEAT,
        }
    }

    fn reject(&mut self, finding: Finding) -> Result<()> {
        let (problem, time) = (self.generator.problem, self.extra_time());
        let (Finding::Failed(original, trial) | Finding::Contradiction(original, trial)) = &finding;
        let (original_input, original_size) = (problem.input(original), describe(original));
        self.report.verdict = trial.verdict();
        (self.watcher)(&self.report);
        // What the memo holds depends on how far ahead the other jobs had got.
        problem.oracle().forget();
        let Reduced { batch, trial, is_finished } = match finding {
            Finding::Failed(batch, trial) => {
                reduce(self.contestant, self.generator, self.pool.runner(), (batch, trial), time)?
            }
            Finding::Contradiction(batch, trial) => Reduced { batch, trial, is_finished: true },
        };
        if !is_finished {
            self.report
                .notes
                .push("Shrinking ran out of tries, so a smaller input may fail too.".into());
        }
        let stage = self.report.stages.last().map_or("", |stage| stage.name);
        let mut failure =
            Failure::new(stage.into(), problem.input(&batch), problem.expected(&batch), &trial);
        failure.shrunk_from = (failure.input != original_input).then_some(original_size);
        let culprit = failure
            .case
            .map(|case| &batch[case - 1])
            .filter(|item| item.answer.is_some() && trial.verdict() == Verdict::WrongAnswer);
        failure.explanation = culprit.map(|item| explain(problem, None)(&item.case)).transpose()?;
        match self.settings.remembers {
            true => self.report.keep(
                &problem.name,
                failure,
                batch.iter().all(|item| item.answer.is_some()),
            ),
            false => self.report.failure = Some(failure),
        }
        Ok(())
    }
}

fn describe(batch: &[Item]) -> String {
    match batch {
        [only] if only.case.lists.is_empty() => crate::text::join(&only.case.numbers, " "),
        [only] => format!("a case of {} numbers", grouped(only.case.size())),
        _ => counted(batch.len(), "case"),
    }
}
