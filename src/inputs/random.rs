//! `random`: balanced random cases within the oracle's reach.

use anyhow::Result;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use super::mixer::Mixer;
use super::{Generator, Reach, Stream};
use crate::budget::{Budget, FIRST_DRAWS, LATER_DRAWS_DIVISOR, Pace, REACHED_CASE, RUN, Work};
use crate::format::{Fill, Shape};
use crate::problem::{Problem, Screen};
use crate::reference::{Answered, Batch};

/// How many cases in a row share a shape, once the first few have each had their own.
const STREAK: usize = 8;
const VARIED_AT_FIRST: usize = 64;
/// This many draws in a row beyond the oracle end the stage.
const MISSES: usize = 4;
/// What making and judging a case costs beside its search, in moves.
const CASE_COST: Work = 8;

/// Each with its weight.
const FILLS: [(Fill, u32); 8] = [
    (Fill::Uniform, 14),
    (Fill::Magnitudes, 4),
    (Fill::Few, 4),
    (Fill::Sparse, 1),
    (Fill::Paired, 1),
    (Fill::Tiny, 1),
    (Fill::Ascending, 1),
    (Fill::Top, 1),
];

struct Random<'a> {
    problem: &'a Problem,
    mixer: Mixer<'a>,
    /// Draws a place in [`FILLS`].
    fills: WeightedIndex<u32>,
    budget: Budget,
    pace: Pace,
    /// What running a case counts for, where that outweighs a cheap search.
    run_cost: Work,
    spent: Work,
    /// The next cases come from the level that has cost least, so that costly levels cannot
    /// starve cheap ones.
    levels: Vec<Level>,
    level: usize,
    drawn: usize,
}

struct Level {
    shape: Shape,
    spent: Work,
}

impl<'a> Generator<'a> {
    /// `budget` gives the rules their time.
    pub fn random(
        self,
        reach: &Reach,
        budget: Budget,
    ) -> impl Iterator<Item = Result<Answered>> + Send + use<'a> {
        let shortest = std::iter::once(0).chain(reach.levels.iter().map(|level| level.length + 1));
        let mut shapes: Vec<Shape> = shortest
            .zip(&reach.levels)
            .map(|(from, level)| Shape::uniform(from..=level.length, level.cap))
            .collect();
        // Until the memo has filled, positions at the very reach come slowly.
        let reaches_all = self.problem.references.reaches_all();
        let is_lone = self.room().cases == 1;
        if shapes.len() == 1 || !reaches_all || is_lone {
            let lowered = |shape: &Shape| {
                let caps = [shape.cap.isqrt(), shape.cap / 4].into_iter().filter(|&cap| cap >= 3);
                caps.map(|cap| Shape { cap, ..shape.clone() }).collect::<Vec<_>>()
            };
            shapes = shapes.iter().flat_map(lowered).chain(shapes.clone()).collect();
        }
        let screen = Screen::new(self.problem, budget.clone());
        let mut random = Random {
            problem: self.problem,
            mixer: Mixer::new(self.problem, screen, self.rng(Stream::Random)),
            fills: WeightedIndex::new(FILLS.map(|(_, weight)| weight)).expect("positive weights"),
            budget,
            pace: self.pace,
            run_cost: if reaches_all && is_lone { RUN } else { 0 },
            spent: 0,
            levels: shapes.into_iter().map(|shape| Level { shape, spent: 0 }).collect(),
            level: 0,
            drawn: 0,
        };
        std::iter::from_fn(move || random.next().transpose())
    }

    /// A few cases to work out by hand.
    pub(super) fn small(self) -> Result<Option<Batch>> {
        const CASES: usize = 5;
        let cap = if self.format().tables.is_empty() { 31 } else { 15 };
        let shape = Shape::uniform(2..=5, cap);
        let mut mixer = Mixer::new(self.problem, self.screen(), self.rng(Stream::Small));
        let mut answer = self.answerer(Reach::NONE);
        let cases = (0..CASES)
            .filter_map(|_| mixer.draw(&shape, |case| answer(case).map(Some)).transpose());
        self.pack(cases).next().transpose()
    }
}

impl Random<'_> {
    fn next(&mut self) -> Result<Option<Answered>> {
        let mut misses = 0;
        while misses < MISSES + self.levels.len()
            && !self.levels.is_empty()
            && !self.budget.is_spent()
        {
            let granted = self.moves_for_a_draw();
            if let Some(drawn) = self.draw(granted)? {
                return Ok(Some(drawn));
            }
            misses += usize::from(granted >= REACHED_CASE);
        }
        Ok(None)
    }

    /// For all the cases that the mixer tries.
    fn moves_for_a_draw(&self) -> Work {
        if self.problem.references.reaches_all() {
            return Work::MAX;
        }
        (self.spent / LATER_DRAWS_DIVISOR).clamp(FIRST_DRAWS, 2 * REACHED_CASE)
    }

    fn draw(&mut self, granted: Work) -> Result<Option<Answered>> {
        if self.drawn % STREAK == 0 || self.drawn < VARIED_AT_FIRST {
            self.level =
                (0..self.levels.len()).min_by_key(|&level| self.levels[level].spent).unwrap_or(0);
            let mut fill = || FILLS[self.fills.sample(&mut self.mixer.rng)].0.clone();
            let shape = &mut self.levels[self.level].shape;
            shape.numbers = fill();
            shape.columns = fill();
        }
        let level = &mut self.levels[self.level];
        let problem = self.problem;
        let before = self.budget.clone();
        let mut cost = 0;
        let drawn = self.budget.lend(granted, |budget| {
            self.mixer.draw(&level.shape, |case| {
                cost += CASE_COST + case.size() as Work;
                let answered = budget.lend(REACHED_CASE, |budget| problem.answer(case, budget))?;
                Ok(Some(answered).filter(|answered| problem.is_reached(answered)))
            })
        })?;
        cost += before.moves() - self.budget.moves();
        if self.pace == Pace::Timed {
            // Rules may be slow over few moves. One takes about a microsecond in Python.
            cost = cost.max((before.time() - self.budget.time()).as_micros() as Work);
        }
        if drawn.is_none() {
            // The level may have no legal case at all, as with an odd length that must be even.
            cost = cost.max(granted.min(REACHED_CASE));
        }
        level.spent += cost + self.run_cost;
        self.spent += cost;
        self.drawn += 1;
        // A dear case ends its streak.
        if cost > FIRST_DRAWS {
            self.drawn = self.drawn.next_multiple_of(STREAK);
        }
        Ok(drawn)
    }
}
