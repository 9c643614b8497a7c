//! Cutting down an input that runs out of time.
//!
//! A run to the limit is dear, so smaller inputs are only probed, under a far shorter limit. What
//! the probes point to is then given more than the limit, and counts only if it is still running.
//! So the input that is reported also fails by hand, or a note says that it is close.

use std::time::Duration;

use anyhow::Result;

use super::culprit::isolate;
use super::shrinker::shrink;
use super::tries::Tries;
use crate::check::{Fault, Trial, Verdict};
use crate::inputs::Generator;
use crate::lab::feedback::Feedback;
use crate::lab::input::Input;
use crate::lab::laboratory::Lab;
use crate::reference::Batch;
use crate::run::{End, Job, Limits};

/// A run is clearly over the limit once it has taken this many times as long.
const CLEARLY: f64 = 1.5;
/// A probe gets this many times what a run that passes would take, and a margin.
const HEADROOM: u32 = 2;
const MARGIN: Duration = Duration::from_millis(30);
/// Parts of the limit: the least and the most for a probe, and the most for one of many.
const SHORTEST_PROBE: u32 = 40;
const LONGEST_PROBE: u32 = 2;
const CHEAP_PROBE: u32 = 8;
/// An input with no more values than this is not worth another time-out.
const TINY: usize = 16;

/// Makes one of the problem's largest inputs.
pub type Largest<'a> = &'a dyn Fn() -> Result<Option<Batch>>;

struct Prober<'a, 'p, 's> {
    generator: Generator<'p>,
    lab: &'a mut Lab<'s>,
    is_idle: bool,
    /// What the solution takes on an input that it has no trouble with.
    start_up: Duration,
}

pub fn cut_down<'p>(
    generator: Generator<'p>,
    lab: &mut Lab,
    failed: Feedback<'p>,
    largest: Largest,
) -> Result<Feedback<'p>> {
    let is_idle = matches!(failed.trial.run.end, End::OverWallTime | End::Deadlocked);
    let start_up = lab.start_up();
    let mut prober = Prober { generator, lab, is_idle, start_up };
    // A first guess that proves wrong has shown how long the solution really takes.
    for _ in 0..2 {
        let before = prober.start_up;
        if let Some(smaller) = prober.smaller(&failed)? {
            return Ok(smaller);
        }
        if prober.start_up <= before || failed.input.batch().len() == 1 {
            break;
        }
    }
    if is_idle || is_tiny(&failed.input) { Ok(failed) } else { prober.clearest(failed, largest) }
}

fn is_tiny(input: &Input) -> bool {
    matches!(input.batch(), [only] if only.case.size() <= TINY)
}

impl<'p> Prober<'_, 'p, '_> {
    fn limit(&self) -> Duration {
        self.lab.submission.job.limits.time
    }

    /// The job that probes an input of so many bytes.
    fn probe(&self, bytes: usize) -> Job {
        let passed = &self.lab.passed;
        let part = (bytes as f64 / passed.most_bytes.max(1) as f64).min(1.0);
        let time = (passed.slowest.mul_f64(part) + self.start_up) * HEADROOM + MARGIN;
        let time = time.clamp(self.limit() / SHORTEST_PROBE, self.limit() / LONGEST_PROBE);
        let job = &self.lab.submission.job;
        Job { limits: Limits { time, margin: MARGIN, ..job.limits }, ..job.clone() }
    }

    /// The least of the probes' findings that holds.
    fn smaller(&mut self, failed: &Feedback<'p>) -> Result<Option<Feedback<'p>>> {
        let isolated = isolate(failed, |input| {
            let job = self.probe(input.text.len());
            self.lab.attempt_as(&job, input)
        })?;
        let best = isolated.as_ref().unwrap_or(failed);
        let job = self.probe(best.input.text.len());
        let mut shrunk = None;
        if !is_tiny(&best.input) && job.limits.time <= self.limit() / CHEAP_PROBE {
            let tries = &mut Tries::within(self.generator.problem, self.limit() / 2);
            shrunk = Some(shrink(self.generator, self.lab, &job, best.clone(), tries)?)
                .filter(|shrunk| shrunk.input.text != best.input.text);
        }
        let candidates = [(shrunk, false), (isolated, true)];
        for (found, is_culprit) in candidates {
            let Some(Feedback { mut input, .. }) = found else { continue };
            let mut trial = self.confirm(&mut input)?;
            if is_culprit && trial.fault.is_none() && trial.run.usage.time > self.limit() {
                self.note_closeness(&trial);
                trial.run.end = End::OverTime;
                trial.fault = Fault::of(&trial.run, &self.lab.submission.job);
            }
            if trial.verdict() == Verdict::TimeLimit {
                return Ok(Some(Feedback::new(input, trial)));
            }
            self.start_up = self.start_up.max(trial.run.usage.own_time());
        }
        Ok(None)
    }

    /// The verdict is a time-out only if it is a clear one. Its message has the real limit.
    fn confirm(&mut self, input: &mut Input) -> Result<Trial> {
        let real = &self.lab.submission.job;
        let mut job = real.clone();
        if !self.is_idle {
            job.limits.time = job.limits.time.mul_f64(CLEARLY);
        }
        let mut trial = self.lab.attempt_as(&job, input)?;
        if trial.verdict() == Verdict::TimeLimit {
            trial.fault = Fault::of(&trial.run, real);
        }
        Ok(trial)
    }

    /// The input that failed, or else one of the largest if only that is clearly over the limit.
    fn clearest(&mut self, mut failed: Feedback<'p>, largest: Largest) -> Result<Feedback<'p>> {
        let trial = self.confirm(&mut failed.input)?;
        if trial.verdict() == Verdict::TimeLimit {
            return Ok(Feedback { trial, ..failed });
        }
        if let Some(batch) = largest()? {
            let mut input =
                Input::of(self.generator.problem, batch).against(&failed.input.opponent);
            if input.text.len() > failed.input.text.len() {
                let trial = self.confirm(&mut input)?;
                if trial.verdict() == Verdict::TimeLimit {
                    return Ok(Feedback::new(
                        Input { name: Some("limits".into()), ..input },
                        trial,
                    ));
                }
            }
        }
        self.note_closeness(&trial);
        Ok(failed)
    }

    fn note_closeness(&mut self, given_longer: &Trial) {
        self.lab.report.notes.push(format!(
            "This is close to the limit: given longer, it ended after {:.2} s. On a faster machine it may pass.",
            given_longer.run.usage.time.as_secs_f64()
        ));
    }
}
