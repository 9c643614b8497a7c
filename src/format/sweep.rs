//! Every case, smallest first.
//!
//! A case is a sequence of choices, each counted from its simplest option, and its weight is their
//! sum. An odometer runs through the sequences of weight 0, then of weight 1, and so on.

use rustc_hash::FxHashSet;

use super::layout::{Chooser, Run};
use super::{Case, FieldId, Format, Int, Span, Table, clamp};

/// After dead ends in a row with this many choices in all, the bounds are taken to leave no more.
const MAX_VAIN_CHOICES: usize = 20_000_000;
/// A case that conditions turn down counts as this many more.
const CHOICES_A_BREACH: usize = 300;
/// After so many in a row, chance is taken not to meet the conditions, and cases are mended.
const VAIN_BEFORE_MENDING: usize = MAX_VAIN_CHOICES / 20;
/// What one more row weighs. Were it 1, most cases would be long lists of ones and twos.
const ROW_WEIGHT: Weight = 6;

/// Narrower than an [`Int`], and so faster: no sweep comes near its end.
type Weight = i64;

impl Format {
    pub fn sweep(&self) -> Sweep<'_> {
        Sweep {
            format: self,
            weight: 0,
            left: 0,
            dials: Vec::new(),
            next_dial: 0,
            has_heavier: false,
            is_mending: false,
            given: FxHashSet::default(),
            is_complete: false,
        }
    }
}

pub struct Sweep<'a> {
    format: &'a Format,
    weight: Weight,
    /// The weight that the case being built has yet to spend.
    left: Weight,
    dials: Vec<Dial>,
    next_dial: usize,
    has_heavier: bool,
    is_mending: bool,
    /// Kept only under conditions, since mending leads many cases to the same one.
    given: FxHashSet<Case>,
    /// Whether every case that the bounds allow has been given.
    pub is_complete: bool,
}

struct Dial {
    choice: Weight,
    most: Weight,
}

impl Iterator for Sweep<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let mut vain_choices = 0;
        while !self.is_complete && vain_choices < MAX_VAIN_CHOICES {
            self.left = self.weight;
            self.next_dial = 0;
            let case = self.format.build(self).ok().filter(|_| self.left == 0);
            vain_choices += self.next_dial + 1;
            self.advance();
            let Some(mut case) = case else { continue };
            let is_free = self.format.conditions.is_empty();
            if !is_free {
                vain_choices += CHOICES_A_BREACH;
                self.is_mending |= vain_choices > VAIN_BEFORE_MENDING;
                if self.is_mending {
                    self.format.mend(&mut case);
                }
            }
            if self.format.allows(&case) && (is_free || self.given.insert(case.clone())) {
                return Some(case);
            }
        }
        None
    }
}

/// The choices so far lead to no case of the present weight.
pub struct DeadEnd;

impl Chooser for Sweep<'_> {
    type Stop = DeadEnd;

    #[inline(always)]
    fn values(&mut self, run: Run, case: &mut Case) -> Result<(), DeadEnd> {
        let (format, field) = (self.format, run.field);
        let structures = format.table_of(field).map_or(&[][..], |table| &table.structures);
        let most_each = last_rank(&field.widest).min(self.weight);
        let mut later = self.most_after(&run, most_each, case) + most_each * run.count as Weight;
        // The commonest values, which all have the same options.
        if field.has_fixed_bounds && structures.is_empty() && !field.is_count() {
            let span = format.span(field, case, 0);
            let most = last_rank(&span);
            for _ in 0..run.count {
                later -= most_each;
                field.put(case, by_rank(&span, self.choose(most, later)?));
            }
            return Ok(());
        }
        for place in 0..run.count {
            later -= most_each;
            let cell = Cell { field: run.id, row: run.row(place), place };
            let span = format.span(field, case, cell.row);
            let mut options = Options { span, taken: &[], first: None };
            for structure in structures.iter().filter(|it| it.columns().contains(&run.id)) {
                structure.narrow(format, case, cell, &mut options);
            }
            let value = if field.is_count() {
                self.size(&options.span)?
            } else {
                self.pick(&options, later)?
            };
            field.put(case, value);
        }
        Ok(())
    }

    #[inline(always)]
    fn begin_table(&mut self, table: &Table, case: &mut Case) -> Result<(), DeadEnd> {
        let rows = self.format.rows(table, case);
        let mut allowed = table.structures.iter().map(|it| it.rows_allowed(self.format, case));
        if !allowed.all(|allowed| allowed.contains(&(rows as Int))) {
            return Err(DeadEnd);
        }
        self.format.reserve(table, rows, case);
        Ok(())
    }
}

impl Sweep<'_> {
    fn advance(&mut self) {
        while let Some(dial) = self.dials.last_mut() {
            if dial.choice < dial.most {
                dial.choice += 1;
                return;
            }
            self.dials.pop();
        }
        self.is_complete = !std::mem::take(&mut self.has_heavier);
        self.weight += 1;
    }

    /// At least as much as the rest of the case can spend. That is known where only values of the
    /// same field follow, which spend up to `most_each`.
    #[inline(always)]
    fn most_after(&self, run: &Run, most_each: Weight, case: &Case) -> Weight {
        let table = self.format.table_of(run.field);
        let rows_left = table.map_or(0, |table| self.format.rows(table, case) - run.rows.end);
        let is_alone = run.field.width.is_none() && table.is_some_and(|it| it.columns.len() == 1);
        let is_last = run.id + 1 == self.format.fields.len()
            && run.field.member.is_none()
            && run.field.scope.is_none();
        let is_known = is_last && (rows_left == 0 || is_alone);
        if is_known { most_each * rows_left as Weight } else { self.weight }
    }

    #[inline]
    fn size(&mut self, span: &Span) -> Result<Int, DeadEnd> {
        let affordable = self.left / ROW_WEIGHT;
        self.has_heavier |= last_rank(span) > affordable;
        let extra = self.choose(last_rank(span).min(affordable), self.weight)?;
        self.left -= extra * (ROW_WEIGHT - 1);
        Ok(span.start() + Int::from(extra))
    }

    fn pick(&mut self, options: &Options, later: Weight) -> Result<Int, DeadEnd> {
        let Options { span, taken, first } = options;
        let most = last_rank(span);
        if taken.is_empty() && first.is_none() {
            return Ok(by_rank(span, self.choose(most, later)?));
        }
        let first = first.filter(|first| span.contains(first));
        let unavailable = taken.iter().filter(|value| span.contains(value)).count();
        let rank = self.choose(most - unavailable as Weight, later)?;
        let others = (0..=most).map(|rank| by_rank(span, rank)).filter(|&it| Some(it) != first);
        let mut free = first.into_iter().chain(others).filter(|value| !taken.contains(value));
        free.nth(rank as usize).ok_or(DeadEnd)
    }

    /// A choice from `0..=most`, given that later choices can spend at most `later`.
    #[inline]
    fn choose(&mut self, most: Weight, later: Weight) -> Result<Weight, DeadEnd> {
        self.has_heavier |= most > self.left;
        if self.next_dial == self.dials.len() {
            let dial = Dial { choice: (self.left - later).max(0), most: most.min(self.left) };
            if dial.choice > dial.most {
                return Err(DeadEnd);
            }
            self.dials.push(dial);
        }
        let choice = self.dials[self.next_dial].choice;
        self.next_dial += 1;
        self.left -= choice;
        Ok(choice)
    }
}

/// The value that a sweep is about to choose. The column already holds those before it.
#[derive(Clone, Copy)]
pub struct Cell {
    pub field: FieldId,
    pub row: usize,
    /// Its place in its list or word.
    pub place: usize,
}

/// What a sweep may choose for a [`Cell`].
pub struct Options<'a> {
    pub span: Span,
    /// Values to leave out.
    pub taken: &'a [Int],
    /// A value to take as the simplest.
    pub first: Option<Int>,
}

impl Options<'_> {
    pub fn at_least(&mut self, least: Int) {
        self.span = least.max(*self.span.start())..=*self.span.end();
    }

    pub fn at_most(&mut self, most: Int) {
        self.span = *self.span.start()..=most.min(*self.span.end());
    }
}

/// Negative for an empty span.
#[inline]
fn last_rank(span: &Span) -> Weight {
    span.end().saturating_sub(*span.start()).clamp(-1, Weight::MAX.into()) as Weight
}

/// A value by its rank in the order 0, 1, -1, 2, -2, which starts as near to zero as it can.
#[inline]
fn by_rank(span: &Span, rank: Weight) -> Int {
    let rank = Int::from(rank);
    if *span.start() >= 0 {
        return span.start() + rank;
    }
    let origin = clamp(0, span);
    let below = origin - span.start();
    let above = span.end() - origin;
    match rank {
        _ if rank > 2 * below => origin + rank - below,
        _ if rank > 2 * above => origin - rank + above,
        _ if rank % 2 == 1 => origin + (rank + 1) / 2,
        _ => origin - rank / 2,
    }
}
