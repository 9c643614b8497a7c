//! The layouts that a guess can have, and reading lines by them.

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
        for row in lines.split_off(..count)? {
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

impl Item {
    fn tokens(self, case: &Case) -> Option<usize> {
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

    /// Each field's item, with the line that holds it.
    pub fn fields(&self) -> impl Iterator<Item = (&Line, Item)> {
        self.lines.iter().flat_map(|line| line.items.iter().map(move |&item| (line, item)))
    }
}
