//! Every case, smallest first.
//!
//! A case is a sequence of choices, each counted from its simplest option, and its weight is their
//! sum. An odometer runs through the sequences of weight 0, then of weight 1, and so on.

use super::{Case, Field, FieldId, Format, Int, Part, Role, Span, Table, clamp, size_of};

/// After dead ends in a row with this many choices in all, the bounds are taken to leave no more.
const MAX_VAIN_CHOICES: usize = 20_000_000;
/// What one more row weighs. Were it 1, most cases would be long lists of ones and twos.
const ROW_WEIGHT: Int = 6;

impl Format {
    pub fn sweep(&self) -> Sweep<'_> {
        Sweep {
            format: self,
            weight: 0,
            left: 0,
            dials: Vec::new(),
            next_dial: 0,
            has_heavier: false,
            is_complete: false,
        }
    }
}

pub struct Sweep<'a> {
    format: &'a Format,
    weight: Int,
    /// The weight that the case being built has yet to spend.
    left: Int,
    dials: Vec<Dial>,
    next_dial: usize,
    has_heavier: bool,
    /// Whether every case that the bounds allow has been given.
    pub is_complete: bool,
}

struct Dial {
    choice: Int,
    most: Int,
}

impl Iterator for Sweep<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let mut vain_choices = 0;
        while !self.is_complete && vain_choices < MAX_VAIN_CHOICES {
            self.left = self.weight;
            self.next_dial = 0;
            let case = self.case().filter(|_| self.left == 0);
            vain_choices += self.next_dial + 1;
            self.advance();
            if let Some(case) = case.filter(|case| self.format.allows(case)) {
                return Some(case);
            }
        }
        None
    }
}

/// Each method that builds gives nothing at a dead end.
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

    fn case(&mut self) -> Option<Case> {
        let format = self.format;
        let mut case = format.blank_case();
        for part in &format.parts {
            match *part {
                Part::Number(id) => {
                    let field = &format.fields[id];
                    let options = Options::within(format.span(field, &case, 0));
                    let value = self.pick(field, options, self.later(id, 0))?;
                    field.put(&mut case, value);
                }
                Part::Table(table) => self.table(&format.tables[table], &mut case)?,
                Part::LineEnd => {}
            }
        }
        Some(case)
    }

    fn table(&mut self, table: &Table, case: &mut Case) -> Option<()> {
        let format = self.format;
        let rows = format.rows(table, case);
        let mut allowed = table.structures.iter().map(|it| it.rows_allowed(format, case));
        if !allowed.all(|allowed| allowed.contains(&(rows as Int))) {
            return None;
        }
        if let [field] = format.columns(table)
            && field.width.is_none()
            && matches!(field.role, Role::Value | Role::Label)
            && table.structures.is_empty()
            && format.has_fixed_bounds(field)
        {
            return self.plain_list(table.columns.start, rows, case);
        }
        for row in 0..rows {
            for id in table.columns.clone() {
                let field = &format.fields[id];
                let width = format.width(field, case, row);
                for place in 0..width {
                    let mut options = Options::within(format.span(field, case, row));
                    for structure in table.structures.iter().filter(|it| it.columns().contains(&id))
                    {
                        structure.narrow(
                            format,
                            case,
                            Cell { field: id, row, place },
                            &mut options,
                        );
                    }
                    let values_after = match field.width {
                        Some(_) if row + 1 < rows => None,
                        Some(_) => Some(width - 1 - place),
                        None if table.columns.len() > 1 && row + 1 < rows => None,
                        None => Some(rows - 1 - row),
                    };
                    let later = values_after.map_or(self.weight, |count| self.later(id, count));
                    let value = self.pick(field, options, later)?;
                    field.put(case, value);
                }
            }
        }
        Some(())
    }

    /// The commonest table, whose values all have the same options.
    fn plain_list(&mut self, id: FieldId, length: usize, case: &mut Case) -> Option<()> {
        let field = &self.format.fields[id];
        let span = self.format.span(field, case, 0);
        let most = size_of(&span) - 1;
        let (after_all, each) = (self.later(id, 0), self.later(id, 1) - self.later(id, 0));
        let mut later = after_all + each * length as Int;
        let mut values = Vec::with_capacity(length);
        for _ in 0..length {
            later -= each;
            values.push(by_rank(&span, self.choose(most, later)?));
        }
        field.set(case, values);
        Some(())
    }

    /// At least as much as the rest of the case can spend, with `values` of this field to come.
    fn later(&self, field: FieldId, values: usize) -> Int {
        if field + 1 < self.format.fields.len() {
            return self.weight;
        }
        values as Int * (size_of(&self.format.fields[field].widest) - 1).min(self.weight)
    }

    fn pick(&mut self, field: &Field, options: Options, later: Int) -> Option<Int> {
        let Options { ref span, taken, first } = options;
        let most = size_of(span) - 1;
        if matches!(field.role, Role::Size | Role::RowCount) {
            // The weight is small, and a wide division slow.
            let affordable = Int::from(self.left as u32 / ROW_WEIGHT as u32);
            self.has_heavier |= most > affordable;
            let extra = self.choose(most.min(affordable), self.weight)?;
            self.left -= extra * (ROW_WEIGHT - 1);
            return Some(span.start() + extra);
        }
        let first = first.filter(|first| span.contains(first));
        if taken.is_empty() && first.is_none() {
            return Some(by_rank(span, self.choose(most, later)?));
        }
        let unavailable = taken.iter().filter(|value| span.contains(value)).count();
        let rank = self.choose(most - unavailable as Int, later)?;
        let others = (0..=most).map(|rank| by_rank(span, rank)).filter(|&it| Some(it) != first);
        first.into_iter().chain(others).filter(|value| !taken.contains(value)).nth(rank as usize)
    }

    /// A choice from `0..=most`, given that later choices can spend at most `later`.
    #[inline]
    fn choose(&mut self, most: Int, later: Int) -> Option<Int> {
        self.has_heavier |= most > self.left;
        if self.next_dial == self.dials.len() {
            let dial = Dial { choice: (self.left - later).max(0), most: most.min(self.left) };
            if dial.choice > dial.most {
                return None;
            }
            self.dials.push(dial);
        }
        let choice = self.dials[self.next_dial].choice;
        self.next_dial += 1;
        self.left -= choice;
        Some(choice)
    }
}

/// The value that a sweep is about to choose. The column already holds those before it.
#[derive(Clone, Copy)]
pub struct Cell {
    pub field: FieldId,
    pub row: usize,
    /// Its place within the row, in a column of lists or words.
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
    fn within(span: Span) -> Self {
        Self { span, taken: &[], first: None }
    }

    pub fn at_least(&mut self, least: Int) {
        self.span = least.max(*self.span.start())..=*self.span.end();
    }

    pub fn at_most(&mut self, most: Int) {
        self.span = *self.span.start()..=most.min(*self.span.end());
    }
}

/// A value by its rank in the order 0, 1, -1, 2, -2, which starts as near to zero as it can.
#[inline]
fn by_rank(span: &Span, rank: Int) -> Int {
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
