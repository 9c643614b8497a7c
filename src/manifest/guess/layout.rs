//! The layouts that a guess can have, and reading lines by them.

use std::collections::BTreeSet;

use super::token::{are_numbers, is_numeric, number};
use crate::format::Int;

const MOST_KINDS: usize = 8;
/// Follows each line in a field that keeps whole lines. No token is white space.
const LINE_END: &str = "\n";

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

#[derive(Clone, PartialEq)]
pub enum Item {
    /// It may be a decimal, or long.
    Number,
    /// Of its own length, or of one that the input gives.
    Word(Option<Length>),
    List(Length),
    /// A whole line, whose first token says what follows. The field keeps the lines.
    Query,
    /// Several whole lines, which the field keeps.
    Block(Block),
}

#[derive(Clone, PartialEq)]
pub struct Block {
    /// Its own field. Those of its lines count on from here, as if it came once and nothing followed.
    pub field: usize,
    pub lines: Vec<Line>,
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

/// The tokens of a field in all the cases.
pub fn column<'a>(cases: &[Case<'a>], field: usize) -> Tokens<'a> {
    cases.iter().flat_map(|case| &case[field]).copied().collect()
}

/// The lines in a field of queries or blocks.
pub fn kept_lines<'a>(tokens: &[&'a str]) -> Vec<Tokens<'a>> {
    tokens.split(|&it| it == LINE_END).filter(|line| !line.is_empty()).map(<[_]>::to_vec).collect()
}

fn keep<'a>(lines: &[Tokens<'a>]) -> Tokens<'a> {
    lines.iter().flat_map(|line| line.iter().copied().chain([LINE_END])).collect()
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

    pub fn varies(self, cases: &[Case]) -> bool {
        cases.iter().any(|case| self.value(case) != self.value(&cases[0]))
    }
}

impl Line {
    /// Its count, and the lengths of its items. Of a block's, only those that come from outside.
    pub fn lengths(&self) -> Vec<Length> {
        let own = self.count.into_iter().chain(self.items.iter().filter_map(Item::length));
        let [Item::Block(block)] = &self.items[..] else { return own.collect() };
        let inner = block.lines.iter().flat_map(Self::lengths);
        own.chain(inner.filter(|length| length.field < block.field)).collect()
    }

    pub fn uses(&self, field: usize) -> bool {
        self.lengths().iter().any(|length| length.field == field)
    }

    /// Adds its fields to the case, and gives the lines that are left.
    pub fn read<'a, 'l>(
        &self,
        mut lines: &'l [Tokens<'a>],
        case: &mut Case<'a>,
    ) -> Option<&'l [Tokens<'a>]> {
        let count = self.count.map_or(Some(1), |count| count.value(case))?;
        let first = case.len();
        let all = lines;
        match &self.items[..] {
            [Item::Query] => {
                let rows = lines.split_off(..count).filter(|rows| have_tags(rows))?;
                case.push(keep(rows));
            }
            [Item::Block(block)] => {
                (count <= lines.len()).then_some(())?;
                for _ in 0..count {
                    lines = read_lines(&block.lines, lines, case)?;
                    case.truncate(first);
                }
                case.push(keep(&all[..all.len() - lines.len()]));
            }
            // An empty list leaves a blank line or none, and blank lines are not kept.
            [Item::List(length)] if length.value(case) == Some(0) => case.push(Vec::new()),
            items => {
                case.resize(first + items.len(), Vec::new());
                let rows = lines.split_off(..count)?;
                rows.iter().try_for_each(|row| read_row(items, row, first, case))?;
            }
        }
        Some(lines)
    }
}

fn read_lines<'a, 'l>(
    layout: &[Line],
    lines: &'l [Tokens<'a>],
    case: &mut Case<'a>,
) -> Option<&'l [Tokens<'a>]> {
    layout.iter().try_fold(lines, |lines, line| line.read(lines, case))
}

/// Adds the row's tokens to the fields from `first` on.
pub fn read_row<'a>(
    items: &[Item],
    mut row: &[&'a str],
    first: usize,
    case: &mut Case<'a>,
) -> Option<()> {
    case.resize(first + items.len(), Vec::new());
    for (field, item) in (first..).zip(items) {
        let own = row.split_off(..item.tokens(case)?)?;
        own.iter().all(|token| item.fits(token, case)).then_some(())?;
        case[field].extend(own);
    }
    row.is_empty().then_some(())
}

/// Whether the lines begin with a few digits, or with a few words.
fn have_tags(rows: &[Tokens]) -> bool {
    let tags: BTreeSet<&str> = rows.iter().map(|row| row[0]).collect();
    let is_digit = |tag: &&str| number(tag).is_some_and(|it| (0..10).contains(&it));
    let is_word = |tag: &&str| !is_numeric(tag);
    tags.len() <= MOST_KINDS && (tags.iter().all(is_digit) || tags.iter().all(is_word))
}

/// Whether words and numbers come by turns, as two fields would.
fn take_turns(tokens: &[&str]) -> bool {
    tokens.len() >= 4 && tokens.windows(2).all(|it| is_numeric(it[0]) != is_numeric(it[1]))
}

impl Block {
    /// A case for each block: the fields before it, and then its own.
    pub fn each<'a>(&self, cases: &[Case<'a>]) -> Vec<Case<'a>> {
        let mut blocks = Vec::new();
        for case in cases {
            let lines = kept_lines(&case[self.field]);
            let mut rest = &lines[..];
            while !rest.is_empty() {
                let mut own = case[..self.field].to_vec();
                rest = read_lines(&self.lines, rest, &mut own).expect("they were read before");
                blocks.push(own);
            }
        }
        blocks
    }
}

impl Item {
    pub fn length(&self) -> Option<Length> {
        match *self {
            Self::List(length) | Self::Word(Some(length)) => Some(length),
            _ => None,
        }
    }

    pub fn tokens(&self, case: &Case) -> Option<usize> {
        if let Self::List(length) = self { length.value(case) } else { Some(1) }
    }

    fn fits(&self, token: &str, case: &Case) -> bool {
        let Self::Word(length) = self else { return is_numeric(token) };
        // A fraction that is taken for a word would be generated as any word.
        let is_fraction = token.contains('.') && token.parse::<f64>().is_ok();
        token.is_ascii()
            && !is_fraction
            && length.is_none_or(|it| it.value(case) == Some(token.len()))
    }

    /// A field must have been seen, and a word of digits must look like no number.
    pub fn is_likely(&self, tokens: &[&str]) -> bool {
        let is_no_number = tokens.iter().any(|token| number(token).is_none());
        match self {
            Self::Word(None) => is_no_number && !take_turns(tokens),
            Self::Word(Some(_)) => is_no_number || tokens.iter().any(|token| token.len() >= 3),
            _ => !tokens.is_empty() && are_numbers(tokens),
        }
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
            lines = read_lines(&self.lines, lines, &mut case)?;
            cases.push(case);
        }
        (lines.is_empty() && count.is_none_or(|count| cases.len() == count)).then_some(cases)
    }

    pub fn uses(&self, field: usize) -> bool {
        self.lines.iter().any(|line| line.uses(field))
    }

    /// For each line of blocks, the layout as if one block came in its place and ended the case.
    pub fn blocks(&self) -> impl Iterator<Item = (&Block, Self)> {
        self.lines.iter().enumerate().filter_map(|(index, line)| {
            let [Item::Block(block)] = &line.items[..] else { return None };
            Some((block, Self { lines: [&self.lines[..index], &block.lines].concat(), ..*self }))
        })
    }

    /// The numbers that come once, and so can be lengths.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let is_number = |line: &Line, item: &Item| line.count.is_none() && *item == Item::Number;
        let fields = self.fields().enumerate();
        fields.filter_map(move |(field, (line, item))| is_number(line, item).then_some(field))
    }

    /// Each field's item, with the line that holds it.
    pub fn fields(&self) -> impl Iterator<Item = (&Line, &Item)> {
        self.lines.iter().flat_map(|line| line.items.iter().map(move |item| (line, item)))
    }
}
