//! The values that a part of a formula can have on any legal input. They show that it never divides
//! by zero, and how wide a solution's integers must be.

use crate::format::{Int, Span};

/// What 128 bits hold, with room for a sum or a difference.
const MOST: Int = Int::pow(10, 37);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: Int,
    pub high: Int,
    /// Letters are only compared.
    pub is_letter: bool,
}

/// The same for a list.
#[derive(Clone, Copy, Debug)]
pub struct ListRange {
    pub items: Range,
    pub length: Range,
}

impl Range {
    pub const TRUTH: Self = Self::new(0, 1);
    pub const LETTER: Self = Self { is_letter: true, ..Self::new(0, 127) };

    pub const fn new(low: Int, high: Int) -> Self {
        Self { low, high, is_letter: false }
    }

    pub fn of(span: &Span) -> Self {
        Self::new(*span.start(), *span.end())
    }

    pub fn around(values: impl IntoIterator<Item = Int>) -> Self {
        values.into_iter().fold(Self::new(Int::MAX, Int::MIN), Self::with)
    }

    pub fn with(self, value: Int) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value), ..self }
    }

    pub fn union(self, other: Self) -> Self {
        self.with(other.low).with(other.high)
    }

    pub fn magnitude(self) -> Int {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }

    /// All that bit operations can make of its values.
    pub fn filled(self) -> Self {
        Self::new(0, (self.high as u128 + 1).next_power_of_two() as Int - 1)
    }

    /// Nothing if it is too wide for a solution.
    pub fn if_it_fits(self) -> Option<Self> {
        Some(self).filter(|range| range.magnitude() <= MOST)
    }
}
