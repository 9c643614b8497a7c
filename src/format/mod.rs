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
mod changes;
mod check;
pub mod condition;
mod describe;
mod edit;
mod expression;
mod field;
mod fill;
mod follow;
mod layout;
pub mod long;
mod mend;
mod notation;
pub mod pattern;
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
pub mod tests;
mod tokens;
mod values;
mod write;

use std::ops::{Range, RangeInclusive};

pub use case::Case;
pub use changes::Changes;
pub use condition::Conditions;
pub use expression::{Expression, Operator, Scaled, Syntax, Variable};
pub use field::{Field, Member, Role, Slot};
pub use layout::Node;
pub use long::Long;
pub use notation::Notation;
pub use room::{Room, Sum};
pub use shape::{Fill, MOST_IN_A_COLUMN, Shape};
pub use shrink::Candidate;
pub use structure::Structure;
pub use sweep::Sweep;
pub use values::word_value;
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
