//! Pick one of two numbers, and break it into two smaller ones whose XOR it is.

use crate::game::{Game, Move};

/// The smaller one first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Parts(pub [u64; 2]);

impl Parts {
    pub fn new(one: u64, other: u64) -> Self {
        Self([one.min(other), one.max(other)])
    }
}

/// The bits that the smaller part of a number can begin with, highest first. They are those of the
/// number's that the greater part then lacks.
pub fn leading_bits(number: u64) -> impl Iterator<Item = u64> + Clone {
    (0..number.ilog2()).rev().map(|place| 1 << place).filter(move |bit| number & bit != 0)
}

impl Game for Parts {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        self.0.into_iter().flat_map(|number| {
            let smaller = leading_bits(number).flat_map(|bit| bit..2 * bit);
            smaller.map(move |part| Move::to(Self::new(part, number ^ part)))
        })
    }

    fn show(&self) -> String {
        match self.0 {
            [one, other] if one == other => one.to_string(),
            [one, other] => format!("{one} or {other}"),
        }
    }
}
