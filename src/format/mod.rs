//! A contest's input layout, as data. One reader, writer, sweep, generator and shrinker serve every
//! problem.
//!
//! A case is numbers and tables. A list is a table of one column, and a grid is a column that
//! holds several values in each row. What ties the rows of a table together, such as "these are
//! the edges of a tree", is a [`Structure`]; what ties any values together is a condition. How they
//! are laid out in lines is a tree of [`Node`]s.

mod blend;
mod block;
mod case;
mod check;
pub mod condition;
mod describe;
mod edit;
mod expression;
mod layout;
pub mod long;
mod notation;
mod queries;
mod random;
mod read;
mod rescale;
mod rivalry;
mod room;
mod shape;
mod shrink;
pub mod structure;
mod sweep;
#[cfg(test)]
mod tests;
mod tokens;
mod values;
mod write;

use std::ops::{Range, RangeInclusive};

pub use case::Case;
pub use condition::Conditions;
pub use expression::{Expression, Operator, Scaled, Syntax, Variable};
pub use layout::Node;
pub use long::Long;
pub use notation::Notation;
pub use room::{Room, Sum};
pub use shape::{Fill, MOST_IN_A_COLUMN, Shape};
pub use shrink::Candidate;
pub use structure::Structure;
pub use sweep::Sweep;
pub use values::{Changes, word_value};
pub use write::push_int;

/// Wide enough for every contest's values, from -10^9 to 2^64 - 1.
pub type Int = i128;
pub type Span = RangeInclusive<Int>;
/// An index into [`Format::fields`].
pub type FieldId = usize;
/// The table whose rows are the blocks that something lies in; none for the case itself.
pub type Scope = Option<usize>;
/// A named, portable generator, so that a seed means the same everywhere.
pub type Rng = rand_pcg::Pcg64Mcg;

#[derive(Debug, Default)]
pub struct Format {
    pub framing: Framing,
    /// The most cases that an input may hold, where the contest says.
    pub max_cases: Option<usize>,
    pub fields: Vec<Field>,
    pub tables: Vec<Table>,
    /// One case, in the order in which it is written.
    pub layout: Vec<Node>,
    pub sums: Vec<Sum>,
    pub conditions: Conditions,
}

/// How the cases of one input are told apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Framing {
    #[default]
    Single,
    /// A first line with their count, under this name.
    Counted(String),
    UntilEnd,
    UntilSentinel(Vec<Int>),
}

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

#[derive(Debug)]
pub struct Table {
    /// Its index in [`Format::tables`].
    pub id: usize,
    pub scope: Scope,
    pub rows: Expression,
    pub columns: Range<FieldId>,
    /// The fields of the tables that lie within its rows. They come right after its columns.
    pub inner: Range<FieldId>,
    /// Whether each row is a line. Otherwise the table is a list, within a line.
    pub is_lines: bool,
    /// Set where the rules get the table as one list of rows, and not a list for each column.
    pub name: Option<String>,
    pub structures: Vec<Box<dyn Structure>>,
}

impl Format {
    /// `row` counts from 0, and matters only to an expression that names `i` or a column.
    #[inline]
    pub fn evaluate(&self, expression: &Expression, case: &Case, row: usize) -> Int {
        expression.evaluate(&|variable| match variable {
            Variable::Row => row as Int + 1,
            Variable::Field(field) => self.fields[field].at(case, row),
            Variable::Outer(field) => self.fields[field].first(case),
        })
    }

    /// The values that a field may take in a row, given the fields before it.
    #[inline]
    pub fn span(&self, field: &Field, case: &Case, row: usize) -> Span {
        self.evaluate(&field.low, case, row)..=self.evaluate(&field.high, case, row)
    }

    /// The values that a column may take in any row, given only the numbers of the case.
    pub fn extent(&self, field: &Field, case: &Case) -> Span {
        if field.has_fixed_bounds {
            return self.span(field, case, 0);
        }
        let range = |variable| match variable {
            Variable::Row => {
                1..=self.table_of(field).map_or(1, |table| self.rows(table, case)) as Int
            }
            Variable::Field(other) => match self.fields[other].slot {
                Slot::Number(slot) => case.numbers[slot]..=case.numbers[slot],
                Slot::Column { .. } => self.extent(&self.fields[other], case),
            },
            Variable::Outer(other) => point(self.fields[other].first(case)),
        };
        *field.low.range(&range).start()..=*field.high.range(&range).end()
    }

    /// Every value that an expression can have, in a row of `table` if one is given.
    pub fn widest(&self, expression: &Expression, table: Option<&Table>) -> Span {
        expression.range(&|variable| self.widest_of(variable, table))
    }

    pub fn widest_of(&self, variable: Variable, table: Option<&Table>) -> Span {
        match variable {
            Variable::Field(field) | Variable::Outer(field) => self.fields[field].widest.clone(),
            Variable::Row => {
                1..=table.map_or(1, |table| *self.widest(&table.rows, None).end()).max(1)
            }
        }
    }

    pub fn find(&self, name: &str) -> Option<FieldId> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// The string or the list whose length is this field, which the input does not give.
    pub fn measured_by(&self, length: &Field) -> &Field {
        &self.fields[self.find(&length.name).expect("a field of this format") + 1]
    }

    /// Whether this is the length of a long number.
    pub fn counts_digits(&self, id: FieldId) -> bool {
        self.fields.get(id + 1).is_some_and(|next| next.notation == Notation::Long)
    }

    /// Whether this is a list of numbers that ends only where its line does.
    pub fn runs_to_line_end(&self, list: &Field) -> bool {
        let is_its =
            |length: &Field| !length.is_written && self.measured_by(length).name == list.name;
        list.letters.is_none() && self.fields.iter().any(is_its)
    }

    #[inline]
    pub fn table_of(&self, field: &Field) -> Option<&Table> {
        match field.slot {
            Slot::Number(_) => None,
            Slot::Column { table, .. } => Some(&self.tables[table]),
        }
    }

    /// The table of a list or a string that lies within a line, and not in repeated ones.
    #[inline]
    pub fn list_of(&self, field: &Field) -> Option<&Table> {
        self.table_of(field).filter(|table| !table.is_lines)
    }

    #[inline]
    pub fn columns(&self, table: &Table) -> &[Field] {
        &self.fields[table.columns.clone()]
    }

    /// Whether an expression can differ from one row to the next.
    pub fn varies(&self, expression: &Expression) -> bool {
        expression.mentions(&|variable| match variable {
            Variable::Row => true,
            Variable::Field(field) => self.fields[field].is_column(),
            Variable::Outer(_) => false,
        })
    }

    /// Whether a row is of a kind that holds this field.
    #[inline]
    pub fn is_present(&self, field: &Field, case: &Case, row: usize) -> bool {
        field.member.is_none_or(|member| {
            self.fields[member.tag].values(case).get(row).is_some_and(|&kind| member.is_in(kind))
        })
    }

    /// Whether it is all integers and letters, in rows of one kind with no rows inside them.
    pub fn is_plain(&self) -> bool {
        self.fields.iter().all(|field| field.notation == Notation::Plain && field.scope.is_none())
    }

    pub fn sizes(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| field.role == Role::Size)
    }

    /// The least and the greatest that a size can be; zero where there is none.
    pub fn length_span(&self) -> RangeInclusive<usize> {
        let shortest = self.sizes().map(|field| *field.widest.start()).min();
        let longest = self.sizes().map(|field| *field.widest.end()).max();
        count(shortest.unwrap_or(0))..=count(longest.unwrap_or(0))
    }

    /// The greatest size of a case.
    pub fn length(&self, case: &Case) -> usize {
        count(self.sizes().flat_map(|field| field.values(case)).copied().max().unwrap_or(0))
    }

    /// The fields that can be changed without changing the layout of a case.
    pub fn free_fields(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| !field.is_count())
    }

    pub fn value_fields(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| field.role == Role::Value)
    }

    /// How far the values of a case lie from their fields' [`Field::base`].
    pub fn magnitude(&self, case: &Case) -> Int {
        self.value_fields().map(|field| field.magnitude(field.values(case))).max().unwrap_or(0)
    }

    /// The greatest [`Self::magnitude`] that the bounds allow.
    pub fn max_magnitude(&self) -> Int {
        let greatest =
            |field: &Field| field.magnitude(&[*field.widest.start(), *field.widest.end()]);
        self.value_fields().map(greatest).max().unwrap_or(0)
    }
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
    fn names_row(&self) -> bool {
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

    fn magnitude(&self, values: &[Int]) -> Int {
        let base = self.base();
        values.iter().map(|value| (value - base).abs()).max().unwrap_or(0)
    }

    /// A number, or a column's value in a row.
    #[inline]
    fn at(&self, case: &Case, row: usize) -> Int {
        match self.slot {
            Slot::Number(slot) => case.numbers[slot],
            Slot::Column { column, .. } => case.columns[column][row],
        }
    }

    /// A number, or the value of a column of the block that `case` is.
    fn first(&self, case: &Case) -> Int {
        self.values(case).first().copied().unwrap_or(0)
    }

    /// The part of a span that a case of this magnitude may use.
    fn within(&self, cap: Int, span: &Span) -> Span {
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
    fn put(&self, case: &mut Case, value: Int) {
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

/// Unlike `Ord::clamp` this accepts an empty span, which bounds that name other fields can give.
#[inline]
fn clamp(value: Int, span: &Span) -> Int {
    value.min(*span.end()).max(*span.start())
}

#[inline]
fn point(value: Int) -> Span {
    value..=value
}

/// How many values a span holds.
#[inline]
fn size_of(span: &Span) -> Int {
    span.end().saturating_sub(*span.start()).saturating_add(1).max(0)
}

#[inline]
fn count(value: Int) -> usize {
    value.clamp(0, Int::from(u32::MAX)) as usize
}

/// The last value of `span` that `holds` is true for, given that it is true up to some point and
/// false after it. If it is true for none, the first.
fn last_where(span: &Span, holds: impl Fn(Int) -> bool) -> Int {
    let mut low = *span.start();
    let mut high = *span.end();
    if holds(high) {
        return high;
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
