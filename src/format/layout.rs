//! The layout of a case as a tree, and the one walk over it.
//!
//! The walk knows which values come next, and asks a [`Chooser`] what they are. Dice give a random
//! case, an odometer gives the sweep, and a reader gives the case that a text spells. Shrinking and
//! other edits of a finished case go by [`Format::row_ranges`]. So no search knows the kinds of node.

use std::ops::Range;

use super::{Case, Field, FieldId, Format, Int, Slot, Table, count};

/// One or more lines of a case. The leaves of the tree are fields.
#[derive(Debug)]
pub enum Node {
    /// One line. Each field on it is a number, a letter, a list, a word, or the tag of a kind.
    Record(Vec<FieldId>),
    /// Its body, once for each row of the table with this index.
    Repeat { table: usize, body: Vec<Node> },
    /// Nodes that all share one line.
    Line(Vec<Node>),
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

/// A case that a walk builds, or a finished one that it follows.
pub trait Walked {
    fn case(&self) -> &Case;
    fn growing(&mut self) -> Option<&mut Case>;
}

impl Walked for Case {
    fn case(&self) -> &Case {
        self
    }

    fn growing(&mut self) -> Option<&mut Case> {
        Some(self)
    }
}

impl Walked for &Case {
    fn case(&self) -> &Case {
        self
    }

    fn growing(&mut self) -> Option<&mut Case> {
        None
    }
}

/// Where a walk is.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    /// The table whose row it is in.
    table: Option<&'a Table>,
    row: usize,
    /// Whether it is within a [`Node::Line`], where no node ends the line.
    is_joined: bool,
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

    /// It may change the numbers that give the table its rows.
    fn begin_table(&mut self, _: &Table, _: &mut C) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn end_table(&mut self, _: &Table, _: &mut C) -> Result<(), Self::Stop> {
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
        self.walk(&mut case, chooser)?;
        Ok(case)
    }

    /// Only a growing case may have rows within rows.
    #[inline]
    pub(super) fn walk<C: Walked, W: Chooser<C>>(
        &self,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        self.walk_nodes(&self.layout, Place::default(), case, chooser)
    }

    fn walk_nodes<C: Walked, W: Chooser<C>>(
        &self,
        nodes: &[Node],
        place: Place,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        for node in nodes {
            match node {
                Node::Record(leaves) => self.walk_leaves(leaves, place.row, case, chooser)?,
                Node::Line(nodes) => {
                    self.walk_nodes(nodes, Place { is_joined: true, ..place }, case, chooser)?
                }
                Node::Repeat { table, body } => {
                    self.walk_rows(&self.tables[*table], body, place, case, chooser)?;
                    continue;
                }
            }
            if !place.is_joined {
                chooser.end_line(case)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn walk_leaves<C: Walked, W: Chooser<C>>(
        &self,
        leaves: &[FieldId],
        row: usize,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        for &id in leaves {
            let field = &self.fields[id];
            match self.list_of(field) {
                Some(list) => self.walk_table(list, &[], false, case, chooser)?,
                None => chooser.values(self.run(id, row..row + 1, case.case()), case)?,
            }
            if !field.kinds.is_empty() {
                self.walk_kind(id, row, case, chooser)?;
            }
        }
        Ok(())
    }

    /// What follows a tag.
    #[inline(never)]
    fn walk_kind<C: Walked, W: Chooser<C>>(
        &self,
        tag: FieldId,
        row: usize,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        let kind = self.fields[tag].at(case.case(), row);
        if let Some(case) = case.growing() {
            self.fill_absent(tag, kind, case);
        }
        let mut members = self.fields[tag].kinds[kind as usize].iter();
        members.try_for_each(|&id| chooser.values(self.run(id, row..row + 1, case.case()), case))
    }

    /// Gives the columns that a kind lacks their next row.
    pub(super) fn fill_absent(&self, tag: FieldId, kind: Int, case: &mut Case) {
        let is_absent = |field: &&Field| {
            field.width.is_none() && field.member.is_some_and(|it| it.tag == tag && !it.is_in(kind))
        };
        self.fields.iter().filter(is_absent).for_each(|field| field.put(case, field.simplest()));
    }

    /// Rows that lie within a row are built in its block.
    fn walk_rows<C: Walked, W: Chooser<C>>(
        &self,
        table: &Table,
        body: &[Node],
        place: Place,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        let Some(outer) = place.table else {
            return self.walk_table(table, body, place.is_joined, case, chooser);
        };
        let enter = |case: &mut C, other| std::mem::replace(case.growing().expect("built"), other);
        let block = self.open_block(outer, case.case(), place.row);
        let mut whole = enter(case, block);
        self.walk_table(table, body, place.is_joined, case, chooser)?;
        self.close_block(outer, case.case(), place.row, &mut whole);
        enter(case, whole);
        Ok(())
    }

    /// A list has no `body`, as it lies within a line.
    #[inline(always)]
    fn walk_table<C: Walked, W: Chooser<C>>(
        &self,
        table: &Table,
        body: &[Node],
        is_joined: bool,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        chooser.begin_table(table, case)?;
        let rows = self.rows(table, case.case());
        let mut places = (0..rows).map(|row| Place { table: Some(table), row, is_joined });
        if chooser.is_by_column() || body.is_empty() {
            for id in table.columns.clone() {
                chooser.values(self.run(id, 0..rows, case.case()), case)?;
            }
            if !table.inner.is_empty() {
                places.try_for_each(|place| self.walk_inner_tables(place, case, chooser))?;
            }
        } else {
            places.try_for_each(|place| self.walk_nodes(body, place, case, chooser))?;
        }
        chooser.end_table(table, case)
    }

    #[inline(never)]
    fn walk_inner_tables<C: Walked, W: Chooser<C>>(
        &self,
        place: Place,
        case: &mut C,
        chooser: &mut W,
    ) -> Result<(), W::Stop> {
        let mut tables = self.tables_in(place.table.map(|table| table.id));
        tables.try_for_each(|inner| self.walk_rows(inner, &[], place, case, chooser))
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
        if field.width.is_some() { count(self.claimed_width(field, case, row)) } else { 1 }
    }

    /// The same for a column of lists, where an illegal case may make it negative.
    #[inline]
    pub(super) fn claimed_width(&self, field: &Field, case: &Case, row: usize) -> Int {
        let width = field.width.as_ref().filter(|_| self.is_present(field, case, row));
        width.map_or(0, |width| self.evaluate(width, case, row))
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
        if field.width.is_none() {
            return stored == rows;
        }
        let mut widths = (0..rows).map(|row| self.claimed_width(field, case, row as usize));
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
