//! The layout of a case as a tree, and the one walk over it.
//!
//! The walk knows which values come next, and asks a [`Chooser`] what they are. Dice give a random
//! case, an odometer gives the sweep, and a reader gives the case that a text spells. Shrinking and
//! other edits of a finished case go by [`Format::row_ranges`]. So no search knows the kinds of node.

use std::borrow::Borrow;
use std::ops::Range;

use super::{Case, Field, FieldId, Format, Int, Slot, Table, count};

/// One or more lines of a case. The leaves of the tree are fields.
#[derive(Debug)]
pub enum Node {
    /// One line. Each field on it is a number, a letter, a list or a word.
    Record(Vec<FieldId>),
    /// Its body, once for each row of the table with this index.
    Repeat { table: usize, body: Vec<Node> },
}

/// Values of one field that are chosen together.
pub struct Run<'a> {
    pub id: FieldId,
    pub field: &'a Field,
    /// A number is in row 0.
    pub rows: Range<usize>,
    pub count: usize,
}

impl Run<'_> {
    /// The row of the value at this place, where the walk goes in the order of the text.
    pub fn row(&self, place: usize) -> usize {
        (self.rows.start + place).min(self.rows.end - 1)
    }
}

/// Makes the decisions of a walk. The writer only follows a finished case, so its `C` is `&Case`.
pub trait Chooser<C = Case> {
    /// Why it gives up.
    type Stop;

    /// Adds a run of values to the case, which holds all that their bounds can name.
    fn values(&mut self, run: Run, case: &mut C) -> Result<(), Self::Stop>;

    /// Whether it takes a table one whole column at a time, and not in the order of the text.
    fn is_by_column(&self) -> bool {
        false
    }

    fn begin_table(&mut self, _: &Table, _rows: usize, _: &mut C) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn end_table(&mut self, _: &Table, _: &C) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn end_line(&mut self, _: &C) -> Result<(), Self::Stop> {
        Ok(())
    }
}

impl Format {
    /// The case that a chooser decides on. Only [`Self::allows`] says whether it is legal.
    #[inline]
    pub(super) fn build<W: Chooser>(&self, chooser: &mut W) -> Result<Case, W::Stop> {
        let mut case = self.blank_case();
        self.walk(&self.layout, 0..1, &mut case, chooser)?;
        Ok(case)
    }

    /// Goes through `nodes` once for each of `rows`.
    pub(super) fn walk<C: Borrow<Case>, W: Chooser<C>>(
        &self,
        nodes: &[Node],
        rows: Range<usize>,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        for row in rows {
            for node in nodes {
                match node {
                    Node::Record(leaves) => self.walk_line(leaves, row, case, chooser)?,
                    Node::Repeat { table, body } => {
                        self.walk_table(&self.tables[*table], body, case, chooser)?
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn walk_line<C: Borrow<Case>, W: Chooser<C>>(
        &self,
        leaves: &[FieldId],
        row: usize,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        for &id in leaves {
            match self.list_of(&self.fields[id]) {
                Some(list) => self.walk_table(list, &[], case, chooser)?,
                None => chooser.values(self.run(id, row..row + 1, (*case).borrow()), case)?,
            }
        }
        chooser.end_line(case)
    }

    /// A list has no `body`, as it lies within a line.
    #[inline(always)]
    fn walk_table<C: Borrow<Case>, W: Chooser<C>>(
        &self,
        table: &Table,
        body: &[Node],
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        let rows = self.rows(table, (*case).borrow());
        chooser.begin_table(table, rows, case)?;
        if chooser.is_by_column() || body.is_empty() {
            for id in table.columns.clone() {
                chooser.values(self.run(id, 0..rows, (*case).borrow()), case)?;
            }
        } else {
            self.walk(body, 0..rows, case, chooser)?;
        }
        chooser.end_table(table, case)
    }

    #[inline(always)]
    fn run(&self, id: FieldId, rows: Range<usize>, case: &Case) -> Run<'_> {
        let field = &self.fields[id];
        let count = match field.width {
            Some(_) => rows.clone().map(|row| self.width(field, case, row)).sum(),
            None => rows.len(),
        };
        Run { id, field, rows, count }
    }

    #[inline]
    pub fn rows(&self, table: &Table, case: &Case) -> usize {
        count(self.evaluate(&table.rows, case, 0))
    }

    /// How many values a column holds in a row.
    #[inline]
    pub fn width(&self, field: &Field, case: &Case, row: usize) -> usize {
        field.width.as_ref().map_or(1, |width| count(self.evaluate(width, case, row)))
    }

    /// Where each row lies in a column's values.
    pub fn row_ranges<'a>(
        &'a self,
        field: &'a Field,
        case: &'a Case,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let rows = self.table_of(field).map_or(1, |table| self.rows(table, case));
        (0..rows).scan(0_usize, move |end, row| {
            let start = *end;
            *end = start.saturating_add(self.width(field, case, row));
            Some(start..*end)
        })
    }

    /// Whether a field holds as many values as the sizes say. Every generated case goes through it.
    #[inline(always)]
    pub(super) fn is_filled(&self, field: &Field, case: &Case) -> bool {
        let Some(table) = self.table_of(field) else { return true };
        let rows = self.evaluate(&table.rows, case, 0);
        let stored = field.values(case).len() as Int;
        let Some(width) = &field.width else { return stored == rows };
        let mut widths = (0..rows).map(|row| self.evaluate(width, case, row as usize));
        let add = |sum: Int, width: Int| sum.checked_add(width).filter(|_| width >= 0);
        rows >= 0 && widths.try_fold(0, add) == Some(stored)
    }

    /// Gives the empty columns of a table space for so many values.
    #[inline]
    pub(super) fn reserve(&self, table: &Table, values: usize, case: &mut Case) {
        self.columns(table).iter().for_each(|field| field.set(case, Vec::with_capacity(values)));
    }

    /// A case with a place for each field, and nothing in it yet.
    #[inline(always)]
    pub(super) fn blank_case(&self) -> Case {
        let mut case = Case::default();
        for field in &self.fields {
            match field.slot {
                Slot::Number(_) => case.numbers.push(0),
                Slot::Column { .. } => case.columns.push(Vec::new()),
            }
        }
        case
    }
}
