//! One input by itself, as `judge gen` prints it.

use anyhow::{Context, Result};

use crate::format::Shape;
use crate::inputs::{Generator, Mixer, Reach};
use crate::problem::Screen;
use crate::reference::Batch;

/// The size of a generated input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// A few cases, small enough to work out by hand
    Small,
    /// As large as the contest allows
    Max,
}

impl Generator<'_> {
    pub fn one(self, size: Size) -> Result<String> {
        Ok(self.problem.input(&self.one_batch(size)?))
    }

    pub fn one_batch(self, size: Size) -> Result<Batch> {
        self.problem.clock.reset(1.0, true);
        // Failing on large cases would take long, so a condition that nothing meets is found on small ones.
        if !self.format().conditions.is_empty() {
            Screen::new(self.problem).smallest()?.with_context(|| self.no_legal_case())?;
        }
        let batch = match size {
            Size::Small => self.small()?,
            Size::Max => self.largest()?,
        };
        batch.with_context(|| self.no_legal_case())
    }

    fn small(self) -> Result<Option<Batch>> {
        const CASES: usize = 5;
        let cap = if self.format().tables.is_empty() { 31 } else { 15 };
        let shape = Shape::uniform(2..=5, cap);
        let mut mixer = Mixer::new(self.problem, Screen::new(self.problem), self.rng("small"));
        let mut answer = self.answerer(Reach::NONE);
        let cases = (0..CASES)
            .filter_map(|_| mixer.draw(&shape, |case| answer(case).map(Some)).transpose());
        self.pack(cases).next().transpose()
    }
}
