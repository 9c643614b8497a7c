//! The counter games: a power of two is halved, and at 1 there is no move.

use crate::game::{Game, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Counter {
    /// Any other number loses the largest power of two below it.
    Subtracting(u64),
    /// Any other number becomes the largest power of two below it.
    Rounding(u64),
}

impl Game for Counter {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let next = match *self {
            Self::Subtracting(..=1) | Self::Rounding(..=1) => None,
            Self::Subtracting(n) if n.is_power_of_two() => Some(Self::Subtracting(n / 2)),
            Self::Rounding(n) if n.is_power_of_two() => Some(Self::Rounding(n / 2)),
            Self::Subtracting(n) => Some(Self::Subtracting(n - (1 << n.ilog2()))),
            Self::Rounding(n) => Some(Self::Rounding(1 << n.ilog2())),
        };
        next.into_iter().map(Move::to)
    }

    fn show(&self) -> String {
        let (Self::Subtracting(n) | Self::Rounding(n)) = self;
        n.to_string()
    }
}
