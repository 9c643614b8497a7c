//! `judge bench`: solutions side by side on the largest inputs.

use anyhow::{Context, Result};
use serde::Serialize;

use crate::check::Verdict;
use crate::format::pattern::Pattern;
use crate::inputs::{Generator, Reach};
use crate::lab::{Costliest, Input, Pool, Submission};
use crate::reference::{Answered, Batch};
use crate::run::Usage;

#[derive(Default, Serialize)]
pub struct Timing {
    pub solution: String,
    pub verdict: Verdict,
    /// Why it was not timed.
    pub message: Option<String>,
    /// What its slowest input is like, if the search for the costliest found that.
    pub pattern: Option<String>,
    /// The size of the input on which it is slowest. The times are CPU times on that input.
    pub input_bytes: usize,
    pub median_seconds: f64,
    pub min_seconds: f64,
    pub max_seconds: f64,
    pub peak_memory_mb: f64,
    pub share_of_limit: f64,
    /// Medians on the same shape of input, at a tenth and a hundredth of the size.
    pub tenth_seconds: f64,
    pub hundredth_seconds: f64,
}

pub struct Bench<'a> {
    generator: Generator<'a>,
    pool: Pool,
    repeats: usize,
}

/// Where one of the largest inputs comes from.
#[derive(Clone, Copy)]
enum Origin<'p> {
    /// Its place in the `limits` stage.
    Limits(usize),
    Search(&'p Pattern),
}

#[derive(Default)]
struct Spread {
    least: f64,
    median: f64,
    greatest: f64,
}

impl<'a> Bench<'a> {
    pub fn new(generator: Generator<'a>, repeats: usize) -> Result<Self> {
        Ok(Self { generator, pool: Pool::spawning(1)?, repeats })
    }

    /// Times a solution that the judge has accepted. One run at a time, so none disturbs another.
    pub fn time(
        &mut self,
        submission: &Submission,
        costliest: Option<Costliest>,
    ) -> Result<Timing> {
        let mut timing = Timing { solution: submission.name.clone(), ..Timing::default() };
        let mut peak = Usage::default();
        let mut slowest = None;
        let limits = (0..).map(Origin::Limits).zip(self.generator.limits(Reach::NONE, 1));
        let found = costliest.as_ref().map(|it| Origin::Search(&it.recipe));
        let found = found.and_then(|origin| Some((origin, self.input(origin, 1).transpose()?)));
        for (origin, batch) in limits.chain(found) {
            let batch = batch?;
            let mut input = Input::of(self.generator.problem, batch.clone());
            let Some(usage) = self.once(submission, &mut input, &mut timing)? else {
                return Ok(timing);
            };
            if usage.time >= peak.time {
                timing.input_bytes = input.text.len();
                slowest = Some((origin, batch));
            }
            peak = peak.max(usage);
        }
        let (origin, batch) = slowest.context("the problem has no largest input")?;
        if let Origin::Search(pattern) = origin {
            timing.pattern = Some(pattern.describe(self.generator.format()));
        }
        let spread = self.spread(submission, batch, &mut timing)?;
        timing.min_seconds = spread.least;
        timing.median_seconds = spread.median;
        timing.max_seconds = spread.greatest;
        timing.peak_memory_mb = peak.megabytes();
        timing.share_of_limit = spread.median / submission.job.limits.time.as_secs_f64();
        timing.tenth_seconds = self.scaled_down(submission, origin, 10, &mut timing)?;
        timing.hundredth_seconds = self.scaled_down(submission, origin, 100, &mut timing)?;
        Ok(timing)
    }

    fn scaled_down(
        &mut self,
        submission: &Submission,
        origin: Origin,
        divisor: usize,
        timing: &mut Timing,
    ) -> Result<f64> {
        let Some(batch) = self.input(origin, divisor)? else { return Ok(0.0) };
        Ok(self.spread(submission, batch, timing)?.median)
    }

    fn input(&self, origin: Origin, divisor: usize) -> Result<Option<Batch>> {
        match origin {
            Origin::Limits(place) => {
                self.generator.limits(Reach::NONE, divisor).nth(place).transpose()
            }
            Origin::Search(pattern) => {
                let cases = self.generator.patterned(pattern, divisor)?;
                Ok(Some(cases.into_iter().map(Answered::unknown).collect::<Batch>())
                    .filter(|it| !it.is_empty()))
            }
        }
    }

    /// A run that fails gives nothing, and leaves its verdict in `timing`.
    fn once(
        &mut self,
        submission: &Submission,
        input: &mut Input,
        timing: &mut Timing,
    ) -> Result<Option<Usage>> {
        let trial = self.pool.run_one(|runner| submission.attempt(runner, input))?;
        let Some(fault) = trial.fault else { return Ok(Some(trial.run.usage)) };
        timing.verdict = fault.verdict;
        timing.message = Some(fault.message);
        Ok(None)
    }

    fn spread(
        &mut self,
        submission: &Submission,
        batch: Batch,
        timing: &mut Timing,
    ) -> Result<Spread> {
        let mut input = Input::of(self.generator.problem, batch);
        let mut times = Vec::new();
        while times.len() < self.repeats
            && let Some(usage) = self.once(submission, &mut input, timing)?
        {
            times.push(usage.time.as_secs_f64());
        }
        times.sort_by(f64::total_cmp);
        Ok(match times[..] {
            [] => Spread::default(),
            _ => Spread {
                least: times[0],
                median: times[times.len() / 2],
                greatest: times[times.len() - 1],
            },
        })
    }
}
