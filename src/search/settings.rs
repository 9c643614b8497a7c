//! How much a search generates, as the user asked.

use std::time::Duration;

use crate::inputs::FULL_BATCH;
use crate::problem::Problem;

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    pub extent: Extent,
    /// The most cases in an input.
    pub batch: usize,
    pub jobs: usize,
    /// Whether failures are saved under `.judge`, and tried first.
    pub remembers: bool,
    /// Whether every input runs, however slow the solution.
    pub is_full: bool,
}

/// How much `sweep` and `random` give together. The stages after `limits` keep in proportion.
#[derive(Clone, Copy)]
pub enum Extent {
    Time(Duration),
    Cases(usize),
}

impl Settings {
    /// A short, repeatable check, for commands whose main job is another.
    pub fn quick(seed: u64) -> Self {
        Self {
            seed,
            extent: Extent::Cases(100),
            batch: FULL_BATCH,
            jobs: 2,
            remembers: false,
            is_full: true,
        }
    }

    /// Whether the deadline is lifted, so that counts alone end each stage.
    pub fn is_whole(self) -> bool {
        self.is_full || matches!(self.extent, Extent::Cases(_))
    }
}

impl Extent {
    /// A program answers far fewer cases a second than an oracle, so it gets longer.
    pub fn usual_time(problem: &Problem) -> Duration {
        let is_by_program =
            problem.has_brute_force() || problem.references.lone_program().is_some();
        Duration::from_secs(if is_by_program { 4 } else { 2 })
    }

    /// Beside a default run.
    pub fn scale(self, problem: &Problem) -> f64 {
        const USUAL_CASES: f64 = 2000.0;
        match self {
            Self::Time(time) => time.div_duration_f64(Self::usual_time(problem)),
            Self::Cases(count) => (count as f64 / USUAL_CASES).clamp(0.1, 10.0),
        }
    }
}
