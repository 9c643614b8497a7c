//! Two columns of numbers that go together: the ends of intervals, or the coordinates of points.

use super::python;
use crate::format::{Case, Field, FieldId, Format, Int, Span};

#[derive(Debug)]
pub struct Pair(pub [FieldId; 2]);

impl Pair {
    pub fn fields<'a>(&self, format: &'a Format) -> [&'a Field; 2] {
        self.0.map(|id| &format.fields[id])
    }

    pub fn names(&self, format: &Format) -> String {
        let [first, second] = self.fields(format);
        format!("{} {}", first.name, second.name)
    }

    /// A list of tuples, in the code of a validator.
    pub fn python(&self, format: &Format) -> String {
        let [first, second] = self.fields(format).map(python);
        format!("list(zip({first}, {second}))")
    }

    pub fn extents(&self, format: &Format, case: &Case) -> [Span; 2] {
        self.fields(format).map(|field| format.extent(field, case))
    }

    /// How many rows the numbers of the case call for.
    pub fn count(&self, format: &Format, case: &Case) -> usize {
        format.table_of(self.fields(format)[0]).map_or(0, |table| format.rows(table, case))
    }

    /// The rows that have both values so far.
    pub fn rows(&self, format: &Format, case: &Case) -> Vec<[Int; 2]> {
        let [first, second] = self.fields(format).map(|field| field.values(case));
        first.iter().zip(second).map(|(&a, &b)| [a, b]).collect()
    }

    pub fn set(&self, format: &Format, case: &mut Case, rows: &[[Int; 2]]) {
        for (side, field) in self.fields(format).into_iter().enumerate() {
            field.set(case, rows.iter().map(|row| row[side]).collect());
        }
    }

    /// The rows, by the value that the first column holds.
    pub fn order(&self, format: &Format, case: &Case) -> Vec<usize> {
        let first = self.fields(format)[0].values(case);
        let mut order: Vec<usize> = (0..first.len()).collect();
        order.sort_by_key(|&row| first[row]);
        order
    }

    /// Replaces all the rows. The first column keeps the order in which it was drawn, so a fill such
    /// as "ascending", or the promise `increasing`, still holds.
    pub fn replace(&self, format: &Format, case: &mut Case, mut rows: Vec<[Int; 2]>) {
        rows.sort_unstable();
        let mut placed = rows.clone();
        for (row, values) in self.order(format, case).into_iter().zip(rows) {
            placed[row] = values;
        }
        self.set(format, case, &placed);
    }
}
