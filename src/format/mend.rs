//! Bringing a case back to its bounds and promises after an edit.

use super::{Case, Format, Scope, Table, clamp};

impl Format {
    /// Brings the free values back within the bounds and the promises that an edit has broken.
    pub(super) fn mend(&self, case: &mut Case) {
        if self.is_whole(case) {
            self.mend_within(None, case);
        }
    }

    fn mend_within(&self, scope: Scope, case: &mut Case) {
        for structure in self.tables_in(scope).flat_map(|table| &table.structures) {
            structure.mend(self, case);
        }
        self.clamp_values(scope, case);
        for table in self.tables_in(scope).filter(|table| !table.inner.is_empty()) {
            let Some(mut blocks) = self.blocks(table, case) else { return };
            blocks.iter_mut().for_each(|block| self.mend_within(Some(table.id), block));
            self.set_blocks(table, &blocks, case);
        }
        if !self.conditions.is_empty() && self.mend_conditions(scope, case) {
            self.clamp_values(scope, case);
        }
    }

    fn clamp_values(&self, scope: Scope, case: &mut Case) {
        for field in self.fields_in(scope).filter(|field| !field.is_count()) {
            let ranges: Vec<_> = self.row_ranges(field, case).collect();
            for (row, range) in ranges.into_iter().enumerate() {
                let span = self.span(field, case, row);
                for value in &mut field.values_mut(case)[range] {
                    *value = clamp(clamp(*value, &span), &field.widest);
                }
            }
        }
        self.tables_in(scope).for_each(|table| self.blank_absent(table, case));
    }

    /// Clears what each row holds in the columns of other kinds.
    pub(super) fn blank_absent(&self, table: &Table, case: &mut Case) {
        for field in
            self.columns(table).iter().filter(|it| it.member.is_some() && it.width.is_none())
        {
            for row in 0..field.values(case).len() {
                if !self.is_present(field, case, row) {
                    field.values_mut(case)[row] = field.simplest();
                }
            }
        }
    }
}
