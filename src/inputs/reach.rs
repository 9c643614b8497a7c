//! How far the oracle, a brute force or a lone second solution reaches, found by trial so that no
//! problem has to declare it.

use std::time::Duration;

use anyhow::Result;
use rand::SeedableRng;

use crate::budget::{Budget, SEARCH, Work};
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::problem::{Problem, Screen};

/// What a brute force gets for one case.
pub const BRUTE_FORCE_CASE: Work = 60_000;
/// Each length has time of its own. It stops slow rules, and the usual ones run out of moves first.
const TIME_A_MOVE: Duration = Duration::from_micros(4);

/// The sizes that are tried, and what one length may cost.
struct Trial {
    lengths: &'static [usize],
    /// The magnitudes below the greatest, in bits; none for every number of bits.
    bits: &'static [u32],
    fills: &'static [Fill],
    moves: Work,
}

const OF_A_GAME: Trial = Trial {
    lengths: &[1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 24, 33],
    bits: &[],
    fills: &[Fill::Uniform, Fill::Uniform, Fill::Top],
    moves: 300_000,
};
/// A move costs a user's rules several times as much.
const OF_RULES: Trial = Trial { moves: 100_000, ..OF_A_GAME };
/// Each try costs a process.
const OF_A_BRUTE_FORCE: Trial = Trial {
    lengths: &[1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 28],
    bits: &[1, 2, 4, 7, 12, 20],
    fills: &[Fill::Uniform, Fill::Top],
    moves: SEARCH,
};

pub struct Reach {
    /// By rising length.
    pub levels: Vec<Level>,
}

/// Up to this length, the oracle answers cheaply up to this magnitude.
#[derive(Clone, Copy, PartialEq)]
pub struct Level {
    pub length: usize,
    pub cap: Int,
}

impl Reach {
    /// For inputs whose answers do not need the oracle.
    pub const NONE: &Self = &Self { levels: Vec::new() };

    pub fn of(problem: &Problem) -> Result<Self> {
        let format = &problem.statement.format;
        let trial = match (problem.is_game(), problem.is_users) {
            (false, _) => OF_A_BRUTE_FORCE,
            (_, true) => OF_RULES,
            _ => OF_A_GAME,
        };
        let (lengths, mut caps) = trial.sizes(format);
        let moves = if lengths.len() == 1 { SEARCH.min(5 * trial.moves) } else { trial.moves };
        let time = problem.clock.stretched(TIME_A_MOVE * moves as u32);
        let mut screen = Screen::new(problem);
        let mut reach = Self { levels: Vec::new() };
        for &length in &lengths {
            problem.clock.allow(time);
            let mut budget = Budget::timed(moves);
            let rng = &mut Rng::seed_from_u64(0);
            let mut reaches =
                |cap| trial.reaches(problem, Level { length, cap }, &mut screen, rng, &mut budget);
            // Most brute forces do not care how large the values are, so the largest go first.
            if problem.is_game() || !reaches(caps[caps.len() - 1])? {
                let mut reached = 0;
                while reached < caps.len() && reaches(caps[reached])? {
                    reached += 1;
                }
                caps.truncate(reached);
            }
            let Some(&cap) = caps.last() else { break };
            reach.levels.push(Level { length, cap });
        }
        Ok(reach)
    }

    pub fn covers(&self, format: &Format, case: &Case) -> bool {
        let length = format.length(case);
        let level = self.levels.iter().find(|level| length <= level.length);
        level.is_some_and(|level| format.magnitude(case) <= level.cap)
    }
}

impl Trial {
    /// Caps are one less than a power of two, so that an XOR of values stays within them.
    fn sizes(&self, format: &Format) -> (Vec<usize>, Vec<Int>) {
        let span = format.length_span();
        let mut lengths: Vec<usize> =
            self.lengths.iter().map(|&length| length.clamp(*span.start(), *span.end())).collect();
        let most = format.max_magnitude().max(1).ilog2() + 1;
        let is_tried = |bits: &u32| self.bits.is_empty() || self.bits.contains(bits);
        let bits = (1..most).filter(is_tried).chain([most]);
        lengths.dedup();
        (lengths, bits.map(|bits| (1 << bits) - 1).collect())
    }

    fn reaches(
        &self,
        problem: &Problem,
        Level { length, cap }: Level,
        screen: &mut Screen,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<bool> {
        let grant = if problem.is_game() { Work::MAX } else { BRUTE_FORCE_CASE };
        let is_reached = |case, budget: &mut Budget| match problem.references.lone_program() {
            Some(second) => problem.ask(second, case, budget).map(|it| it.answer.is_some()),
            None => problem.answer(case, budget).map(|it| problem.is_reached(&it)),
        };
        for fill in self.fills {
            let shape = Shape::new(length..=length, cap, fill.clone(), fill.clone()).full();
            if let Some(case) = screen.random(&shape, rng)?
                && !budget.lend(grant, |budget| is_reached(case, budget))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
