//! What is known of a position's value: a least and a greatest, each with the claims behind it.

use std::cmp::Ordering;

use crate::game::{Play, Score};
use crate::manifest::Statement;
use crate::reference::{Answer, Outcome, Output};
use crate::solver::Value;

/// Values are doubled, so that "above 0" can be 1 even where scores have fractions.
type Doubled = i128;
const INFINITY: Doubled = Doubled::MAX / 4;

#[derive(Clone)]
pub struct Bound {
    value: Doubled,
    /// Indices of the solution's answers that it rests on.
    pub claims: Vec<usize>,
}

#[derive(Clone)]
pub struct Bounds {
    pub low: Bound,
    pub high: Bound,
}

/// What a problem's answers say about the first player's value.
#[derive(Clone, Copy)]
pub struct Scale {
    /// Whether every value counts as -1, 0 or 1.
    is_about_winning: bool,
    /// Whether the second of two words also stands for a value of 0.
    is_zero_a_loss: bool,
}

impl Scale {
    pub fn of(statement: &Statement) -> Self {
        let convention = statement.convention;
        let words = if let Output::Words(words) = &statement.output { words.len() } else { 0 };
        let is_scoring = convention.play == Play::Scoring;
        Self {
            is_about_winning: words > 0 && !is_scoring,
            is_zero_a_loss: words == 2 && (is_scoring || convention.endless.is_some()),
        }
    }

    fn greatest(self) -> Doubled {
        if self.is_about_winning { 2 } else { INFINITY }
    }

    pub fn unknown(self) -> Bounds {
        Bounds::new(-self.greatest(), self.greatest())
    }

    /// Where a search for the greatest of some values starts.
    pub fn least(self) -> Bounds {
        Bounds::new(-self.greatest(), -self.greatest())
    }

    pub fn is_greatest(self, bounds: &Bounds) -> bool {
        bounds.low.value >= self.greatest()
    }

    /// What the solution's answer with this index claims.
    pub fn claimed(self, answer: &Answer, index: usize) -> Bounds {
        let above_zero = if self.is_about_winning { 2 } else { 1 };
        let (low, high) = match *answer {
            Answer::Number(value) => (2 * Doubled::from(value), 2 * Doubled::from(value)),
            Answer::Word(Outcome::FirstWins) => (above_zero, self.greatest()),
            Answer::Word(Outcome::SecondWins) if self.is_zero_a_loss => (-self.greatest(), 0),
            Answer::Word(Outcome::SecondWins) => (-self.greatest(), -above_zero),
            Answer::Word(Outcome::Draw) => (0, 0),
            _ => return self.unknown(),
        };
        let bound = |value| Bound { value, claims: vec![index] };
        Bounds { low: bound(low), high: bound(high) }
    }

    pub fn exactly(self, value: &Value) -> Bounds {
        let number =
            if self.is_about_winning { Some(value.sign() as Score) } else { value.number() };
        number.map_or(self.unknown(), |number| Bounds::new(0, 0).plus(number))
    }
}

impl Bounds {
    fn new(low: Doubled, high: Doubled) -> Self {
        let bound = |value| Bound { value, claims: Vec::new() };
        Self { low: bound(low), high: bound(high) }
    }

    pub fn negated(self) -> Self {
        let negated = |bound: Bound| Bound { value: -bound.value, ..bound };
        Self { low: negated(self.high), high: negated(self.low) }
    }

    pub fn negated_if(self, condition: bool) -> Self {
        if condition { self.negated() } else { self }
    }

    pub fn plus(mut self, gain: Score) -> Self {
        for bound in [&mut self.low, &mut self.high] {
            if bound.value.abs() < INFINITY {
                bound.value += 2 * Doubled::from(gain);
            }
        }
        self
    }

    /// Makes these the bounds of the greater of two values. One move is enough for a least value,
    /// but a greatest rests on them all.
    pub fn raise_to(&mut self, other: Self) {
        if other.low.value > self.low.value {
            self.low = other.low;
        }
        self.high.value = self.high.value.max(other.high.value);
        self.high.claims.extend(other.high.claims);
    }

    /// Whether all of these values lie above or below all of `other`, with the bound that does.
    pub fn beyond(&self, other: &Self) -> Option<(Ordering, &Bound)> {
        if self.low.value > other.high.value {
            return Some((Ordering::Greater, &self.low));
        }
        (self.high.value < other.low.value).then_some((Ordering::Less, &self.high))
    }
}

impl Bound {
    /// As in "at least 3". `side` says whether the value is above or below it.
    pub fn describe(&self, side: Ordering) -> String {
        let (word, nearest) = match (side.is_gt(), self.value % 2 == 0) {
            (true, true) => ("at least", self.value),
            (true, false) => ("more than", self.value - 1),
            (false, true) => ("at most", self.value),
            (false, false) => ("less than", self.value + 1),
        };
        format!("{word} {}", nearest / 2)
    }

    pub fn sign(&self) -> Ordering {
        self.value.cmp(&0)
    }
}
