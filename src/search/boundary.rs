//! `boundary`: large cases that are one step apart and have different answers, with the item that
//! decides them in several places.

use anyhow::Result;

use super::plan::{Batches, Plan};
use super::stage::{Inputs, Stage};
use crate::budget::{Budget, Work};
use crate::format::Case;
use crate::inputs::{Asker, Family, Level, SMALL, flattened};
use crate::reference::{Answered, Kind};

/// Half a bisection shows nothing, so its share of the deadline must have room for its budget.
pub const STAGE: Stage = Stage { weight: 10, ..Stage::new("boundary", Inputs::Made(inputs)) };

/// For the whole stage in a default run. A program costs more, as it is started for each question.
const SEARCH_BUDGET: Work = 700_000;
const PROGRAM_BUDGET: Work = 2_000_000;
/// For one answer.
const GRANT: Work = 30_000;

/// It goes as far as `further` found that the last reference reaches.
fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let generator = plan.generator;
    let problem = generator.problem;
    let ladder = plan.learned().ladder.take();
    let Some((ladder, reference)) = ladder.zip(problem.references.farthest().last()) else {
        return Ok(Box::new(std::iter::empty()));
    };
    let budget = match reference.kind() {
        Kind::Search => plan.budget(SEARCH_BUDGET),
        Kind::Formula => Budget::unlimited(),
        Kind::Program => plan.budget(PROGRAM_BUDGET),
    };
    let mut asker = Asker { problem, reference, budget };
    let mut bisector = generator.bisector(1);
    let long = [Family::Long, Family::LongAndSmall].map(|family| ladder.top(family));
    let small = |level: Level| Level { cap: SMALL, ..level };
    let long = long[0].into_iter().chain(long[1].map(small));
    let levels = generator.boundary_levels(ladder.top(Family::Uniform), long.collect());
    let cases_at = move |level| -> Result<Vec<Answered>> {
        let mut ask = |cases: Vec<Case>| {
            let ask =
                |case| if asker.budget.is_spent() { Ok(None) } else { asker.ask(case, GRANT) };
            cases.into_iter().map(ask).map_while(Result::transpose).collect()
        };
        let Some(pair) = bisector.pair(level, &mut ask)? else { return Ok(Vec::new()) };
        let moved = bisector.with_the_item_moved(&pair, &mut ask)?;
        Ok(pair.into_iter().chain(moved).collect())
    };
    Ok(Box::new(generator.pack(flattened(levels.into_iter().map(cases_at)))))
}
