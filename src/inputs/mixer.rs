//! Balanced random cases.
//!
//! Nearly every large random Nim position is a win, so plain random tests accept a program that
//! always says so. The mixer crafts losses, follows them with near misses, and turns away whichever
//! outcome has got ahead.

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::format::{Case, Fill, Rng, Shape};
use crate::problem::{Problem, Screen};
use crate::reference::{Answered, Outcome};

/// How many cases are tried for one that is wanted, and from which try the shape gives way: its
/// exact length first, then its fills, then its size.
const TRIES: u32 = 64;
const ANY_PARITY_FROM: u32 = 3;
const ANY_FILL_FROM: u32 = 6;
const ANY_SIZE_FROM: u32 = 32;
/// Where only the oracle answers, a try that gave no legal case within its reach counts this often.
const TRIES_A_DEAD_END: u32 = 4;
/// After this many vain searches in a row, the game is taken to have one outcome only.
const VAIN_SEARCHES: u32 = 8;
/// How many recent cases of each outcome are kept, how small, and one in how many after the first.
/// That is a prime, so as not to keep step with a stage's own rhythm.
const SPARES: usize = 64;
const SPARE_SIZE: usize = 1000;
const SPARE_INTERVAL: usize = 61;

pub struct Mixer<'a> {
    problem: &'a Problem,
    pub screen: Screen<'a>,
    pub rng: Rng,
    /// How many cases of each outcome have been given.
    counts: [usize; 3],
    last_loss: Option<Case>,
    /// Recent small cases of each outcome, for when no fresh one turns up.
    spares: [Vec<Answered>; 3],
    vain_searches: u32,
}

impl<'a> Mixer<'a> {
    pub fn new(problem: &'a Problem, screen: Screen<'a>, rng: Rng) -> Self {
        Self {
            problem,
            screen,
            rng,
            counts: [0; 3],
            last_loss: None,
            spares: Default::default(),
            vain_searches: 0,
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
        mut answer: impl FnMut(Case) -> Result<Option<Answered>>,
    ) -> Result<Option<Answered>> {
        let mut unwanted = None;
        let mut tries = 0;
        while tries < TRIES {
            let Some(answered) =
                self.candidate(shape, tries)?.map(&mut answer).transpose()?.flatten()
            else {
                tries += if self.problem.references.reaches_all() { 1 } else { TRIES_A_DEAD_END };
                continue;
            };
            tries += 1;
            match answered.outcome() {
                Some(outcome) if !self.admits(outcome) && self.vain_searches < VAIN_SEARCHES => {
                    unwanted = Some(answered)
                }
                _ => return Ok(Some(self.count(answered))),
            }
        }
        let Some(unwanted) = unwanted else { return Ok(None) };
        let others =
            Outcome::ALL.into_iter().filter(|&outcome| Some(outcome) != unwanted.outcome());
        let spares: Vec<&Answered> =
            others.flat_map(|outcome| &self.spares[outcome.index()]).collect();
        let spare = spares.choose(&mut self.rng).map(|&spare| spare.clone());
        self.vain_searches += u32::from(spare.is_none());
        Ok(Some(self.count(spare.unwrap_or(unwanted))))
    }

    /// Enters a case in the balance, whether or not the mixer drew it.
    pub fn count(&mut self, answered: Answered) -> Answered {
        let Some(outcome) = answered.outcome() else { return answered };
        if self.is_behind(outcome) {
            self.vain_searches = 0;
        }
        let count = &mut self.counts[outcome.index()];
        *count += 1;
        if outcome == Outcome::SecondWins {
            self.last_loss = Some(answered.case.clone());
        }
        if (*count <= SPARES || *count % SPARE_INTERVAL == 0) && answered.case.size() <= SPARE_SIZE
        {
            let spares = &mut self.spares[outcome.index()];
            spares.truncate(SPARES);
            spares.insert(0, answered.clone());
        }
        answered
    }

    /// The count of an outcome, and of the others together.
    fn standing(&self, outcome: Outcome) -> (usize, usize) {
        let own = self.counts[outcome.index()];
        (own, self.counts.iter().sum::<usize>() - own)
    }

    fn is_behind(&self, outcome: Outcome) -> bool {
        let (own, others) = self.standing(outcome);
        own < others
    }

    /// An outcome may hold up to three fifths of the cases.
    fn admits(&self, outcome: Outcome) -> bool {
        let (own, others) = self.standing(outcome);
        own <= others || 2 * (own + 1) <= 3 * others
    }

    fn candidate(&mut self, shape: &Shape, tries: u32) -> Result<Option<Case>> {
        if self.admits(Outcome::FirstWins)
            && let Some(loss) = self.last_loss.take()
            && self.rng.random_ratio(3, 4)
            && let Some(near) = self.screen.near(loss, &mut self.rng)?
        {
            return Ok(Some(near));
        }
        let loosened = (tries >= ANY_PARITY_FROM).then(|| self.loosened(shape, tries));
        let Some(mut case) =
            self.screen.random(loosened.as_ref().unwrap_or(shape), &mut self.rng)?
        else {
            return Ok(None);
        };
        let odds = if self.is_behind(Outcome::FirstWins) { 1 } else { 4 };
        if !self.rng.random_ratio(odds, 5)
            || !self.problem.references.craft(&mut case, &mut self.rng)
        {
            return Ok(Some(case));
        }
        let format = self.screen.format();
        format.fit_sizes(&mut case);
        if format.allows(&case) { self.screen.admit(case) } else { Ok(None) }
    }

    fn loosened(&mut self, shape: &Shape, tries: u32) -> Shape {
        const NUMBERS: [Fill; 3] = [Fill::Uniform, Fill::Magnitudes, Fill::Magnitudes];
        const COLUMNS: [Fill; 7] = [
            Fill::Uniform,
            Fill::Magnitudes,
            Fill::Magnitudes,
            Fill::Paired,
            Fill::Tiny,
            Fill::Few,
            Fill::Sparse,
        ];
        let rng = &mut self.rng;
        let mut shape = shape.clone();
        let longest = *shape.length.end();
        shape.length = (*shape.length.start()).min(longest.saturating_sub(1))..=longest;
        if tries >= ANY_FILL_FROM {
            shape.numbers = NUMBERS[rng.random_range(0..NUMBERS.len())].clone();
            shape.columns = COLUMNS[rng.random_range(0..COLUMNS.len())].clone();
        }
        if tries >= ANY_SIZE_FROM {
            shape.cap >>= rng.random_range(0..=shape.cap.max(1).ilog2());
            shape.length = 0..=longest >> rng.random_range(0..=longest.max(1).ilog2());
        }
        shape
    }
}
