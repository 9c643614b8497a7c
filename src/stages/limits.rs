//! `limits`: the largest inputs that the contest allows, in several shapes.

use anyhow::Result;
use rand::seq::SliceRandom;

use super::mixer::Mixer;
use super::{Batch, Generator, fill};
use crate::format::{Fill, Int, Shape};
use crate::problem::Reach;

/// A fraction of the largest input: 1 for the whole, 10 for a tenth.
type Scale = usize;

/// Below this length, lists are not what makes an input large.
const LONG: usize = 1000;

struct Plan {
    shape: Shape,
    /// Off where the input is to be as heavy as it can, whatever its outcomes.
    is_balanced: bool,
}

impl<'a> Generator<'a> {
    pub fn limits(
        self,
        reach: &'a Reach,
        scale: Scale,
    ) -> impl Iterator<Item = Result<Batch>> + Send + 'a {
        let (mut mixer, mut answer) = (Mixer::new(self.problem, self.rng(3)), self.referee(reach));
        let format = &self.problem.statement.format;
        self.plans(scale).into_iter().filter_map(move |Plan { shape, is_balanced }| {
            if self.room().cases > 1 {
                mixer.change_shape();
            }
            let items = std::iter::from_fn(|| match is_balanced {
                true => mixer.draw(&shape, |case| answer(case).map(Some)).transpose(),
                false => {
                    format.random(&shape, &mut mixer.rng).map(|case| Ok(mixer.count(answer(case)?)))
                }
            });
            let mut batch = fill(self.room().divided(scale), &mut items.peekable()).transpose()?;
            batch.iter_mut().for_each(|batch| batch.shuffle(&mut mixer.rng));
            Some(batch)
        })
    }

    fn plans(&self, scale: Scale) -> Vec<Plan> {
        let (format, room) = (&self.problem.statement.format, self.room());
        let (mut longest, mut cap) = (*format.length_span().end(), format.max_magnitude());
        match (longest >= LONG, room.cases >= scale) {
            (true, _) if room.cases == 1 || room.even_length() < longest => {
                longest = longest.div_ceil(scale)
            }
            (false, false) => cap /= scale as Int,
            _ => {}
        }
        let plan = |length, numbers, items| Plan {
            shape: Shape::new(length..=length, cap, numbers, items),
            is_balanced: true,
        };
        let heaviest = |items| Plan {
            is_balanced: false,
            ..plan(longest, Fill::Among(vec![Int::MAX]), items)
        };

        let mut plans = vec![
            plan(longest, Fill::Uniform, Fill::Uniform),
            heaviest(Fill::Top),
            plan(longest, Fill::Magnitudes, Fill::Magnitudes),
        ];
        if format.lists().next().is_some() {
            plans.extend(
                [Fill::Tiny, Fill::Constant, Fill::Paired, Fill::Ascending, Fill::Descending]
                    .map(|items| plan(longest, Fill::Top, items)),
            );
        } else {
            plans.extend([
                plan(longest, Fill::Top, Fill::Top),
                plan(longest, Fill::Uniform, Fill::Uniform),
            ]);
        }
        if room.cases == 1 {
            // Twice each, for both outcomes; and each heavy form once as it is.
            plans = plans
                .into_iter()
                .flat_map(|plan| [Plan { shape: plan.shape.clone(), is_balanced: true }, plan])
                .collect();
            plans.extend([
                heaviest(Fill::Tiny),
                plan(longest, Fill::Top, Fill::Uniform),
                heaviest(Fill::Descending),
                plan(longest, Fill::Top, Fill::Magnitudes),
            ]);
        } else if room.even_length() < longest {
            // The most cases, and a middle between that and the longest.
            let (even, uniform) =
                (room.even_length(), |length| plan(length, Fill::Uniform, Fill::Uniform));
            plans.push(uniform((even.max(1) * longest).isqrt()));
            plans.push(Plan { is_balanced: even > 1, ..uniform(even) });
            // A lone heap may allow one outcome only, so pairs restore the balance.
            plans.extend([2, 2].map(uniform).into_iter().filter(|_| even <= 1));
        }
        plans
    }
}
