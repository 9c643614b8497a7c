//! `random`: balanced random positions within the oracle's reach.

use anyhow::Result;
use rand::RngExt;

use super::mixer::Mixer;
use super::{Batch, Generator, Item};
use crate::format::{Fill, Shape};
use crate::game::Work;
use crate::problem::{Evidence, Problem, Reach};

const EACH: Work = 100_000;
/// How many cases in a row share a shape.
const STREAK: usize = 8;
/// This many draws in a row beyond the oracle end the stage.
const MISSES: usize = 4;

struct Random<'a> {
    problem: &'a Problem,
    mixer: Mixer<'a>,
    /// A shape for each level of the reach, with the work spent on it. The next cases come from
    /// the level that has had least, so costly levels cannot starve cheap ones.
    levels: Vec<(Shape, Work)>,
    level: usize,
    drawn: usize,
}

impl<'a> Generator<'a> {
    pub fn random(self, reach: &Reach) -> impl Iterator<Item = Result<Item>> + Send + use<'a> {
        let shortest = std::iter::once(0).chain(reach.levels.iter().map(|level| level.0 + 1));
        let levels = shortest.zip(&reach.levels).map(|(from, &(to, cap))| {
            (Shape::new(from..=to, cap, Fill::Uniform, Fill::Uniform), 0)
        });
        let mut levels: Vec<(Shape, Work)> = levels.collect();
        if let [(only, _)] = &levels[..] {
            // Until the memo has filled, positions at the very reach come slowly.
            levels.insert(0, (Shape { cap: (only.cap / 4).max(1), ..only.clone() }, 0));
        }
        let mut random = Random {
            problem: self.problem,
            mixer: Mixer::new(self.problem, self.rng(1)),
            levels,
            level: 0,
            drawn: 0,
        };
        std::iter::from_fn(move || (0..MISSES).find_map(|_| random.draw().transpose()))
    }

    pub(super) fn small(self) -> Result<Option<Batch>> {
        let format = &self.problem.statement.format;
        let cap = if format.lists().next().is_some() { 15 } else { 31 };
        let (shape, mut mixer) = (
            Shape::new(2..=5, cap, Fill::Uniform, Fill::Uniform),
            Mixer::new(self.problem, self.rng(4)),
        );
        let mut answer = self.referee(Reach::NONE);
        let items =
            (0..5).filter_map(|_| mixer.draw(&shape, |case| answer(case).map(Some)).transpose());
        self.pack(items).next().transpose()
    }
}

impl Random<'_> {
    fn draw(&mut self) -> Result<Option<Item>> {
        let turns = self.drawn % STREAK == 0 || self.drawn < 8 * STREAK;
        self.drawn += 1;
        if turns {
            self.level =
                (0..self.levels.len()).min_by_key(|&level| self.levels[level].1).unwrap_or(0);
        }
        let Some((shape, spent)) = self.levels.get_mut(self.level) else { return Ok(None) };
        if turns {
            let mut fill = || match self.mixer.rng.random_range(0..24) {
                0..4 => Fill::Magnitudes,
                4 => Fill::Paired,
                5 => Fill::Tiny,
                6 => Fill::Ascending,
                _ => Fill::Uniform,
            };
            (shape.numbers, shape.items) = (fill(), fill());
        }
        *spent += 1;
        self.mixer.draw(shape, |case| {
            let mut budget = EACH;
            let answer = self.problem.search(&case, &mut budget)?;
            *spent += EACH - budget + 8 + case.size() as Work;
            Ok(answer.map(|answer| Item { case, answer: Some(answer), evidence: Evidence::Oracle }))
        })
    }
}
