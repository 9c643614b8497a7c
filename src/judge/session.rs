//! The one judging loop: run each stage's inputs, then shrink, explain and save the first failure.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::deadline::Deadline;
use super::distinct::DistinctCounter;
use super::head_start::HeadStart;
use super::pool::{Attempted, Pool, Stop};
use super::source::{Failed, Source, Stage};
use super::{Failure, Input, Report, StageReport, Submission, TestResult, advice, saved};
use crate::check::{Trial, Verdict};
use crate::reference::Evidence;
use crate::run::Job;

/// Is shown the report so far, after every run.
pub type Watcher<'a> = &'a (dyn Fn(&Report) + Sync);

pub fn judge(
    source: &dyn Source,
    submission: &Submission,
    jobs: usize,
    watcher: Watcher,
) -> Result<Report> {
    judge_after(HeadStart::none(source), submission, jobs, watcher)
}

pub fn judge_after(
    head_start: HeadStart,
    submission: &Submission,
    jobs: usize,
    watcher: Watcher,
) -> Result<Report> {
    Session::new(head_start.source, submission, Pool::spawning(jobs)?, watcher).run(head_start)
}

pub struct Session<'a> {
    pub submission: &'a Submission,
    pub pool: Pool,
    pub report: Report,
    pub passed: Passed,
    pub deadline: Deadline,
    watcher: Watcher<'a>,
    distinct: DistinctCounter,
}

/// What the runs that passed were like.
#[derive(Default)]
pub struct Passed {
    /// Of the plain ones.
    pub fastest: Option<Duration>,
    pub slowest: Duration,
    pub most_bytes: usize,
}

impl Passed {
    fn add(&mut self, input: &Input, trial: &Trial) {
        let time = trial.run.usage.own_time();
        if !trial.run.is_quick {
            self.fastest = Some(self.fastest.map_or(time, |fastest| fastest.min(time)));
        }
        self.slowest = self.slowest.max(time);
        self.most_bytes = self.most_bytes.max(input.text.len());
    }
}

impl<'a> Session<'a> {
    pub fn new(
        source: &dyn Source,
        submission: &'a Submission,
        pool: Pool,
        watcher: Watcher<'a>,
    ) -> Self {
        let report = Report {
            seed: source.seed(),
            is_guessed: source.is_guessed(),
            is_game: source.is_game(),
            is_played: source.is_played(),
            ..Report::new(&source.name(), &submission.name, submission.job.limits)
        };
        let deadline = Deadline::new(source.patience(), submission.job.limits.time, pool.jobs());
        let (passed, distinct) = Default::default();
        Self { submission, pool, report, passed, deadline, watcher, distinct }
    }

    pub fn run(mut self, head_start: HeadStart) -> Result<Report> {
        let started = Instant::now();
        let source = head_start.source;
        let failed = self.find_failure(head_start)?;
        self.report.distinct = self.distinct.count().min(self.report.positions);
        self.report.distinct_is_estimate = self.distinct.is_estimate();
        self.report.tests.sort_by_key(|test| test.index);
        self.report.verdict = failed.as_ref().map_or(Verdict::Accepted, |it| it.trial.verdict());
        if failed.is_none() {
            source.ensure_evidence(&self.report, self.submission)?;
        }
        let notes = source.notes(&self.report);
        self.report.notes.extend(notes);
        self.report.notes.extend(advice::note_on_lone_time_outs(self.pool.lone_time_outs));
        self.report
            .notes
            .extend(advice::notes(self.submission, failed.as_ref().map(|it| &it.trial)));
        if let Some(failed) = failed {
            self.reject(source, failed)?;
        }
        self.report.seconds = started.elapsed().as_secs_f64();
        Ok(self.report)
    }

    fn find_failure<'s>(&mut self, mut head_start: HeadStart<'s>) -> Result<Option<Failed<'s>>> {
        let source = head_start.source;
        for index in 0.. {
            let Some(stage) = head_start.stage(index)? else { break };
            source.enter(index);
            if let Some(failed) = self.run_stage(source, stage)? {
                return Ok(Some(failed));
            }
        }
        source.follow_up(self)
    }

    fn run_stage<'s>(
        &mut self,
        source: &'s dyn Source,
        stage: Stage<'s>,
    ) -> Result<Option<Failed<'s>>> {
        let started = Instant::now() - stage.worked_ahead;
        self.begin_stage(stage.name, stage.evidence);
        let Self { submission, pool, report, passed, deadline, watcher, distinct } = self;
        let deadline = &*deadline;
        let mut is_cut_short = false;
        let mut share = 1.0;
        let (is_late, cut) = (stage.is_late, &mut is_cut_short);
        let tasks = stage.tasks.enumerate().map_while(move |(given, task)| {
            *cut = task.is_ok()
                && match stage.stop {
                    Stop::AtFirstFailure => deadline.is_past(share) || is_late(given),
                    Stop::AfterAll => deadline.has_seen_enough(),
                };
            // The first input runs even if the earlier stages have used this one's share.
            share = stage.share;
            (!*cut).then_some(task)
        });
        let record = |Attempted { index, input, trial }: &Attempted<Input>| {
            report.record(input, trial);
            deadline.charge(trial);
            if trial.fault.is_none() {
                passed.add(input, trial);
            }
            match input.batch() {
                [] => distinct.add(&input.text),
                batch => batch.iter().for_each(|answered| distinct.add(&answered.case)),
            }
            if stage.stop == Stop::AfterAll {
                report.tests.push(TestResult {
                    index: *index,
                    name: input.name.clone().unwrap_or_default(),
                    verdict: if trial.is_doubtful() { Verdict::Unsure } else { trial.verdict() },
                    was_stopped: trial.run.was_killed,
                    seconds: trial.run.usage.time.as_secs_f64(),
                    memory_mb: trial.run.usage.megabytes(),
                });
            }
            watcher(report);
        };
        let failed = pool.run(
            tasks,
            |runner, input| source.attempt(submission, runner, input),
            record,
            stage.stop,
        )?;
        self.end_stage(started, is_cut_short);
        Ok(failed
            .map(|Attempted { index, input, trial }| Failed { index, ..Failed::new(input, trial) }))
    }

    /// A stage that is named like the previous one shares its row of the report.
    pub fn begin_stage(&mut self, name: &'static str, evidence: Evidence) {
        if self.report.stages.last().is_none_or(|last| last.name != name) {
            self.report.stages.push(StageReport::new(name, evidence));
        }
        (self.watcher)(&self.report);
    }

    pub fn end_stage(&mut self, started: Instant, is_cut_short: bool) {
        if let Some(stage) = self.report.stages.last_mut() {
            stage.seconds += started.elapsed().as_secs_f64();
            stage.is_cut_short |= is_cut_short;
        }
    }

    /// One run outside the stages. It is not counted.
    pub fn attempt(&mut self, input: &mut Input) -> Result<Trial> {
        self.pool.run_one(|runner| self.submission.attempt(runner, input))
    }

    /// The same with other limits, or with its own and then by a quick run if one is at hand.
    pub fn attempt_as(&mut self, job: &Job, input: &mut Input) -> Result<Trial> {
        if job.limits == self.submission.job.limits && self.submission.quick.is_ready() {
            return self.submission.attempt_quickly(self.pool.runner(), input);
        }
        self.submission.attempt_as(job, self.pool.runner(), input)
    }

    fn reject(&mut self, source: &dyn Source, failed: Failed) -> Result<()> {
        (self.watcher)(&self.report);
        let stage = self.report.stages.last().map_or("", |stage| stage.name);
        let failed = source.shrink(failed, self)?;
        let mut failure = Failure::new(stage, &failed.input, &failed.trial);
        failure.explanation = source.explain(&failed)?;
        let mut confirm = source.doubts(&failed);
        confirm.extend(failed.trial.fault.iter().filter_map(|fault| fault.doubt.clone()));
        confirm.extend(advice::doubt(self.submission, &failed.trial));
        confirm.dedup();
        confirm.extend(failed.against.iter().map(|name| {
            format!(
                "Work out the answer to this input, to see whether {name} or the solution is wrong."
            )
        }));
        failure.shrunk_from = failed.shrunk_from;
        failure.against = failed.against;
        if let Some(folder) = source.folder_for_failures() {
            let is_known = failed.input.is_answered() && failure.against.is_none();
            let expected =
                is_known.then_some(failure.expected.as_str()).filter(|text| !text.is_empty());
            let opponent = failure.opponent.as_ref().map(|opponent| format!("{opponent}\n"));
            match saved::save(&folder, &failure.input, opponent.as_deref().or(expected)) {
                Ok(path) => failure.saved = Some(path.display().to_string()),
                Err(error) => self
                    .report
                    .notes
                    .push(format!("The failing input could not be saved under .judge: {error}.")),
            }
        }
        self.report.fail(failure, confirm);
        Ok(())
    }
}
