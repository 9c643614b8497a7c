//! Rows within rows.
//!
//! A case keeps them in flat columns like any others. To work on them, it is split into blocks:
//! cases that hold one outer row and what lies in it. There the inner tables look like those of
//! any case, so structures and conditions need not know that they are nested.

use std::iter::successors;

use super::{Case, Field, Format, Int, Scope, Table, Variable, count};

impl Format {
    pub(super) fn tables_in(&self, scope: Scope) -> impl Iterator<Item = &Table> + Clone {
        self.tables.iter().filter(move |table| table.scope == scope)
    }

    pub(super) fn fields_in(&self, scope: Scope) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.scope == scope)
    }

    /// The table of a scope and those around it, from the inside out.
    pub fn enclosing(&self, scope: Scope) -> impl Iterator<Item = &Table> {
        successors(scope, |&table| self.tables[table].scope).map(|table| &self.tables[table])
    }

    /// The table of the scope `outer` that leads down to the scope `inner`.
    pub(super) fn way_down(&self, outer: Scope, inner: Scope) -> Option<&Table> {
        self.enclosing(inner).find(|table| table.scope == outer)
    }

    /// A block of the table that holds only the single values around it, and those of its row.
    pub(super) fn open_block(&self, table: &Table, case: &Case, row: usize) -> Case {
        let mut block = self.blank_case();
        block.numbers.clone_from(&case.numbers);
        for around in self.enclosing(Some(table.id)) {
            let row = if around.id == table.id { row } else { 0 };
            for field in self.columns(around).iter().filter(|field| field.width.is_none()) {
                field.set(&mut block, Vec::from_iter(field.values(case).get(row).copied()));
            }
        }
        block
    }

    /// Gives `case` what a block holds, after the blocks before it. Its sizes may have changed.
    pub(super) fn close_block(&self, table: &Table, block: &Case, row: usize, case: &mut Case) {
        for field in self.columns(table).iter().filter(|field| field.width.is_none()) {
            if let Some(value) = field.values_mut(case).get_mut(row) {
                *value = field.first(block);
            }
        }
        for field in &self.fields[table.inner.clone()] {
            field.values(block).iter().for_each(|&value| field.put(case, value));
        }
    }

    /// Each row of a table as a block. Nothing if the columns do not suit the sizes.
    pub(super) fn blocks(&self, table: &Table, case: &Case) -> Option<Vec<Case>> {
        let mut ends = vec![0; self.fields.len()];
        let mut blocks = Vec::new();
        for row in 0..self.rows(table, case) {
            let starts = ends[table.inner.clone()].to_vec();
            self.pass_row(table, row, case, &mut ends)?;
            let mut block = self.open_block(table, case, row);
            for (id, start) in table.inner.clone().zip(starts) {
                let field = &self.fields[id];
                field.set(&mut block, field.values(case)[start..ends[id]].to_vec());
            }
            blocks.push(block);
        }
        let is_used_up = |id: usize| ends[id] == self.fields[id].values(case).len();
        table.inner.clone().all(is_used_up).then_some(blocks)
    }

    /// Puts blocks in place of those that `case` has.
    pub(super) fn set_blocks(&self, table: &Table, blocks: &[Case], case: &mut Case) {
        self.fields[table.inner.clone()].iter().for_each(|field| field.set(case, Vec::new()));
        for (row, block) in blocks.iter().enumerate() {
            self.close_block(table, block, row, case);
        }
    }

    /// Whether `holds` is true of every block of a table.
    pub(super) fn all_blocks(
        &self,
        table: &Table,
        case: &Case,
        holds: impl FnMut(&Case) -> bool,
    ) -> bool {
        table.inner.is_empty() || self.blocks(table, case).is_some_and(|it| it.iter().all(holds))
    }

    /// Moves the end of each column past one row of a table, and past the rows within it.
    fn pass_row(&self, table: &Table, row: usize, case: &Case, ends: &mut [usize]) -> Option<()> {
        // A column that is being passed gives its latest value.
        let value = |variable, ends: &[usize]| match variable {
            Variable::Row => row as Int + 1,
            Variable::Field(id) | Variable::Outer(id) => {
                let field = &self.fields[id];
                let is_beside = field.is_column() && variable == Variable::Field(id);
                let place = ends[id].checked_sub(1).unwrap_or(if is_beside { row } else { 0 });
                field.values(case).get(place).copied().unwrap_or(0)
            }
        };
        for id in table.columns.clone() {
            let field = &self.fields[id];
            let is_absent =
                field.member.is_some_and(|it| !it.is_in(value(Variable::Field(it.tag), ends)));
            ends[id] += match &field.width {
                None => 1,
                Some(_) if is_absent => 0,
                Some(width) => count(width.evaluate(&|variable| value(variable, ends))),
            };
            (ends[id] <= field.values(case).len()).then_some(())?;
        }
        for inner in self.tables_in(Some(table.id)) {
            for row in 0..count(inner.rows.evaluate(&|variable| value(variable, ends))) {
                self.pass_row(inner, row, case, ends)?;
            }
        }
        Some(())
    }
}
