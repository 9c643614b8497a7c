//! A contest's input layout, as data. One reader, writer, enumerator, generator and shrinker
//! serve every problem.

mod describe;
mod edit;
mod random;
mod read;
mod shrink;
mod sweep;
pub mod tree;
mod write;

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub use random::{Fill, Rng, Shape};
pub use sweep::Sweep;
pub use write::{Room, push_int};

/// Wide enough for every contest's values, from -10^9 to 2^64 - 1.
pub type Int = i128;
pub type Span = RangeInclusive<Int>;

/// One test case. Lengths are not stored, so they cannot disagree with their lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// The fields that are single numbers, in input order.
    pub numbers: Vec<Int>,
    /// The lists in input order. A string holds indices into its alphabet, and a tree the ends
    /// of its edges.
    pub lists: SmallVec<[Vec<Int>; 1]>,
}

impl Case {
    pub fn new(numbers: impl Into<Vec<Int>>, lists: impl IntoIterator<Item = Vec<Int>>) -> Self {
        Self { numbers: numbers.into(), lists: lists.into_iter().collect() }
    }

    /// The first number, for the many formats that have just one.
    pub fn n(&self) -> Int {
        self.numbers[0]
    }

    pub fn pair(&self) -> (Int, Int) {
        (self.numbers[0], self.numbers[1])
    }

    /// The first list, for the many formats that have just one.
    pub fn list(&self) -> &[Int] {
        &self.lists[0]
    }

    /// How many numbers it takes to write the case down.
    pub fn size(&self) -> usize {
        self.numbers.len() + self.lists.iter().map(|list| list.len() + 1).sum::<usize>()
    }
}

#[derive(Clone, Debug)]
pub struct Format {
    pub framing: Framing,
    /// The most cases that an input may hold, where the contest says.
    pub max_cases: Option<usize>,
    pub fields: Vec<Field>,
}

/// How the cases of one input are told apart.
#[derive(Clone, Debug, PartialEq)]
pub enum Framing {
    Single,
    /// A first line with their count, under this name.
    Counted(String),
    UntilEnd,
    UntilSentinel(Vec<Int>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub low: Bound,
    pub high: Bound,
    /// Every value that the bounds can allow, whatever the other fields hold.
    pub widest: Span,
    pub ends_line: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// An index into [`Case::numbers`].
    Number(usize),
    Length {
        /// A bound on its total over the cases of an input.
        sum: Option<usize>,
        /// A string may come without its length.
        written: bool,
    },
    List(List),
}

#[derive(Clone, Debug)]
pub struct List {
    /// An index into [`Case::lists`].
    pub slot: usize,
    pub length: Bound,
    pub items: Items,
    pub contains: Option<Int>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Items {
    Any,
    Distinct,
    Increasing,
    Letters(String),
    Tree,
}

/// A constant, plus the value of an earlier field if one is named.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bound {
    pub field: Option<usize>,
    pub offset: Int,
}

/// Where the values of a case come from: a text, a random generator or an enumeration.
trait Source {
    type Error;
    fn number(&mut self, field: &Field, span: Span) -> Result<Int, Self::Error>;
    fn list(
        &mut self,
        field: &Field,
        list: &List,
        length: usize,
        span: Span,
    ) -> Result<Vec<Int>, Self::Error>;
}

impl Format {
    /// Fills the fields in order, so that each knows the bounds that earlier ones set.
    fn build<S: Source>(&self, source: &mut S) -> Result<Case, S::Error> {
        let mut case = Case::default();
        let mut earlier = SmallVec::<[Int; 8]>::new();
        for field in &self.fields {
            let at = |bound: Bound| bound.offset + bound.field.map_or(0, |index| earlier[index]);
            let span = at(field.low)..=at(field.high);
            let value = match &field.kind {
                Kind::List(list) => {
                    case.lists.push(source.list(field, list, at(list.length) as usize, span)?);
                    0
                }
                _ => source.number(field, span)?,
            };
            if let Kind::Number(_) = field.kind {
                case.numbers.push(value);
            }
            earlier.push(value);
        }
        Ok(case)
    }

    /// Whether the contest allows this case.
    pub fn allows(&self, case: &Case) -> bool {
        let at =
            |bound: Bound| bound.offset + bound.field.map_or(0, |index| self.number(case, index));
        !self.reads_as_sentinel(case)
            && self.fields.iter().enumerate().all(|(index, field)| {
                let span = at(field.low)..=at(field.high);
                let Kind::List(list) = &field.kind else {
                    return span.contains(&self.number(case, index));
                };
                let values = &case.lists[list.slot];
                list.length_in(case) as Int == at(list.length)
                    && values.iter().all(|value| span.contains(value))
                    && list.flaw(values).is_none()
            })
    }

    /// Statements often give bounds that take in their own last line, such as `0 0`.
    fn reads_as_sentinel(&self, case: &Case) -> bool {
        let Framing::UntilSentinel(sentinel) = &self.framing else { return false };
        let mut text = String::new();
        self.write_case(case, &mut text);
        text.split_whitespace().zip(sentinel).all(|(token, &value)| token.parse() == Ok(value))
    }

    /// The value of a number or a length.
    pub fn number(&self, case: &Case, field: usize) -> Int {
        match self.fields[field].kind {
            Kind::Number(slot) => case.numbers[slot],
            _ => self.lists_sized_by(field).next().map_or(0, |list| list.length_in(case) as Int),
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = &List> {
        self.fields.iter().filter_map(Field::list)
    }

    fn lists_sized_by(&self, field: usize) -> impl Iterator<Item = &List> {
        self.lists().filter(move |list| list.length.field == Some(field))
    }

    fn lengths(&self) -> impl Iterator<Item = (usize, &Field)> {
        self.fields
            .iter()
            .enumerate()
            .filter(|(_, field)| matches!(field.kind, Kind::Length { .. }))
    }

    /// The shortest and the longest that a list can be; zero where no length varies.
    pub fn length_span(&self) -> RangeInclusive<usize> {
        let shortest = self.lengths().map(|(_, field)| *field.widest.start()).min();
        let longest = self.lengths().map(|(_, field)| *field.widest.end()).max();
        shortest.unwrap_or(0) as usize..=longest.unwrap_or(0) as usize
    }

    /// The longest list of a case, among those whose length varies.
    pub fn length(&self, case: &Case) -> usize {
        self.lengths().map(|(index, _)| self.number(case, index) as usize).max().unwrap_or(0)
    }

    /// The fields whose values can be changed one at a time: not lengths, and not trees.
    pub fn value_fields(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| match &field.kind {
            Kind::Number(_) => true,
            Kind::Length { .. } => false,
            Kind::List(list) => list.items != Items::Tree,
        })
    }

    /// How far the values of a case lie from their fields' [`Field::base`].
    pub fn magnitude(&self, case: &Case) -> Int {
        let distances = self
            .value_fields()
            .flat_map(|field| field.values(case).iter().map(|value| (value - field.base()).abs()));
        distances.max().unwrap_or(0)
    }

    /// The greatest [`Self::magnitude`] that the bounds allow.
    pub fn max_magnitude(&self) -> Int {
        let distances = self.value_fields().flat_map(|field| {
            [field.widest.start(), field.widest.end()].map(|end| (end - field.base()).abs())
        });
        distances.max().unwrap_or(0)
    }
}

impl Field {
    pub fn list(&self) -> Option<&List> {
        match &self.kind {
            Kind::List(list) => Some(list),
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

    pub fn values<'a>(&self, case: &'a Case) -> &'a [Int] {
        match &self.kind {
            Kind::Number(slot) => &case.numbers[*slot..=*slot],
            Kind::Length { .. } => &[],
            Kind::List(list) => &case.lists[list.slot],
        }
    }

    pub fn values_mut<'a>(&self, case: &'a mut Case) -> &'a mut [Int] {
        match &self.kind {
            Kind::Number(slot) => &mut case.numbers[*slot..=*slot],
            Kind::Length { .. } => &mut [],
            Kind::List(list) => &mut case.lists[list.slot],
        }
    }
}

impl List {
    fn length_in(&self, case: &Case) -> usize {
        let stored = case.lists[self.slot].len();
        if self.items == Items::Tree { stored / 2 + 1 } else { stored }
    }

    /// The index of the first value that breaks a rule of the list as a whole, and the rule.
    fn flaw(&self, values: &[Int]) -> Option<(usize, String)> {
        let broken = match self.items {
            Items::Any | Items::Letters(_) => None,
            Items::Distinct => {
                let mut seen = FxHashSet::default();
                values
                    .iter()
                    .position(|value| !seen.insert(value))
                    .zip(Some("must not repeat a value"))
            }
            Items::Increasing => (1..values.len())
                .find(|&i| values[i - 1] >= values[i])
                .zip(Some("must be in increasing order")),
            Items::Tree => tree::first_cycle(values)
                .map(|edge| (2 * edge, "must have no cycle, but this edge closes one")),
        };
        if let Some((index, rule)) = broken {
            return Some((index, rule.to_owned()));
        }
        let missing = self.contains.filter(|needed| !values.contains(needed))?;
        Some((0, format!("must contain {}", self.spell(missing))))
    }

    /// One value as the input writes it.
    pub fn spell(&self, value: Int) -> String {
        match &self.items {
            Items::Letters(alphabet) => alphabet[value as usize..][..1].to_owned(),
            _ => value.to_string(),
        }
    }
}

/// Unlike `Ord::clamp` this accepts an empty span, which bounds that name other fields can give.
fn clamp(value: Int, span: &Span) -> Int {
    value.min(*span.end()).max(*span.start())
}
