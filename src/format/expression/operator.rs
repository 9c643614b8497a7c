//! What each operator gives: for two values, and for two spans of values.

use crate::format::{Int, Span};

/// Those from `Remainder` on are for conditions, in which truth is 1 and falsehood 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Remainder,
    Xor,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

impl Operator {
    /// Results past the range of an [`Int`] stay at its ends, which no bound allows. Division by
    /// zero gives 0, and leaves all as the remainder.
    pub fn apply(self, a: Int, b: Int) -> Int {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide if b < 0 => Self::Divide.apply(a.saturating_neg(), b.saturating_neg()),
            Self::Divide => a.checked_div_euclid(b).unwrap_or(0),
            // Only the parity of a great exponent still matters.
            Self::Power => a.saturating_pow(b.clamp(0, 200 + (b & 1)) as u32),
            Self::Min | Self::And => a.min(b),
            Self::Max | Self::Or => a.max(b),
            Self::Remainder => a.saturating_sub(b.saturating_mul(Self::Divide.apply(a, b))),
            Self::Xor => a ^ b,
            Self::Gcd => gcd(a.saturating_abs(), b.saturating_abs()),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
        }
    }

    /// A span that holds every result. It is exact where each operand has one value.
    pub fn range(self, a: Span, b: Span) -> Span {
        let ((a_low, a_high), (b_low, b_high)) = (a.into_inner(), b.into_inner());
        if a_low == a_high && b_low == b_high {
            let result = self.apply(a_low, b_low);
            return result..=result;
        }
        let a_size = a_low.saturating_neg().max(a_high);
        let size = a_size.max(b_low.saturating_neg()).max(b_high);
        let is_apart = a_high < b_low || b_high < a_low;
        match self {
            Self::Add | Self::Min | Self::Max | Self::And | Self::Or => {
                self.apply(a_low, b_low)..=self.apply(a_high, b_high)
            }
            Self::Subtract => self.apply(a_low, b_high)..=self.apply(a_high, b_low),
            Self::Less | Self::AtMost => self.apply(a_high, b_low)..=self.apply(a_low, b_high),
            Self::Equal => 0..=Int::from(!is_apart),
            Self::Unequal => Int::from(is_apart)..=1,
            Self::Power if b_low == b_high && b_low % 2 == 0 => {
                self.apply(a_low.max(a_high.saturating_neg()).max(0), b_low)
                    ..=self.apply(a_size, b_low)
            }
            Self::Power if a_low < 0 && b_low < b_high => {
                let greatest = self.apply(a_size, b_high).max(1);
                -greatest..=greatest
            }
            Self::Divide if b_low <= 0 && b_high >= 0 => -a_size..=a_size,
            Self::Remainder if b_low <= 0 => -size..=size,
            Self::Remainder => {
                match Self::Divide.range(a_low..=a_high, b_low..=b_high).into_inner() {
                    (quotient, greatest) if quotient == greatest => {
                        let whole = Self::Multiply.range(quotient..=quotient, b_low..=b_high);
                        Self::Subtract.range(a_low..=a_high, whole)
                    }
                    _ => 0..=b_high - 1,
                }
            }
            Self::Xor => {
                let ones = Int::MAX >> size.leading_zeros().saturating_sub(1).min(126);
                (if a_low.min(b_low) < 0 { !ones } else { 0 })..=ones
            }
            Self::Gcd => Int::from(a_low > 0 || b_low > 0)..=size,
            // Each rises or falls steadily in each operand, so the extremes are at corners.
            Self::Multiply | Self::Divide | Self::Power => {
                let corners = [(a_low, b_low), (a_low, b_high), (a_high, b_low), (a_high, b_high)];
                let [a, b, c, d] = corners.map(|(a, b)| self.apply(a, b));
                a.min(b).min(c).min(d)..=a.max(b).max(c).max(d)
            }
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }

    /// Whether it gives a truth.
    pub fn is_test(self) -> bool {
        self.is_comparison() || matches!(self, Self::And | Self::Or)
    }
}

fn gcd(a: Int, b: Int) -> Int {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[test]
fn the_range_of_every_operator_holds_every_result() {
    use Operator::*;
    let spans = || (-5..=5).flat_map(|low| (low..=5).map(move |high| low..=high));
    let arithmetic = [Add, Subtract, Multiply, Divide, Power, Min, Max, Remainder, Xor, Gcd];
    for operator in arithmetic.into_iter().chain([Less, AtMost, Equal, Unequal, And, Or]) {
        for (a, b) in spans().flat_map(|a| spans().map(move |b| (a.clone(), b))) {
            let range = operator.range(a.clone(), b.clone());
            let mut results = a.clone().flat_map(|a| b.clone().map(move |b| operator.apply(a, b)));
            assert!(results.all(|it| range.contains(&it)), "{operator:?} of {a:?} and {b:?}");
        }
    }
    assert_eq!([Remainder.apply(-7, 3), Remainder.apply(7, -3), Remainder.apply(7, 0)], [2, -2, 7]);
}
