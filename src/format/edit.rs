//! Small changes to a case, from which near misses and shrinking are made.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{Case, Format, Int, Items, Rng, tree};

impl Format {
    /// The case without some elements of the lists that share a length.
    pub(super) fn without(&self, case: &Case, length: usize, range: Range<usize>) -> Case {
        let mut shorter = case.clone();
        for list in self.lists_sized_by(length) {
            let values = &mut shorter.lists[list.slot];
            match list.items {
                Items::Tree => {
                    *values = tree::contract(values, |vertex| range.contains(&(vertex - 1)))
                }
                _ => drop(values.drain(range.clone())),
            }
        }
        shorter
    }

    /// A valid case one small change away: a value off by one or by one bit, or a list one shorter.
    pub fn near(&self, case: &Case, rng: &mut Rng) -> Option<Case> {
        (0..8).find_map(|_| self.nudge(case, rng).filter(|near| near != case && self.allows(near)))
    }

    fn nudge(&self, case: &Case, rng: &mut Rng) -> Option<Case> {
        // The ends of a list are where loops go wrong.
        let place = |length: usize, rng: &mut Rng| match rng.random_range(0..4) {
            _ if length == 0 => None,
            0 => Some(0),
            1 => Some(length - 1),
            _ => Some(rng.random_range(0..length)),
        };
        let Some(field) = self.value_fields().choose(rng).filter(|_| rng.random_ratio(7, 8)) else {
            let (length, _) = self.lengths().choose(rng)?;
            let index = place(self.number(case, length) as usize, rng)?;
            return Some(self.without(case, length, index..index + 1));
        };
        let top_bit = self.magnitude(case).max(1).ilog2();
        let mut near = case.clone();
        let values = field.values_mut(&mut near);
        let value: &mut Int = &mut values[place(values.len(), rng)?];
        match rng.random_range(0..5) {
            0 => *value += 1,
            1 => *value -= 1,
            2 => *value ^= 1 << top_bit,
            _ => *value ^= 1 << rng.random_range(0..=top_bit),
        }
        Some(near)
    }
}
