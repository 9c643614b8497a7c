//! `limits`: the largest inputs that the contest allows, in several shapes.

use anyhow::Result;
use rand::seq::SliceRandom;

use super::plan::{Batches, Plan};
use super::stage::{Inputs, Stage};
use crate::budget::{Budget, SCREENING, Work};
use crate::format::{Fill, Int, Shape};
use crate::inputs::{Generator, Mixer, Reach};
use crate::problem::{Opponent, Screen};
use crate::reference::Batch;

pub const STAGE: Stage = Stage {
    weight: 28,
    plays: true,
    is_quick: false,
    ..Stage::new("limits", Inputs::Made(inputs))
};

/// What Grundy tables and a second solution get for the whole stage.
const LATER_BUDGETS: [Work; 2] = [4_000_000, 5_000_000];
/// A few of these cases would use up what `valid_input` may turn down in another stage.
const SCREENING_THE_LARGEST: Work = 3 * SCREENING;
/// Below this length, lists are not what makes an input large.
const LONG: usize = 1000;
/// A counter of 16 bits takes this many equal items for none.
const COUNTER_WRAP: usize = 1 << 16;

/// One of the largest inputs.
#[derive(Clone)]
struct Recipe {
    shape: Shape,
    /// Off where the input is to be as heavy as it can, whatever its outcomes.
    is_balanced: bool,
    /// Whether its first case has every number at its bound, whatever the others are like.
    opens_at_bounds: bool,
}

fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let batches = plan.fullest.limits(plan.reach()?, 1);
    let batches = plan.completed(batches, LATER_BUDGETS);
    let batches = plan.noting_what_was_turned_down(STAGE.name, batches);
    if !plan.is_played {
        return Ok(batches);
    }
    // Each input meets both extremes and chance, in three rounds.
    let batches: Vec<Batch> = batches.collect::<Result<_>>()?;
    let opponents = [Opponent::Last, Opponent::Random(plan.generator.seed as u32), Opponent::First];
    let (count, rounds) = (batches.len(), opponents.len());
    let opponent = |run: usize| opponents[(run / count + run % count) % rounds].clone();
    plan.learned().opponents = (0..rounds * count).map(opponent).collect();
    Ok(Box::new((0..rounds * count).map(move |run| Ok(batches[run % count].clone()))))
}

impl<'a> Generator<'a> {
    pub fn largest(self) -> Result<Option<Batch>> {
        let mut recipes = self.recipes(1);
        recipes[0].opens_at_bounds = true;
        self.inputs_by(recipes, Reach::NONE, 1).next().transpose()
    }

    /// `divisor` scales the inputs down: 1 for the whole, 10 for a tenth.
    pub fn limits(
        self,
        reach: &'a Reach,
        divisor: usize,
    ) -> impl Iterator<Item = Result<Batch>> + Send + 'a {
        self.inputs_by(self.recipes(divisor), reach, divisor)
    }

    fn inputs_by(
        self,
        recipes: Vec<Recipe>,
        reach: &'a Reach,
        divisor: usize,
    ) -> impl Iterator<Item = Result<Batch>> + Send + 'a {
        let screen = Screen::within(self.problem, Budget::timed(SCREENING_THE_LARGEST));
        let mut mixer = Mixer::new(self.problem, screen, self.rng(STAGE.name));
        let mut answer = self.answerer(reach);
        let input = move |Recipe { shape, is_balanced, opens_at_bounds }| -> Result<Batch> {
            if self.room().cases > 1 {
                mixer.change_shape();
            }
            let mut room = self.room().divided(divisor);
            let mut batch = Batch::new();
            // A case that is sure not to fit is not worth drawing.
            while batch.last().is_none_or(|last| room.fits(&last.case)) {
                let heavy = if opens_at_bounds && batch.is_empty() {
                    let shape = Shape { numbers: Fill::greatest(), ..shape.clone() };
                    mixer.screen.random(&shape, &mut mixer.rng)?
                } else if is_balanced {
                    None
                } else {
                    mixer.screen.random(&shape, &mut mixer.rng)?
                };
                let next = match heavy {
                    Some(case) => Some(mixer.count(answer(case)?)),
                    None => mixer.draw(&shape, |case| answer(case).map(Some))?,
                };
                let Some(next) = next.filter(|next| room.admit(&next.case)) else { break };
                batch.push(next);
            }
            batch.shuffle(&mut mixer.rng);
            Ok(batch)
        };
        let inputs = recipes.into_iter().map(input).map(self.by_brute_force(reach));
        inputs.filter(|batch| !batch.as_ref().is_ok_and(Vec::is_empty))
    }

    fn recipes(&self, divisor: usize) -> Vec<Recipe> {
        let format = self.format();
        let room = self.room();
        let mut longest = *format.length_span().end();
        let mut cap = format.max_magnitude();
        if longest >= LONG && (room.cases == 1 || room.even_length() < longest) {
            longest = longest.div_ceil(divisor);
        } else if longest < LONG && room.cases < divisor {
            cap /= divisor as Int;
        }
        let balanced = |length, numbers, columns| Recipe {
            shape: Shape::new(length..=length, cap, numbers, columns).full(),
            is_balanced: true,
            opens_at_bounds: false,
        };
        let uniform = |length| balanced(length, Fill::Uniform, Fill::Uniform);
        let heaviest =
            |columns| Recipe { is_balanced: false, ..balanced(longest, Fill::greatest(), columns) };

        let mut recipes = vec![
            uniform(longest),
            heaviest(Fill::Top),
            balanced(longest, Fill::Magnitudes, Fill::Magnitudes),
        ];
        if format.tables.is_empty() {
            recipes.extend([balanced(longest, Fill::Top, Fill::Top), uniform(longest)]);
        } else {
            let fills =
                [Fill::Tiny, Fill::Constant, Fill::Paired, Fill::Ascending, Fill::Descending];
            recipes.extend(fills.map(|columns| balanced(longest, Fill::Top, columns)));
        }
        if room.cases == 1 {
            // Twice each, for both outcomes; and each heavy form once as it is.
            let again: Vec<Recipe> = recipes
                .iter()
                .map(|recipe| Recipe { is_balanced: true, ..recipe.clone() })
                .collect();
            // Where outcomes are not known, a second input of one shape adds less than a new shape.
            if self.problem.references.reaches_all() {
                recipes = again.into_iter().zip(recipes).flat_map(<[Recipe; 2]>::from).collect();
            } else {
                recipes.push(balanced(longest, Fill::Top, Fill::Few));
            }
            recipes.extend([
                heaviest(Fill::Tiny),
                balanced(longest, Fill::Top, Fill::Uniform),
                heaviest(Fill::Descending),
                balanced(longest, Fill::Top, Fill::Magnitudes),
            ]);
        } else if room.even_length() < longest || !format.sums.is_empty() {
            // The most cases, and a middle between that and the longest.
            let even = room.even_length();
            recipes.push(uniform((even.max(1) * longest).isqrt()));
            let shape = Shape { cases: room.cases, ..uniform(even).shape };
            recipes.push(Recipe { shape, is_balanced: even > 1, opens_at_bounds: false });
            // A lone heap may allow one outcome only, so pairs restore the balance.
            if even <= 1 && longest > 1 {
                recipes.extend([uniform(2), uniform(2)]);
            }
        }
        for rival in format.rivals() {
            let mut recipe = heaviest(Fill::Uniform);
            recipe.shape.favourite = Some(rival);
            recipes.push(recipe);
        }
        if longest > COUNTER_WRAP {
            let recipe = balanced(COUNTER_WRAP, Fill::Tiny, Fill::Among(Vec::new()));
            recipes.push(Recipe { is_balanced: false, ..recipe });
        }
        recipes
    }
}
