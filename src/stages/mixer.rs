//! Balanced random cases.
//!
//! Nearly every large random Nim position is a win, so plain random tests accept a program that
//! always says so. The mixer crafts losses, follows them with near misses, and turns away whichever
//! outcome has got ahead.

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Item;
use crate::format::{Case, Fill, Rng, Shape};
use crate::problem::Problem;

/// How many cases are tried for one that is wanted.
const PATIENCE: u32 = 64;
/// After this many vain searches in a row, the game is taken to have one outcome only.
const DROUGHT: u32 = 8;
const SPARES: usize = 64;

pub struct Mixer<'a> {
    problem: &'a Problem,
    pub rng: Rng,
    /// Losses and wins given so far.
    counts: [usize; 2],
    last_loss: Option<Case>,
    /// Recent small losses and wins, for when no fresh one turns up.
    spares: [Vec<Item>; 2],
    drought: u32,
}

impl<'a> Mixer<'a> {
    pub fn new(problem: &'a Problem, rng: Rng) -> Self {
        Self {
            problem,
            rng,
            counts: [0; 2],
            last_loss: None,
            spares: Default::default(),
            drought: 0,
        }
    }

    /// Keeps near misses of the last shape out of the next.
    pub fn change_shape(&mut self) {
        self.last_loss = None;
    }

    /// A case as near to `shape` as the balance allows. `answer` may turn a case down.
    pub fn draw(
        &mut self,
        shape: &Shape,
        mut answer: impl FnMut(Case) -> Result<Option<Item>>,
    ) -> Result<Option<Item>> {
        let mut unwanted = None;
        for attempt in 0..PATIENCE {
            let Some(item) = self.candidate(shape, attempt).map(&mut answer).transpose()?.flatten()
            else {
                continue;
            };
            match outcome(&item) {
                Some(wins) if !self.admits(wins) && self.drought < DROUGHT => {
                    unwanted = Some((wins, item))
                }
                _ => return Ok(Some(self.count(item))),
            }
        }
        let Some((wins, unwanted)) = unwanted else { return Ok(None) };
        let spare = self.spares[usize::from(!wins)].choose(&mut self.rng).cloned();
        self.drought += u32::from(spare.is_none());
        Ok(Some(self.count(spare.unwrap_or(unwanted))))
    }

    /// Enters a case in the balance, whether or not the mixer drew it.
    pub fn count(&mut self, item: Item) -> Item {
        let Some(wins) = outcome(&item) else { return item };
        let side = usize::from(wins);
        if self.counts[side] < self.counts[1 - side] {
            self.drought = 0;
        }
        self.counts[side] += 1;
        if !wins {
            self.last_loss = Some(item.case.clone());
        }
        let is_due = self.counts[side] <= SPARES || self.counts[side] % 61 == 0;
        if is_due && item.case.size() <= 1000 {
            self.spares[side].truncate(SPARES);
            self.spares[side].insert(0, item.clone());
        }
        item
    }

    /// An outcome may hold up to three fifths of the cases.
    fn admits(&self, wins: bool) -> bool {
        let (own, other) = (self.counts[usize::from(wins)], self.counts[usize::from(!wins)]);
        own <= other || 2 * (own + 1) <= 3 * other
    }

    fn candidate(&mut self, shape: &Shape, attempt: u32) -> Option<Case> {
        let format = &self.problem.statement.format;
        if self.admits(true)
            && let Some(loss) = self.last_loss.take()
            && self.rng.random_ratio(3, 4)
        {
            return format.near(&loss, &mut self.rng);
        }
        let case = match attempt {
            0..3 => format.random(shape, &mut self.rng)?,
            _ => format.random(&self.loosened(shape, attempt), &mut self.rng)?,
        };
        let odds = if self.counts[1] >= self.counts[0] { 4 } else { 1 };
        let Some(craft) = self
            .problem
            .theory
            .as_ref()
            .and_then(|theory| theory.craft)
            .filter(|_| self.rng.random_ratio(odds, 5))
        else {
            return Some(case);
        };
        let mut crafted = case;
        craft(&mut crafted, &mut self.rng);
        format.allows(&crafted).then_some(crafted)
    }

    /// Gives up the shape bit by bit: its exact length, then its fills, then its size.
    fn loosened(&mut self, shape: &Shape, attempt: u32) -> Shape {
        let mut shape = shape.clone();
        let longest = *shape.length.end();
        shape.length = (*shape.length.start()).min(longest.saturating_sub(1))..=longest;
        if attempt >= 6 {
            let fills =
                [Fill::Uniform, Fill::Magnitudes, Fill::Magnitudes, Fill::Paired, Fill::Tiny];
            shape.numbers = fills[self.rng.random_range(0..3)].clone();
            shape.items = fills[self.rng.random_range(0..5)].clone();
        }
        if attempt >= PATIENCE / 2 {
            shape.cap >>= self.rng.random_range(0..=shape.cap.max(1).ilog2());
            shape.length = 0..=longest >> self.rng.random_range(0..=longest.max(1).ilog2());
        }
        shape
    }
}

fn outcome(item: &Item) -> Option<bool> {
    item.answer.as_ref()?.first_wins()
}
