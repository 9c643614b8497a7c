//! How far the oracle reaches, found by trial so that no problem has to declare it.

use anyhow::Result;
use rand::SeedableRng;

use super::Problem;
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::game::Work;

const LENGTHS: [usize; 12] = [1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 24, 33];
/// The work spent on finding the reach at one length, and where there is no list.
const TRIAL: Work = 300_000;
const ONLY_TRIAL: Work = 1_000_000;

/// For each length, the greatest magnitude at which the oracle answers cheaply.
pub struct Reach {
    pub levels: Vec<(usize, Int)>,
}

impl Reach {
    /// For inputs whose answers do not need the oracle.
    pub const NONE: &Self = &Self { levels: Vec::new() };

    pub fn of(problem: &Problem) -> Result<Self> {
        let format = &problem.statement.format;
        let span = format.length_span();
        let mut lengths = LENGTHS.map(|length| length.clamp(*span.start(), *span.end())).to_vec();
        lengths.dedup();
        let trial = if lengths.len() == 1 { ONLY_TRIAL * problem.patience() } else { TRIAL };
        let (mut levels, mut ceiling) = (Vec::new(), format.max_magnitude().max(1));
        for length in lengths {
            let Some(cap) = greatest_cap(problem, length, ceiling, trial)? else { break };
            levels.push((length, cap));
            ceiling = cap;
        }
        Ok(Self { levels })
    }

    pub fn covers(&self, format: &Format, case: &Case) -> bool {
        let length = format.length(case);
        self.levels
            .iter()
            .find(|level| length <= level.0)
            .is_some_and(|level| format.magnitude(case) <= level.1)
    }
}

/// Caps are one less than a power of two, so that an XOR of values stays within them.
fn greatest_cap(
    problem: &Problem,
    length: usize,
    ceiling: Int,
    mut budget: Work,
) -> Result<Option<Int>> {
    let rng = &mut Rng::seed_from_u64(0);
    let mut reached = None;
    while reached < Some(ceiling) {
        let cap = reached.unwrap_or(0) * 2 + 1;
        for fill in [Fill::Uniform, Fill::Uniform, Fill::Top] {
            let shape = Shape::new(length..=length, cap, fill.clone(), fill);
            if let Some(case) = problem.statement.format.random(&shape, rng)
                && problem.search(&case, &mut budget)?.is_none()
            {
                return Ok(reached);
            }
        }
        reached = Some(cap);
    }
    Ok(reached)
}
