//! Telling a layout that the samples bear out from one that they fit by chance.
//!
//! Any few lines are "some numbers", and a short line is as long as some number before it, give or
//! take one. Such a line says nothing until it is seen again.

use super::kinds::Queries;
use super::layout::{Block, Case, Item, Layout, Length, Line};

/// A line is seldom this long by chance.
const TELLING_LENGTH: usize = 4;
/// So many coincidences are too many.
const TOO_MANY: usize = 3;

pub fn fits_by_chance(layout: &Layout, cases: &[Case]) -> bool {
    let evidence = Evidence { layout, cases };
    let lines = 0..layout.lines.len();
    lines.clone().any(|index| evidence.is_ambiguous(index))
        || lines.map(|index| evidence.coincidences(index)).sum::<usize>() >= TOO_MANY
        || layout.blocks().any(|(block, inner)| fits_by_chance(&inner, &block.each(cases)))
}

struct Evidence<'a> {
    layout: &'a Layout,
    cases: &'a [Case<'a>],
}

impl Evidence<'_> {
    fn first_field(&self, index: usize) -> usize {
        self.layout.lines[..index].iter().map(|line| line.items.len()).sum()
    }

    fn is_borne_out(&self, length: Length) -> bool {
        length.value(&self.cases[0]) >= Some(TELLING_LENGTH) || length.varies(self.cases)
    }

    /// The first plain use of a number as a length is what a contest would do, and so no coincidence.
    fn coincidences(&self, index: usize) -> usize {
        let (earlier, line) = (&self.layout.lines[..index], &self.layout.lines[index]);
        if line.lengths().is_empty() {
            let first = self.first_field(index);
            let gives_a_length = (first..first + line.items.len()).any(|it| self.layout.uses(it));
            return usize::from(index > 0 && !gives_a_length && self.cases.len() == 1);
        }
        let doubt = |length: Length| {
            let is_reused = earlier.iter().any(|line| line.uses(length.field));
            usize::from(is_reused) + usize::from(!length.is_plain())
        };
        line.lengths().into_iter().filter(|&length| !self.is_borne_out(length)).map(doubt).sum()
    }

    /// Whether these are rows that have another reading, which is as usual.
    fn is_ambiguous(&self, index: usize) -> bool {
        let Line { count: Some(count), items } = &self.layout.lines[index] else { return false };
        let first = self.first_field(index);
        // A run of like rows can be cut anywhere, and some formula gives that place.
        let is_odd_count = (count.plus > 0 || count.times > 1) && !count.varies(self.cases);
        if is_odd_count || self.has_a_stray_row(index) {
            return true;
        }
        match items[..] {
            [Item::Query] => !Queries::new(self.cases, first).are_borne_out(),
            [Item::Block(ref block)] => {
                !self.is_block_borne_out(block, *count) || self.has_twin(*count, index)
            }
            // Too few to be taken for the queries `1 x` and `2 l r`, which they more often are.
            [Item::Number, Item::List(length)] if length.field == first => {
                self.cases.iter().flat_map(|case| &case[first]).all(|&it| matches!(it, "1" | "2"))
            }
            // After `3 3`, three triples may be a grid or edges with weights,
            [Item::List(width)] => !self.is_borne_out(width) && self.has_twin(*count, index),
            // and three pairs may be items or edges.
            _ => items.iter().all(|item| *item == Item::Number) && self.has_twin(*count, index),
        }
    }

    /// Blocks show by their own lengths, or else by their number.
    fn is_block_borne_out(&self, block: &Block, count: Length) -> bool {
        let blocks = block.each(self.cases);
        let mut lengths = block.lines.iter().flat_map(Line::lengths);
        lengths.any(|it| it.field >= block.field && it.varies(&blocks)) || self.is_borne_out(count)
    }

    /// Whether a short list next to these rows may as well be one more of them.
    fn has_a_stray_row(&self, index: usize) -> bool {
        let (lines, case) = (&self.layout.lines, &self.cases[0]);
        let width: Option<usize> = lines[index].items.iter().map(|item| item.tokens(case)).sum();
        let is_stray = |line: &Line| match (line.count, &line.items[..]) {
            (None, &[Item::List(length)]) => {
                !self.is_borne_out(length) && length.value(case) == width
            }
            _ => false,
        };
        lines[index.saturating_sub(1)..].iter().take(3).any(is_stray)
    }

    /// Whether an earlier number, which no other line uses, is always equal to this line's count.
    fn has_twin(&self, count: Length, index: usize) -> bool {
        let lines = &self.layout.lines;
        let is_twin = |field: usize| {
            let is_equal = |case: &Case| Length::of(field).value(case) == count.value(case);
            let is_taken = (0..lines.len()).any(|other| other != index && lines[other].uses(field));
            field != count.field && !is_taken && self.cases.iter().all(is_equal)
        };
        self.layout.numbers().take_while(|&field| field < self.first_field(index)).any(is_twin)
    }
}
