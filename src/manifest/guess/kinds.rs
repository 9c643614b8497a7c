//! Sorting queries into their kinds, and telling them from rows that only begin with small numbers.

use std::collections::BTreeSet;

use super::layout::{Case, Item, Tokens, column, kept_lines, read_row};
use super::rows::shapes_of;
use super::token::number;
use crate::format::Int;

/// Where all lines have one shape, a first column with more values than these holds no tags.
const MOST_NUMBERS_ALIKE: usize = 3;
const MOST_WORDS_ALIKE: usize = 5;

/// One line, and the others.
type Split<'l, 'a> = Option<(&'l Tokens<'a>, &'l [Tokens<'a>])>;

pub struct Kind<'a> {
    pub tag: &'a str,
    pub items: Vec<Item>,
    /// One for each line: the fields before the queries, and then those after the tag.
    pub cases: Vec<Case<'a>>,
}

/// The lines that a field of [`Item::Query`] holds.
pub struct Queries<'a, 'c> {
    cases: &'c [Case<'a>],
    field: usize,
    /// Those of each case.
    pub lines: Vec<Vec<Tokens<'a>>>,
    pub tags: BTreeSet<&'a str>,
}

fn common_width<'l>(lines: impl Iterator<Item = &'l Tokens<'l>>) -> Option<usize> {
    let widths: BTreeSet<usize> = lines.map(Vec::len).collect();
    widths.first().copied().filter(|_| widths.len() == 1)
}

impl<'a, 'c> Queries<'a, 'c> {
    pub fn new(cases: &'c [Case<'a>], field: usize) -> Self {
        let lines: Vec<_> = cases.iter().map(|case| kept_lines(&case[field])).collect();
        let tags = lines.iter().flatten().map(|line| line[0]).collect();
        Self { cases, field, lines, tags }
    }

    /// Nothing unless the lines of each tag have one shape.
    pub fn kinds(&self) -> Option<Vec<Kind<'a>>> {
        let kind = |&tag: &&'a str| {
            let (items, cases) = self.shape(|line| line.strip_prefix(&[tag]))?;
            Some(Kind { tag, items, cases })
        };
        self.tags.iter().map(kind).collect()
    }

    /// Whether kinds describe these lines better than rows do.
    pub fn are_likely(&self) -> bool {
        let is_better = match self.shape(Some).as_ref().map(|(items, _)| &items[..]) {
            None => !self.may_hold_a_list(),
            // `1 x` and `2 l r` are more often two kinds than lists after their lengths.
            Some([Item::Number, Item::List(_)]) => self.tags == ["1", "2"].into(),
            Some([] | [_] | [.., Item::List(_)]) => false,
            Some([Item::Number, ..]) => self.is_first_number_a_tag(),
            Some(_) => self.tags.len() <= MOST_WORDS_ALIKE && self.are_borne_out(),
        };
        self.tags.len() > 1 && is_better && self.kinds().is_some()
    }

    /// Any few lines begin with something. Tags are words that recur, or count up with hardly a
    /// gap and are no lengths.
    pub fn are_borne_out(&self) -> bool {
        let lines = self.lines.iter().flatten().count();
        match self.last_number() {
            Some(last) => {
                let is_length = |line: &Tokens| number(line[0]) == Some(line.len() as Int - 1);
                let are_lengths = last > 2 && self.lines.iter().flatten().all(is_length);
                lines >= 3 && last <= self.tags.len() as Int + 1 && !are_lengths
            }
            None => lines > self.tags.len(),
        }
    }

    fn last_number(&self) -> Option<Int> {
        self.tags.iter().filter_map(|tag| number(tag)).max()
    }

    /// Tags recur out of order, and stay small where the numbers beside them do not.
    fn is_first_number_a_tag(&self) -> bool {
        let (count, last) = (self.tags.len(), self.last_number().unwrap_or(0));
        let all = || self.lines.iter().flatten();
        count <= MOST_NUMBERS_ALIKE
            && last + Int::from(self.tags.contains("0")) == count as Int
            && all().count() >= 2 * count
            && self.lines.iter().any(|lines| !lines.is_sorted_by_key(|line| line[0]))
            && all().any(|line| number(line[1]).is_none_or(|it| it > last + 1))
            && !self.may_be_edges()
            && !self.may_be_ranges()
    }

    /// That of the lines, if they all have the same.
    pub fn width(&self) -> Option<usize> {
        common_width(self.lines.iter().flatten())
    }

    /// Whether the first line of each case, or the last, is a list of a known length, beside lines
    /// that are alike or of a known count.
    fn may_hold_a_list(&self) -> bool {
        let is_known = |case: &Case, count: usize| {
            case[..self.field].iter().any(|tokens| *tokens == [&count.to_string()])
        };
        let holds_one = |split: for<'l> fn(&'l [Tokens<'a>]) -> Split<'l, 'a>| {
            let all = self.cases.iter().zip(&self.lines);
            let parts: Vec<_> =
                all.filter_map(|(case, lines)| Some((case, split(lines)?))).collect();
            let are_alike = common_width(parts.iter().flat_map(|(_, (_, rest))| *rest)).is_some();
            parts.iter().all(|(case, (line, rest))| {
                is_known(case, line.len()) && (are_alike || is_known(case, rest.len()))
            })
        };
        self.last_number().is_some()
            && (holds_one(<[_]>::split_first) || holds_one(<[_]>::split_last))
    }

    /// Ranges come after the size that they lie in.
    fn may_be_ranges(&self) -> bool {
        let is_range = |line: &Tokens| line.len() == 2 && number(line[0]) <= number(line[1]);
        self.field >= 2 && self.lines.iter().flatten().all(is_range)
    }

    /// Edges come right after two sizes, with no loop and none twice in one direction.
    fn may_be_edges(&self) -> bool {
        let is_graph = |(case, lines): (&Case, &Vec<Tokens>)| {
            let is_edge = |line: &&Tokens| line[0] != line[1] && number(line[1]).is_some();
            let edges: BTreeSet<_> = lines.iter().filter(is_edge).map(|line| &line[..2]).collect();
            case[..self.field].iter().all(|tokens| tokens.len() == 1) && edges.len() == lines.len()
        };
        self.field >= 2 && self.cases.iter().zip(&self.lines).all(is_graph)
    }

    /// The items that read what `part` takes of each line, and a case for each of those lines.
    fn shape<'s>(
        &'s self,
        part: impl Fn(&'s [&'a str]) -> Option<&'s [&'a str]>,
    ) -> Option<(Vec<Item>, Vec<Case<'a>>)> {
        let parts: Vec<_> = (self.cases.iter().zip(&self.lines))
            .flat_map(|(case, lines)| {
                lines.iter().filter_map(|it| Some((case, part(it)?))).collect::<Vec<_>>()
            })
            .collect();
        let mut shapes = Vec::new();
        for shape in parts.iter().flat_map(|(_, part)| shapes_of(part, &[], self.field)) {
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        let read = |items: Vec<Item>| {
            let own = |&(case, part): &(&Case<'a>, &[&'a str])| {
                let mut case = case[..self.field].to_vec();
                read_row(&items, part, self.field, &mut case).map(|()| case)
            };
            let cases: Vec<_> = parts.iter().map(own).collect::<Option<_>>()?;
            // So few words of digits are as long as some number before them by chance.
            let is_likely = |(field, item): (usize, &Item)| {
                let plain = if let Item::Word(_) = item { &Item::Word(None) } else { item };
                plain.is_likely(&column(&cases, field))
            };
            (self.field..).zip(&items).all(is_likely).then_some((items, cases))
        };
        let has_no_length = |(items, cases): &(Vec<Item>, Vec<Case>)| {
            !items.iter().filter_map(Item::length).any(|length| length.varies(cases))
        };
        shapes.into_iter().filter_map(read).min_by_key(has_no_length)
    }
}
