//! A named number or column, and where a case keeps it.

use super::{Case, Expression, FieldId, Int, Notation, Scope, Span, Variable, clamp};

/// A named number, or a named column of a table.
#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub slot: Slot,
    pub role: Role,
    pub low: Expression,
    pub high: Expression,
    /// Every value that the bounds can allow, whatever the other fields hold.
    pub widest: Span,
    /// Whether the bounds are the same in every row.
    pub has_fixed_bounds: bool,
    /// For a column of lists or words: how many values each row holds.
    pub width: Option<Expression>,
    /// The alphabet, if the values are letters. They are stored as indices into it.
    pub letters: Option<String>,
    pub notation: Notation,
    /// The bounds as they were written, where `low` and `high` do not show them.
    pub stated_bounds: Option<[String; 2]>,
    /// For the tag of lines of several kinds: the fields that follow it in each kind.
    pub kinds: Vec<Vec<FieldId>>,
    /// For one of those fields. In a row of another kind it holds its simplest value, or no list.
    pub member: Option<Member>,
    pub scope: Scope,
    /// A string or a list may come without its length, which is then the field before it.
    pub is_written: bool,
    /// What it stands for in the game.
    pub description: Option<String>,
}

/// The kinds of line that hold a field.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub tag: FieldId,
    /// A bit for each.
    pub kinds: u64,
}

/// Where a [`Case`] keeps a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Number(usize),
    Column { table: usize, column: usize },
}

/// What a field's value means for the size of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A quantity, such as a heap. Small cases keep it small.
    Value,
    /// A letter, a vertex or a place in a list. Small cases may use all of its range.
    Label,
    /// It decides how many rows, columns or vertices there are.
    Size,
    /// A number of rows that a structure picks to suit the sizes, such as a graph's edges.
    RowCount,
}

impl Member {
    #[inline]
    pub fn is_in(self, kind: Int) -> bool {
        (0..u64::BITS.into()).contains(&kind) && self.kinds >> kind & 1 == 1
    }
}

impl Field {
    #[inline]
    pub fn is_column(&self) -> bool {
        matches!(self.slot, Slot::Column { .. })
    }

    /// The index of its table.
    pub fn table_id(&self) -> Option<usize> {
        if let Slot::Column { table, .. } = self.slot { Some(table) } else { None }
    }

    /// Whether it counts other things, so that the layout of a case depends on it.
    #[inline]
    pub fn is_count(&self) -> bool {
        matches!(self.role, Role::Size | Role::RowCount)
    }

    /// Whether a bound names `i`.
    pub(super) fn names_row(&self) -> bool {
        [&self.low, &self.high].iter().any(|bound| bound.mentions(&|name| name == Variable::Row))
    }

    #[inline]
    pub fn constant_bounds(&self) -> Option<(Int, Int)> {
        match (&self.low, &self.high) {
            (&Expression::Constant(low), &Expression::Constant(high)) => Some((low, high)),
            _ => None,
        }
    }

    /// The allowed value nearest to zero, which shrinking aims for.
    pub fn simplest(&self) -> Int {
        clamp(0, &self.widest)
    }

    /// What "small" is measured from: zero, unless the bounds keep far away from it.
    pub fn base(&self) -> Int {
        Some(self.simplest()).filter(|value| value.abs() > 2).unwrap_or(0)
    }

    pub(super) fn magnitude(&self, values: &[Int]) -> Int {
        let base = self.base();
        values.iter().map(|value| (value - base).abs()).max().unwrap_or(0)
    }

    /// A number, or a column's value in a row.
    #[inline]
    pub(super) fn at(&self, case: &Case, row: usize) -> Int {
        match self.slot {
            Slot::Number(slot) => case.numbers[slot],
            Slot::Column { column, .. } => case.columns[column][row],
        }
    }

    /// A number, or the value of a column of the block that `case` is.
    pub(super) fn first(&self, case: &Case) -> Int {
        self.values(case).first().copied().unwrap_or(0)
    }

    /// The part of a span that a case of this magnitude may use.
    pub(super) fn within(&self, cap: Int, span: &Span) -> Span {
        if self.role != Role::Value {
            return span.clone();
        }
        // Where an earlier field lifts the lower bound past the cap, there is still a choice above it.
        let base = if *span.start() >= self.base() + cap { *span.start() } else { self.base() };
        let lifted = if base == self.base() { cap } else { cap.min(2) };
        clamp(base - lifted, span)..=clamp(base + lifted, span)
    }

    #[inline]
    pub fn values<'a>(&self, case: &'a Case) -> &'a [Int] {
        match self.slot {
            Slot::Number(slot) => &case.numbers[slot..=slot],
            Slot::Column { column, .. } => &case.columns[column],
        }
    }

    #[inline]
    pub fn values_mut<'a>(&self, case: &'a mut Case) -> &'a mut [Int] {
        match self.slot {
            Slot::Number(slot) => &mut case.numbers[slot..=slot],
            Slot::Column { column, .. } => &mut case.columns[column],
        }
    }

    /// Replaces all the values of a column, or the one value of a number.
    #[inline]
    pub fn set(&self, case: &mut Case, values: Vec<Int>) {
        match self.slot {
            Slot::Number(slot) => case.numbers[slot] = values[0],
            Slot::Column { column, .. } => case.columns[column] = values,
        }
    }

    /// Gives a number its value, or a column its next one.
    #[inline]
    pub(super) fn put(&self, case: &mut Case, value: Int) {
        match self.slot {
            Slot::Number(slot) => case.numbers[slot] = value,
            Slot::Column { column, .. } => case.columns[column].push(value),
        }
    }

    /// One value as the input writes it.
    pub fn spell(&self, value: Int) -> String {
        match &self.letters {
            Some(alphabet) => alphabet[value as usize..][..1].to_owned(),
            None => self.notation.spell(value),
        }
    }
}
