//! How far the oracle reaches, found by trial so that no problem has to declare it.

use anyhow::Result;
use rand::SeedableRng;

use crate::budget::{
    Budget, Pace, REACH, REACH_AT_A_LENGTH, REACH_AT_THE_ONLY_LENGTH, SCREENING, Work,
};
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::problem::{Problem, Screen};

const LENGTHS: [usize; 12] = [1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 24, 33];
/// Rules are called slow if the clock stops them before they have made one move in this many of
/// those that they were allowed.
const SLOW: Work = 10;

pub struct Reach {
    /// By rising length.
    pub levels: Vec<Level>,
    /// The rules' moves a second, if their slowness is what limits the reach.
    pub slow_rate: Option<Work>,
}

/// Up to this length, the oracle answers cheaply up to this magnitude.
#[derive(Clone, Copy, PartialEq)]
pub struct Level {
    pub length: usize,
    pub cap: Int,
}

impl Reach {
    /// For inputs whose answers do not need the oracle.
    pub const NONE: &Self = &Self { levels: Vec::new(), slow_rate: None };

    pub fn of(problem: &Problem, pace: Pace) -> Result<Self> {
        if problem.has_brute_force() {
            return Self::of_brute_force(problem, pace);
        }
        let format = &problem.statement.format;
        let span = format.length_span();
        let mut lengths = LENGTHS.map(|length| length.clamp(*span.start(), *span.end())).to_vec();
        lengths.dedup();
        let each = pace.budget(if lengths.len() == 1 {
            REACH_AT_THE_ONLY_LENGTH
        } else {
            REACH_AT_A_LENGTH
        });
        let mut budget = pace.budget(REACH);
        let mut screen = Screen::new(problem, pace.budget(SCREENING));
        let mut reach = Self { levels: Vec::new(), slow_rate: None };
        let mut ceiling = format.max_magnitude().max(1);
        for length in lengths {
            let before = budget.clone();
            let cap = budget.lend_up_to(&each, |trial| {
                greatest_cap(problem, &mut screen, length, ceiling, trial)
            })?;
            let moves = before.moves() - budget.moves();
            let time = before.time() - budget.time();
            if time >= each.time() && moves < each.moves() / SLOW {
                reach.slow_rate.get_or_insert((moves as f64 / time.as_secs_f64()) as Work);
            }
            let Some(cap) = cap else { break };
            reach.levels.push(Level { length, cap });
            ceiling = cap;
        }
        Ok(reach)
    }

    pub fn covers(&self, format: &Format, case: &Case) -> bool {
        let length = format.length(case);
        let level = self.levels.iter().find(|level| length <= level.length);
        level.is_some_and(|level| format.magnitude(case) <= level.cap)
    }
}

/// Caps are one less than a power of two, so that an XOR of values stays within them.
fn greatest_cap(
    problem: &Problem,
    screen: &mut Screen,
    length: usize,
    ceiling: Int,
    budget: &mut Budget,
) -> Result<Option<Int>> {
    let rng = &mut Rng::seed_from_u64(0);
    let mut reached = None;
    while reached < Some(ceiling) {
        let cap = reached.unwrap_or(0) * 2 + 1;
        for fill in [Fill::Uniform, Fill::Uniform, Fill::Top] {
            let shape = Shape::new(length..=length, cap, fill.clone(), fill).full();
            if let Some(case) = screen.random(&shape, rng)?
                && !problem.is_reached(&problem.answer(case, budget)?)
            {
                return Ok(reached);
            }
        }
        reached = Some(cap);
    }
    Ok(reached)
}
