//! The layouts that a guess can have, and reading lines by them.

use std::collections::BTreeMap;

use crate::format::Int;

pub type Tokens<'a> = Vec<&'a str>;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Single,
    Counted,
    UntilEnd,
    /// Until a line of so many zeroes.
    UntilZeroes(usize),
}

/// `times * field + plus`. Fields count in the order of the input.
#[derive(Clone, Copy, PartialEq)]
pub struct Length {
    pub field: usize,
    pub times: Int,
    pub plus: Int,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Number,
    /// Of its own length, or of one that the input gives.
    Word(Option<Length>),
    List(Length),
    /// A whole line, whose first token says how long it is. No format has these, so they only keep a
    /// worse layout from being taken.
    Query,
}

/// Each item is a field.
#[derive(Clone, PartialEq)]
pub struct Line {
    /// Nothing for a line that comes once.
    pub count: Option<Length>,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct Layout {
    pub framing: Framing,
    pub lines: Vec<Line>,
}

/// The tokens of each field so far.
pub type Case<'a> = Vec<Tokens<'a>>;

/// Only as a program would print it, since `007` is a string.
pub fn number(token: &str) -> Option<Int> {
    const MOST_DIGITS: usize = 20;
    token
        .parse()
        .ok()
        .filter(|value: &Int| token.len() <= MOST_DIGITS && value.to_string() == token)
}

impl Length {
    pub fn of(field: usize) -> Self {
        Self { field, times: 1, plus: 0 }
    }

    pub fn is_plain(self) -> bool {
        self == Self::of(self.field)
    }

    /// In a column, the last value counts: that of the row being read.
    pub fn value(self, case: &Case) -> Option<usize> {
        (number(case.get(self.field)?.last()?)? * self.times + self.plus).try_into().ok()
    }
}

impl Line {
    /// Its count, and the lengths of its items.
    pub fn lengths(&self) -> impl Iterator<Item = Length> {
        self.count.into_iter().chain(self.items.iter().filter_map(|item| item.length()))
    }

    pub fn uses(&self, field: usize) -> bool {
        self.lengths().any(|length| length.field == field)
    }

    /// Adds its fields to the case, and gives the lines that are left.
    pub fn read<'a, 'l>(
        &self,
        mut lines: &'l [Tokens<'a>],
        case: &mut Case<'a>,
    ) -> Option<&'l [Tokens<'a>]> {
        let count = self.count.map_or(Some(1), |count| count.value(case))?;
        let first = case.len();
        case.resize(first + self.items.len(), Vec::new());
        // An empty list leaves a blank line or none, and blank lines are not kept.
        if matches!(self.items[..], [Item::List(length)] if length.value(case) == Some(0)) {
            return Some(lines);
        }
        let rows = lines.split_off(..count)?;
        if self.items == [Item::Query] {
            case[first].extend(rows.iter().map(|row| row[0]));
            return are_queries(rows).then_some(lines);
        }
        for row in rows {
            let mut rest = &row[..];
            for (field, &item) in (first..).zip(&self.items) {
                let own = rest.split_off(..item.tokens(case)?)?;
                own.iter().all(|token| item.fits(token, case)).then_some(())?;
                case[field].extend(own);
            }
            rest.is_empty().then_some(())?;
        }
        Some(lines)
    }
}

/// Whether each line begins with a digit or a word, and those that begin alike are equally long.
fn are_queries(rows: &[Tokens]) -> bool {
    let mut lengths = BTreeMap::new();
    rows.iter().all(|row| {
        number(row[0]).is_none_or(|kind| (0..10).contains(&kind))
            && *lengths.entry(row[0]).or_insert(row.len()) == row.len()
    })
}

impl Item {
    pub fn length(self) -> Option<Length> {
        match self {
            Self::List(length) | Self::Word(Some(length)) => Some(length),
            _ => None,
        }
    }

    pub fn tokens(self, case: &Case) -> Option<usize> {
        if let Self::List(length) = self { length.value(case) } else { Some(1) }
    }

    fn fits(self, token: &str, case: &Case) -> bool {
        let Self::Word(length) = self else { return number(token).is_some() };
        // A format has no fractions, and one taken for a word would be generated as any word.
        let is_fraction = token.contains('.') && token.parse::<f64>().is_ok();
        token.is_ascii()
            && !is_fraction
            && length.is_none_or(|it| it.value(case) == Some(token.len()))
    }
}

impl Framing {
    /// The lines that hold the cases, and how many those are if the input says.
    pub fn inside<'a, 'l>(
        self,
        lines: &'l [Tokens<'a>],
    ) -> Option<(&'l [Tokens<'a>], Option<usize>)> {
        match (self, lines) {
            (Self::Single, _) => Some((lines, Some(1))),
            (Self::UntilEnd, _) => Some((lines, None)),
            (Self::Counted, [first, rest @ ..]) if first.len() == 1 => {
                Some((rest, Some(first[0].parse().ok().filter(|&count| count > 0)?)))
            }
            (Self::UntilZeroes(count), [rest @ .., last]) if *last == vec!["0"; count] => {
                Some((rest, None))
            }
            _ => None,
        }
    }
}

impl Layout {
    /// Nothing unless it takes all the lines.
    pub fn read<'a>(&self, lines: &[Tokens<'a>]) -> Option<Vec<Case<'a>>> {
        let (mut lines, count) = self.framing.inside(lines)?;
        let mut cases = Vec::new();
        while !lines.is_empty() && count.is_none_or(|count| cases.len() < count) {
            let mut case = Case::new();
            lines = self.lines.iter().try_fold(lines, |lines, line| line.read(lines, &mut case))?;
            cases.push(case);
        }
        (lines.is_empty() && count.is_none_or(|count| cases.len() == count)).then_some(cases)
    }

    pub fn uses(&self, field: usize) -> bool {
        self.lines.iter().any(|line| line.uses(field))
    }

    pub fn has_queries(&self) -> bool {
        self.fields().any(|(_, item)| item == Item::Query)
    }

    /// The numbers that come once, and so can be lengths.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let is_number = |line: &Line, item| line.count.is_none() && item == Item::Number;
        let fields = self.fields().enumerate();
        fields.filter_map(move |(field, (line, item))| is_number(line, item).then_some(field))
    }

    /// Each field's item, with the line that holds it.
    pub fn fields(&self) -> impl Iterator<Item = (&Line, Item)> {
        self.lines.iter().flat_map(|line| line.items.iter().map(move |&item| (line, item)))
    }
}
