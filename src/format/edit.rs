//! Small changes to a case, from which near misses and shrinking are made.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{
    Case, Expression, Field, FieldId, Format, Int, Rng, Role, Table, Variable, clamp, count,
    last_where,
};

/// How many small changes are tried for one that keeps to the bounds.
const NUDGES: usize = 8;

/// Some of the things that a size counts, by their places from 0: items, rows, columns or vertices.
pub struct Cut {
    pub size: FieldId,
    /// Which row is cut, where the size is a column.
    pub row: usize,
    pub places: Range<usize>,
}

impl Cut {
    /// For a size that is a number.
    pub fn new(size: FieldId, places: Range<usize>) -> Self {
        Self { size, row: 0, places }
    }
}

impl Format {
    /// Sets the last field that `length` names so that it comes to `wanted`, or as near as it can.
    pub(super) fn resize(&self, length: &Expression, wanted: Int, case: &mut Case) {
        let Some(id) = length.last_field() else { return };
        let size = &self.fields[id];
        if !size.is_column() && self.evaluate(length, case, 0) != wanted {
            let fitting =
                last_where(&size.widest, |value| self.length_at(length, id, value, case) <= wanted);
            size.put(case, fitting);
        }
    }

    /// A length that names only numbers, with one of them changed.
    fn length_at(&self, length: &Expression, changed: FieldId, value: Int, case: &Case) -> Int {
        length.evaluate(&|variable| match variable {
            Variable::Field(field) if field == changed => value,
            Variable::Field(field) => self.fields[field].values(case).first().copied().unwrap_or(0),
            Variable::Row => 1,
        })
    }

    /// Sets the sizes to suit the columns, after those have been lengthened or shortened.
    pub fn fit_sizes(&self, case: &mut Case) {
        for table in &self.tables {
            if let Some(column) = self.columns(table).iter().find(|field| field.width.is_none()) {
                self.resize(&table.rows, column.values(case).len() as Int, case);
            }
        }
    }

    /// The numbers that count something.
    pub(super) fn counts(&self) -> impl Iterator<Item = FieldId> {
        (0..self.fields.len())
            .filter(|&id| self.fields[id].is_count() && !self.fields[id].is_column())
    }

    /// The case without the things cut. It may break a bound.
    pub(super) fn without(&self, case: &Case, cut: &Cut) -> Case {
        let mut shorter = case.clone();
        self.fields[cut.size].values_mut(&mut shorter)[cut.row] -= cut.places.len() as Int;
        for table in &self.tables {
            let mut structures = table.structures.iter();
            if structures.any(|structure| structure.cut(self, case, cut, &mut shorter)) {
                continue;
            }
            let [before, after] = [case, &shorter].map(|case| self.rows(table, case));
            let lost = self.lost(&table.rows, case, cut, before, after);
            for id in table.columns.clone().filter(|&id| id != cut.size) {
                let field = &self.fields[id];
                let rows = self.row_ranges(field, case).enumerate();
                let rows = rows.filter_map(|(row, cells)| (!lost.contains(&row)).then_some(cells));
                let mut kept = Vec::new();
                for (row, cells) in rows.enumerate() {
                    let cells = &field.values(case)[cells];
                    let lost = field.width.as_ref().map_or(0..0, |width| {
                        self.lost(width, case, cut, cells.len(), self.width(field, &shorter, row))
                    });
                    kept.extend(cells[..lost.start].iter().chain(&cells[lost.end..]));
                }
                field.set(&mut shorter, kept);
            }
        }
        shorter
    }

    /// Which of `before` places go, when a cut leaves `after` of them.
    fn lost(
        &self,
        length: &Expression,
        case: &Case,
        cut: &Cut,
        before: usize,
        after: usize,
    ) -> Range<usize> {
        // In `p[n-1]` the third vertex has the second place, and in `a[2*n]` it has the fifth.
        let start = self.length_at(length, cut.size, cut.places.start as Int, case);
        let start = count(start).min(after).min(before);
        start..start + before.saturating_sub(after)
    }

    /// Gives a table of `target` these rows of `case`, any of them many times. Sizes do not follow.
    pub(super) fn copy_rows(&self, table: &Table, case: &Case, rows: &[usize], target: &mut Case) {
        for field in self.columns(table) {
            let ranges: Vec<_> = self.row_ranges(field, case).collect();
            let cells = rows.iter().flat_map(|&row| &field.values(case)[ranges[row].clone()]);
            field.set(target, cells.copied().collect());
        }
    }

    /// After a cut, makes the labels that count the same things point at what they did before.
    pub(super) fn renumber(&self, case: &mut Case, cut: &Cut) {
        let counts_them = |field: &Field| {
            let rows_do = self.table_of(field).is_some_and(|table| table.rows.names(cut.size));
            field.high.names(cut.size) || (rows_do && self.varies(&field.high))
        };
        for field in
            self.fields.iter().filter(|field| field.role == Role::Label && counts_them(field))
        {
            let first = field.simplest().min(1) + cut.places.start as Int;
            for label in field.values_mut(case).iter_mut().filter(|label| **label >= first) {
                *label = (*label - cut.places.len() as Int).max(first - 1);
            }
        }
    }

    /// Brings the free values back within bounds that an edit has tightened.
    pub(super) fn mend(&self, case: &mut Case) {
        if !self.is_whole(case) {
            return;
        }
        for structure in self.tables.iter().flat_map(|table| &table.structures) {
            structure.mend(self, case);
        }
        for field in self.free_fields() {
            let ranges: Vec<_> = self.row_ranges(field, case).collect();
            for (row, range) in ranges.into_iter().enumerate() {
                let span = self.span(field, case, row);
                for value in &mut field.values_mut(case)[range] {
                    *value = clamp(clamp(*value, &span), &field.widest);
                }
            }
        }
    }

    /// A case one small change away: a value off by one or by one bit, or a size one less.
    pub fn near(&self, mut case: Case, rng: &mut Rng) -> Option<Case> {
        for _ in 0..NUDGES {
            let field = self.free_fields().choose(rng).filter(|_| rng.random_ratio(7, 8));
            if let Some(field) = field {
                if self.try_to_nudge(field, &mut case, rng) {
                    return Some(case);
                }
            } else if let Some(shorter) = self.one_shorter(&case, rng)
                && self.allows(&shorter)
            {
                return Some(shorter);
            }
        }
        None
    }

    /// A change that the format does not allow is taken back.
    fn try_to_nudge(&self, field: &Field, case: &mut Case, rng: &mut Rng) -> bool {
        let Some(place) = some_place(field.values(case).len(), rng) else { return false };
        let before = field.values(case)[place];
        field.values_mut(case)[place] = self.nudged(before, field, case, rng);
        let is_allowed = self.allows(case);
        if !is_allowed {
            field.values_mut(case)[place] = before;
        }
        is_allowed
    }

    fn one_shorter(&self, case: &Case, rng: &mut Rng) -> Option<Case> {
        let size = self.counts().choose(rng)?;
        let place = some_place(count(self.fields[size].at(case, 0)), rng)?;
        Some(self.without(case, &Cut::new(size, place..place + 1)))
    }

    /// Any bit that it flips is one that the values of the case reach.
    fn nudged(&self, value: Int, field: &Field, case: &Case, rng: &mut Rng) -> Int {
        let top_bit = || {
            let is_value = field.role == Role::Value;
            let own = if is_value { 0 } else { field.magnitude(field.values(case)) };
            self.magnitude(case).max(own).max(1).ilog2()
        };
        match rng.random_range(0..5) {
            0 => value + 1,
            1 => value - 1,
            2 => value ^ 1 << top_bit(),
            _ => value ^ 1 << rng.random_range(0..=top_bit()),
        }
    }
}

/// It favours the ends of a list, which are where loops go wrong.
fn some_place(length: usize, rng: &mut Rng) -> Option<usize> {
    match rng.random_range(0..4) {
        _ if length == 0 => None,
        0 => Some(0),
        1 => Some(length - 1),
        _ => Some(rng.random_range(0..length)),
    }
}
