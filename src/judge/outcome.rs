//! The result of judging, as plain data. The text and the JSON are views of it.

use serde::Serialize;

use super::verdict::Trial;
use super::{Difference, Explanation, Verdict};
use crate::problem::Evidence;
use crate::run::{CompileError, Limits, MB};
use crate::stages::Item;
use crate::text::lossless;

#[derive(Default, Serialize)]
pub struct Report {
    pub problem: String,
    pub solution: String,
    pub verdict: Verdict,
    pub seed: Option<u64>,
    pub positions: usize,
    pub distinct: usize,
    pub distinct_is_estimate: bool,
    /// Positions that were run, but whose answers nothing could check.
    pub unchecked: usize,
    pub runs: usize,
    pub seconds: f64,
    pub slowest_seconds: f64,
    pub time_limit_seconds: f64,
    pub peak_memory_mb: f64,
    pub memory_limit_mb: u64,
    pub stages: Vec<Stage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestResult>,
    pub failure: Option<Failure>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Stage {
    pub name: &'static str,
    /// The weakest that any checked answer rests on.
    pub evidence: Evidence,
    pub positions: usize,
    pub first_wins: usize,
    pub second_wins: usize,
    pub by_oracle: usize,
    pub by_theory: usize,
    pub unchecked: usize,
    pub runs: usize,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct TestResult {
    pub name: String,
    pub verdict: Verdict,
    pub seconds: f64,
    pub memory_mb: f64,
}

#[derive(Default, Serialize)]
pub struct Failure {
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub saved: Option<String>,
    pub message: String,
    /// The stage, the test or the seed that found it.
    pub found_in: String,
    /// The case at fault, counted from 1.
    pub case: Option<usize>,
    pub difference: Option<Difference>,
    pub stderr: String,
    pub shrunk_from: Option<String>,
    pub explanation: Option<Explanation>,
}

impl Report {
    pub fn new(problem: &str, solution: &str, limits: Limits) -> Self {
        let (time_limit_seconds, memory_limit_mb) = (limits.time.as_secs_f64(), limits.memory / MB);
        Self {
            problem: problem.into(),
            solution: solution.into(),
            time_limit_seconds,
            memory_limit_mb,
            ..Self::default()
        }
    }

    pub fn compile_error(problem: &str, solution: &str, error: CompileError) -> Self {
        let failure = Failure { message: error.to_string(), ..Failure::default() };
        Self {
            problem: problem.into(),
            solution: solution.into(),
            verdict: Verdict::CompileError,
            failure: Some(failure),
            ..Self::default()
        }
    }

    /// Counts a run of the last stage.
    pub(super) fn record(&mut self, positions: usize, trial: &Trial) {
        let stage = self.stages.last_mut().expect("a stage has begun");
        (stage.positions, stage.runs) = (stage.positions + positions, stage.runs + 1);
        (self.positions, self.runs) = (self.positions + positions, self.runs + 1);
        self.slowest_seconds = self.slowest_seconds.max(trial.run.usage.time.as_secs_f64());
        self.peak_memory_mb = self.peak_memory_mb.max(trial.run.usage.megabytes());
    }

    pub(super) fn record_batch(&mut self, batch: &[Item], trial: &Trial) {
        self.record(batch.len(), trial);
        let stage = self.stages.last_mut().expect("a stage has begun");
        for item in batch {
            let first_wins = item.answer.as_ref().and_then(|answer| answer.first_wins());
            stage.first_wins += usize::from(first_wins == Some(true));
            stage.second_wins += usize::from(first_wins == Some(false));
            stage.by_oracle += usize::from(item.evidence == Evidence::Oracle);
            stage.by_theory += usize::from(item.evidence == Evidence::Theory);
            match item.evidence {
                Evidence::None => {
                    (stage.unchecked, self.unchecked) = (stage.unchecked + 1, self.unchecked + 1)
                }
                evidence if stage.evidence == Evidence::None => stage.evidence = evidence,
                evidence => stage.evidence = stage.evidence.max(evidence),
            }
        }
    }
}

impl Stage {
    pub(super) fn new(name: &'static str, evidence: Evidence) -> Self {
        Self {
            name,
            evidence,
            positions: 0,
            first_wins: 0,
            second_wins: 0,
            by_oracle: 0,
            by_theory: 0,
            unchecked: 0,
            runs: 0,
            seconds: 0.0,
        }
    }
}

impl Failure {
    pub(super) fn new(found_in: String, input: String, expected: String, trial: &Trial) -> Self {
        let fault = trial.fault.clone().expect("a failed trial");
        let (actual, stderr) = (lossless(&trial.run.stdout), trial.run.stderr.clone());
        let (message, case, difference) =
            (fault.message, fault.case.map(|index| index + 1), fault.difference);
        Self {
            input,
            expected,
            actual,
            message,
            found_in,
            case,
            difference,
            stderr,
            ..Self::default()
        }
    }
}
