//! Small changes to a case, from which near misses and shrinking are made.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::{
    Case, Expression, Field, FieldId, Format, Int, Rng, Role, Scope, Table, count, last_where,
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
        if !self.varies(length) && self.evaluate(length, case, 0) != wanted {
            let fitting =
                last_where(&size.widest, |value| self.length_at(length, id, value, case) <= wanted);
            size.set(case, vec![fitting]);
        }
    }

    /// A length that names only numbers, with one of them changed.
    fn length_at(&self, length: &Expression, changed: FieldId, value: Int, case: &Case) -> Int {
        length.evaluate(&|variable| match variable.field() {
            Some(field) if field == changed => value,
            Some(field) => self.fields[field].first(case),
            None => 1,
        })
    }

    /// Sets the sizes to suit the columns, after those have been lengthened or shortened.
    pub fn fit_sizes(&self, case: &mut Case) {
        for table in self.tables_in(None) {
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
        self.without_in(None, case, cut)
    }

    /// For a case, or for one of its blocks.
    fn without_in(&self, scope: Scope, case: &Case, cut: &Cut) -> Case {
        let mut shorter = case.clone();
        self.fields[cut.size].values_mut(&mut shorter)[cut.row] -= cut.places.len() as Int;
        for table in self.tables_in(scope) {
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
            if !table.inner.is_empty() {
                let mut blocks = self.cut_blocks(table, case, cut);
                blocks.drain(lost.start.min(blocks.len())..lost.end.min(blocks.len()));
                self.set_blocks(table, &blocks, &mut shorter);
            }
        }
        shorter
    }

    /// The blocks of a table, with the cut made in those that it concerns.
    fn cut_blocks(&self, table: &Table, case: &Case, cut: &Cut) -> Vec<Case> {
        let size = &self.fields[cut.size];
        let is_inside = (table.columns.start..table.inner.end).contains(&cut.size);
        let is_around = size
            .table_id()
            .is_none_or(|own| self.enclosing(table.scope).any(|around| around.id == own));
        let mut blocks = self.blocks(table, case).unwrap_or_default();
        let mut passed = 0;
        for block in blocks.iter_mut().filter(|_| is_inside || is_around) {
            let own = passed..passed + size.values(block).len();
            if own.contains(&cut.row) {
                let cut = Cut { size: cut.size, row: cut.row - passed, places: cut.places.clone() };
                *block = self.without_in(Some(table.id), block, &cut);
            }
            passed = if is_inside { own.end } else { 0 };
        }
        blocks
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
        if let Some(blocks) = (!table.inner.is_empty()).then(|| self.blocks(table, case)).flatten()
        {
            let picked: Vec<Case> = rows.iter().map(|&row| blocks[row].clone()).collect();
            self.set_blocks(table, &picked, target);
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

    /// Gives each row of a column of words or lists new values. Where a length is a field of its
    /// own, it follows.
    pub(super) fn rewrite_rows(
        &self,
        id: FieldId,
        case: &mut Case,
        mut new: impl FnMut(usize, &[Int]) -> Vec<Int>,
    ) {
        let field = &self.fields[id];
        let old = field.values(case);
        let rows: Vec<Vec<Int>> = match field.width {
            Some(_) => self
                .row_ranges(field, case)
                .enumerate()
                .map(|(row, it)| new(row, &old[it]))
                .collect(),
            None => vec![new(0, old)],
        };
        if let Some(length) = self.own_length(id) {
            for (row, values) in rows.iter().enumerate() {
                if self.is_present(field, case, row) {
                    length.values_mut(case)[row] = values.len() as Int;
                }
            }
        }
        field.set(case, rows.concat());
    }

    /// The length of a word or a list, if the input does not give it and no other field names it.
    pub(super) fn own_length(&self, id: FieldId) -> Option<&Field> {
        let length = id.checked_sub(1).filter(|&length| !self.fields[length].is_written)?;
        let names_it = |field: &Field| {
            let rows = self.table_of(field).map(|table| &table.rows);
            [&field.low, &field.high]
                .into_iter()
                .chain(&field.width)
                .chain(rows)
                .any(|it| it.names(length))
        };
        (!self.fields[id + 1..].iter().any(names_it)).then(|| &self.fields[length])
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
