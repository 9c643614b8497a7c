//! Queries that matter: their kinds mixed in many ways, and their values met before.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Case, Field, FieldId, Format, Int, Rng, Span, Table};

/// The tags of so many rows.
pub fn mix(kinds: usize, rows: usize, rng: &mut Rng) -> Vec<Int> {
    let any = |rng: &mut Rng| rng.random_range(0..kinds) as Int;
    let chosen = any(rng);
    let other = |rng: &mut Rng| (chosen + rng.random_range(1..kinds.max(2)) as Int) % kinds as Int;
    // One row, or half of them, or any number.
    let part = [1, rows / 2, rng.random_range(0..=rows)][rng.random_range(0..3)].min(rows);
    let rarity = rows.clamp(4, 100) as u32;
    let run = rows.isqrt().max(3) as u32;
    let style = rng.random_range(0..8);
    let mut last = chosen;
    let tag = |row: usize| match style {
        0 if !rng.random_ratio(1, rarity) => chosen,
        1 => {
            last = if rng.random_ratio(1, run) { any(rng) } else { last };
            last
        }
        2 if row + part >= rows => chosen,
        2 => other(rng),
        3 if row < part => chosen,
        _ => any(rng),
    };
    (0..rows).map(tag).collect()
}

/// Which rows of a table are about the same things as earlier ones.
#[derive(Default)]
pub struct Echoes {
    /// For each row, the earlier one.
    sources: Vec<Option<usize>>,
    /// The share of rows that have one.
    rate: f64,
}

impl Echoes {
    /// There are none unless the rows are queries: of several kinds, or about an earlier table.
    pub fn of(format: &Format, table: &Table, case: &Case, rng: &mut Rng) -> Self {
        let has_kinds = format.columns(table).iter().any(|field| !field.kinds.is_empty());
        let is_about = |other: &Table| other.scope == table.scope && other.rows != table.rows;
        if !has_kinds && !format.tables[..table.id].iter().any(is_about) {
            return Self::default();
        }
        let rate = *[0.0, 0.25, 0.5, 0.8].choose(rng).expect("not empty");
        let source = |row: usize| {
            let reach = if rng.random() { row.min(3) } else { row };
            (row > 0 && rng.random_bool(rate)).then(|| row - rng.random_range(1..=reach))
        };
        Self { sources: (0..format.rows(table, case)).map(source).collect(), rate }
    }

    /// Makes a column that has just been drawn repeat the values of like fields, within `allowed`.
    pub fn apply(
        &self,
        format: &Format,
        id: FieldId,
        allowed: &Span,
        case: &mut Case,
        rng: &mut Rng,
    ) {
        if self.rate == 0.0 {
            return;
        }
        let field = &format.fields[id];
        // Inner rows are drawn by themselves, where their block's other tables are not at hand.
        let is_at_hand =
            |other: &Field| field.scope.is_none() || other.table_id() == field.table_id();
        let like = format.fields[..id].iter().filter(|it| is_like(field, it) && is_at_hand(it));
        let (beside, before): (Vec<_>, Vec<_>) =
            like.partition(|other| other.table_id() == field.table_id());
        let mut cells = Cells::new(format, field, allowed, case);
        let [beside, before] = [beside, before].map(|fields| cells.sources(fields));
        for row in 0..self.sources.len() {
            if let Some(list) = before.choose(rng).filter(|it| it.rows() > 0)
                && rng.random_bool(self.rate)
            {
                cells.copy(list, rng.random_range(0..list.rows()), row);
            }
        }
        let pairs = || self.sources.iter().enumerate().filter_map(|(row, it)| Some((row, (*it)?)));
        // The later row of a pair may have had its value drawn first, in another column.
        for (row, source) in pairs() {
            cells.copy_across(&beside, row, source, rng);
        }
        let own = Source::of(format, field, cells.case);
        for (row, source) in pairs() {
            if !cells.copy_across(&beside, source, row, rng) && rng.random_ratio(7, 8) {
                cells.copy(&own, source, row);
            }
        }
    }
}

fn is_like(a: &Field, b: &Field) -> bool {
    let is_word = |field: &Field| field.letters.is_some() && field.width.is_some();
    (a.role, &a.letters, &a.notation, a.scope) == (b.role, &b.letters, &b.notation, b.scope)
        && b.is_column()
        && is_word(a) == is_word(b)
        && (a.letters.is_some() || a.widest.end() == b.widest.end() || b.member.is_some())
}

/// A column, with where each of its rows starts.
struct Source<'a> {
    field: &'a Field,
    starts: Vec<usize>,
}

impl<'a> Source<'a> {
    fn of(format: &Format, field: &'a Field, case: &Case) -> Self {
        let ends = format.row_ranges(field, case).map(|range| range.end);
        Self { field, starts: std::iter::once(0).chain(ends).collect() }
    }

    fn rows(&self) -> usize {
        self.starts.len() - 1
    }
}

/// The column that is being changed.
struct Cells<'a> {
    format: &'a Format,
    own: Source<'a>,
    allowed: &'a Span,
    case: &'a mut Case,
}

impl<'a> Cells<'a> {
    fn new(format: &'a Format, field: &'a Field, allowed: &'a Span, case: &'a mut Case) -> Self {
        Self { format, own: Source::of(format, field, case), allowed, case }
    }

    fn sources(&self, fields: Vec<&'a Field>) -> Vec<Source<'a>> {
        fields.into_iter().map(|field| Source::of(self.format, field, self.case)).collect()
    }

    /// From a row of another kind, which does not hold this column. Says whether it is one.
    fn copy_across(&mut self, like: &[Source], from: usize, to: usize, rng: &mut Rng) -> bool {
        let is_across = !self.format.is_present(self.own.field, self.case, from);
        if is_across && let Some(source) = like.choose(rng) {
            self.copy(source, from, to);
        }
        is_across
    }

    /// Of two words, the shorter becomes a prefix of the longer.
    fn copy(&mut self, source: &Source, from: usize, to: usize) {
        let (format, field) = (self.format, self.own.field);
        if !format.is_present(source.field, self.case, from) {
            return;
        }
        let span = format.span(field, self.case, to);
        let targets = self.own.starts[to]..self.own.starts[to + 1];
        for (from, to) in (source.starts[from]..source.starts[from + 1]).zip(targets) {
            let value = source.field.values(self.case)[from];
            if span.contains(&value) && self.allowed.contains(&value) {
                field.values_mut(self.case)[to] = value;
            }
        }
    }
}
