//! The inputs of a pattern, at any part of their full size.

use anyhow::Result;
use rand::SeedableRng;

use super::generator::Generator;
use crate::format::pattern::Pattern;
use crate::format::{Case, Rng, Shape};
use crate::problem::Screen;

/// Lengths shrink no further than this. Beyond that the cases get fewer.
const SHORTEST: usize = 16;
const GREATEST_DIVISOR: usize = 1 << 14;
/// After so many cases, an input repeats them.
const DIFFERENT_CASES: usize = 500;

impl Generator<'_> {
    /// How long the cases are in an input that is `divisor` times smaller than the largest.
    pub fn length_at(self, divisor: usize) -> usize {
        let longest = *self.format().length_span().end();
        (longest / divisor).max(SHORTEST.min(longest))
    }

    /// The cases of one input. None if the pattern has no legal case.
    pub fn patterned(self, pattern: &Pattern, divisor: usize) -> Result<Vec<Case>> {
        let mut shape =
            Shape::following(pattern, self.length_at(divisor), self.format().max_magnitude());
        let mut room = self.room().divided(divisor);
        if pattern.is_many {
            let even = self.room().even_length();
            shape = Shape { length: even..=even, cases: self.room().cases, ..shape };
        } else if self.length_at(divisor) > 0 {
            let shortening = self.length_at(1) / self.length_at(divisor);
            room.cases = self.room().cases.div_ceil(divisor.div_ceil(shortening));
        }
        let (mut screen, mut rng) = (Screen::new(self.problem), Rng::seed_from_u64(pattern.seed));
        let mut cases: Vec<Case> = Vec::new();
        while cases.last().is_none_or(|last| room.fits(last)) {
            let next = match cases.len().checked_sub(DIFFERENT_CASES) {
                Some(earlier) => Some(cases[earlier].clone()),
                None => screen.random(&shape, &mut rng)?,
            };
            let Some(next) = next.filter(|next| room.admit(next)) else { break };
            cases.push(next);
        }
        Ok(cases)
    }

    /// The least divisor, of the powers of two, at which an input holds at most so many values.
    pub fn divisor_for(self, values: usize) -> Result<usize> {
        let plain = Pattern::plain(self.format(), 0);
        let mut divisor = GREATEST_DIVISOR;
        while divisor > 1 {
            let larger = self.patterned(&plain, divisor / 2)?;
            if larger.iter().map(Case::size).sum::<usize>() > values {
                break;
            }
            divisor /= 2;
        }
        Ok(divisor)
    }
}
