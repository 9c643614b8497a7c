//! What kind of random case is wanted.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::pattern::Pattern;
use super::{FieldId, Int};

/// What one column of a generated case holds at most: a grid of 2000 by 2000.
pub const MOST_IN_A_COLUMN: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The sizes wanted, as far as the bounds allow.
    pub length: RangeInclusive<usize>,
    /// Whether every size is to be that long. Otherwise one is, and the others may be shorter.
    pub is_full: bool,
    /// Where sizes trade against each other, the one for which the others make room.
    pub favourite: Option<FieldId>,
    /// The greatest [`Format::magnitude`](super::Format::magnitude) wanted.
    pub cap: Int,
    pub numbers: Fill,
    pub columns: Fill,
    /// How many such cases are to fit in one input.
    pub cases: usize,
    /// The most values wanted in a grid, or in any other column.
    pub most_values: usize,
    /// What the fields follow, in place of the fills.
    pub pattern: Option<Arc<Pattern>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    Uniform,
    /// Every bit length equally often.
    Magnitudes,
    /// At the upper bound or just under it.
    Top,
    /// The simplest value and the two after it.
    Tiny,
    /// Two or three random values or letters, which forces ties and repeats.
    Few,
    /// The simplest value, with another here and there.
    Sparse,
    Constant,
    /// Each value twice, which the second player can often mirror.
    Paired,
    Ascending,
    Descending,
    Among(Vec<Int>),
}

impl Shape {
    pub fn new(length: RangeInclusive<usize>, cap: Int, numbers: Fill, columns: Fill) -> Self {
        Self {
            length,
            is_full: false,
            favourite: None,
            cap,
            numbers,
            columns,
            cases: 1,
            most_values: MOST_IN_A_COLUMN,
            pattern: None,
        }
    }

    pub fn uniform(length: RangeInclusive<usize>, cap: Int) -> Self {
        Self::new(length, cap, Fill::Uniform, Fill::Uniform)
    }

    /// `length` stands for the greatest that a size can be, and the sums of sizes keep in proportion.
    pub fn following(pattern: &Pattern, length: usize, cap: Int) -> Self {
        let shape = Self::new(length..=length, cap, Fill::greatest(), Fill::Uniform).full();
        Self { pattern: Some(Arc::new(pattern.clone())), ..shape }
    }

    pub fn full(self) -> Self {
        Self { is_full: true, ..self }
    }

    /// Whether every number is to be as great as it can, the count of a graph's edges included.
    pub(super) fn is_heaviest(&self) -> bool {
        self.is_full && matches!(&self.numbers, Fill::Among(values) if values[..] == [Int::MAX])
    }
}

impl Fill {
    /// Whether each value is drawn evenly, whatever is then done with them.
    pub(super) fn is_uniform(&self) -> bool {
        use Fill::*;
        matches!(self, Uniform | Few | Constant | Paired | Ascending | Descending)
    }

    pub fn least() -> Self {
        Self::Among(vec![Int::MIN])
    }

    pub fn greatest() -> Self {
        Self::Among(vec![Int::MAX])
    }
}
