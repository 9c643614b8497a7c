//! How many cases fit in one input.

use super::{
    Case, Expression, FieldId, Format, Int, MOST_IN_A_COLUMN, Role, Scope, Variable, clamp,
    last_where,
};

/// What an input holds where the contest gives no number of cases, so that a solution which the
/// contest accepts does not time out here.
const UNSTATED_CASES: usize = 10_000;
const UNSTATED_VALUES: usize = 200_000;
/// What the cases of an input hold together, for bounds that multiply to more than a contest would
/// ever send.
pub const MOST_VALUES: usize = 2_000_000;

/// A bound on a total over the cases of an input.
#[derive(Clone, Debug)]
pub struct Sum {
    pub term: Expression,
    /// Set if the term is added once for each row of this table, and not once for the case.
    pub table: Option<usize>,
    pub most: Int,
}

impl Format {
    /// What one case adds to a sum.
    pub(super) fn total(&self, sum: &Sum, case: &Case) -> Int {
        match sum.table {
            Some(table) => self.total_of_rows(&sum.term, table, None, case),
            None => self.evaluate(&sum.term, case, 0),
        }
    }

    /// Rows of a kind that lacks a column of the term add nothing.
    fn total_of_rows(&self, term: &Expression, table: usize, scope: Scope, case: &Case) -> Int {
        if let Some(outer) = self.way_down(scope, self.tables[table].scope) {
            let blocks = self.blocks(outer, case).unwrap_or_default();
            let totals =
                blocks.iter().map(|it| self.total_of_rows(term, table, Some(outer.id), it));
            return totals.fold(0, Int::saturating_add);
        }
        let named = term.fields();
        let rows = (0..self.rows(&self.tables[table], case))
            .filter(|&row| named.iter().all(|&id| self.is_present(&self.fields[id], case, row)));
        rows.map(|row| self.evaluate(term, case, row)).fold(0, Int::saturating_add)
    }

    /// The same for a case not yet made, whose rows are taken to be alike.
    pub(super) fn estimate(&self, sum: &Sum, value: &impl Fn(Variable) -> Int) -> Int {
        let rows = self.enclosing(sum.table).map(|table| table.rows.evaluate(value));
        rows.fold(sum.term.evaluate(value), Int::saturating_mul)
    }

    /// What a case adds to a sum if one field has `value`, and the others their least.
    fn least_total(&self, sum: &Sum, own: Option<(FieldId, Int)>) -> Int {
        self.estimate(sum, &|variable| match own {
            Some((id, value)) if variable.field() == Some(id) => value,
            _ => *self.widest_of(variable, None).start(),
        })
    }

    /// The greatest value that a field's bounds, the sums and the conditions allow.
    pub fn greatest(&self, id: FieldId) -> Int {
        last_where(&(*self.fields[id].widest.start()..=self.highest_allowed(id)), |value| {
            self.sums.iter().all(|sum| self.least_total(sum, Some((id, value))) <= sum.most)
        })
    }

    /// The same for the number of cases, where the contest bounds it.
    pub fn most_cases(&self) -> Option<usize> {
        let by_sums = self.sums.iter().map(|sum| sum.most / self.least_total(sum, None).max(1));
        Some(by_sums.fold(self.max_cases? as Int, Int::min) as usize)
    }

    /// The sums that a case must keep to, if `cases` like it are to fit in one input.
    pub(super) fn shares(&self, cases: usize, most_values: usize) -> Vec<Sum> {
        let share = |sum: &Sum| Sum { most: sum.most / cases as Int, ..sum.clone() };
        let mut sums: Vec<Sum> = self.sums.iter().map(share).collect();
        for (index, table) in self.tables.iter().enumerate() {
            let most = if cases == 1 {
                most_values
            } else {
                let own = (self.most_values() / cases).saturating_sub(self.fields.len());
                own / self.fields.iter().filter(|field| field.is_column()).count()
            };
            for column in self.columns(table) {
                let term = column.width.clone().unwrap_or(Expression::Constant(1));
                let is_short = |size: FieldId| *self.fields[size].widest.end() <= most as Int;
                let is_short_list = column.width.is_none()
                    && table.scope.is_none()
                    && matches!(table.rows, Expression::Variable(Variable::Field(size)) if is_short(size));
                if !is_short_list {
                    sums.push(Sum { term, table: Some(index), most: most as Int });
                }
            }
        }
        sums
    }

    fn most_values(&self) -> usize {
        if self.max_cases.is_some() { MOST_VALUES } else { UNSTATED_VALUES }
    }

    /// The space in an empty input, for at most `batch` cases.
    pub fn room(&self, batch: usize) -> Room<'_> {
        Room {
            format: self,
            cases: self.max_cases.unwrap_or(UNSTATED_CASES).min(batch),
            values: self.most_values(),
            sums: self.sums.iter().map(|sum| sum.most).collect(),
            is_empty: true,
        }
    }

    /// Whether cases that are each legal also keep to the sums together.
    pub(super) fn keeps_sums(&self, cases: &[Case]) -> bool {
        self.sums.iter().all(|sum| {
            cases.iter().map(|case| self.total(sum, case)).fold(0, Int::saturating_add) <= sum.most
        })
    }
}

/// The space left in an input that is being filled.
#[derive(Clone)]
pub struct Room<'a> {
    format: &'a Format,
    pub cases: usize,
    values: usize,
    /// What is left of each of the format's sums.
    sums: Vec<Int>,
    is_empty: bool,
}

impl Room<'_> {
    /// A first case always fits.
    pub fn fits(&self, case: &Case) -> bool {
        let mut sums = self.format.sums.iter().zip(&self.sums);
        self.is_empty
            || (self.cases > 0
                && case.size() <= self.values
                && sums.all(|(sum, &left)| self.format.total(sum, case) <= left))
    }

    /// Takes the space for a case, if there is enough.
    pub fn admit(&mut self, case: &Case) -> bool {
        if !self.fits(case) {
            return false;
        }
        for (sum, left) in self.format.sums.iter().zip(&mut self.sums) {
            *left = left.saturating_sub(self.format.total(sum, case));
        }
        self.cases = self.cases.saturating_sub(1);
        self.values = self.values.saturating_sub(case.size());
        self.is_empty = false;
        true
    }

    /// About how great the sizes can be if the input is to hold all its cases.
    pub fn even_length(&self) -> usize {
        let format = self.format;
        let shares = format.shares(self.cases, MOST_IN_A_COLUMN);
        let longest = *format.length_span().end() as Int;
        let fits = |length: Int| {
            let value = |variable: Variable| match variable.field() {
                None => 1,
                Some(field) => {
                    let field = &format.fields[field];
                    clamp(if field.role == Role::Size { length } else { 0 }, &field.widest)
                }
            };
            shares.iter().all(|sum| format.estimate(sum, &value) <= sum.most)
        };
        last_where(&(0..=longest), fits) as usize
    }

    pub fn divided(mut self, divisor: usize) -> Self {
        self.cases = self.cases.div_ceil(divisor);
        self.values /= divisor;
        self.sums.iter_mut().for_each(|left| *left /= divisor as Int);
        self
    }
}
