//! Cases that are made from other cases: between two of them, or with rows moved and repeated.
//! Any of them may break a bound.

use super::{Case, Field, Format, Int, Role, Table};

impl Format {
    /// The fields whose values can change one at a time: all but sizes, tags and the vertices of edges.
    fn loose_fields(&self) -> impl Iterator<Item = &Field> + Clone {
        let is_loose = |&(id, field): &(usize, &Field)| match field.role {
            Role::Value => true,
            Role::Label => {
                let mut structures = self.tables.iter().flat_map(|table| &table.structures);
                let is_edge = structures.any(|it| it.columns().contains(&id));
                field.kinds.is_empty() && (field.letters.is_some() || !is_edge)
            }
            Role::Size | Role::RowCount => false,
        };
        self.fields.iter().enumerate().filter(is_loose).map(|(_, field)| field)
    }

    /// The sizes and the edges of `case`, with the values of `other` wherever they fit.
    pub fn refilled(&self, case: &Case, other: &Case) -> Case {
        let mut refilled = case.clone();
        for field in self.loose_fields() {
            if field.values(case).len() == field.values(other).len() {
                field.values_mut(&mut refilled).copy_from_slice(field.values(other));
            }
        }
        refilled
    }

    /// Where two cases of the same sizes differ: in which numbers, and at which indices of columns.
    fn differences(&self, a: &Case, b: &Case) -> (Vec<&Field>, Vec<usize>) {
        let changed = self.loose_fields().filter(|field| field.values(a) != field.values(b));
        let (columns, numbers): (Vec<_>, Vec<_>) = changed.partition(|field| field.is_column());
        let longest = columns.iter().map(|field| field.values(a).len()).max().unwrap_or(0);
        let differs = |&index: &usize| {
            columns.iter().any(|field| field.values(a).get(index) != field.values(b).get(index))
        };
        (numbers, (0..longest).filter(differs).collect())
    }

    /// `case` with some numbers, and its columns at some indices, as they are in `other`.
    fn spliced(&self, case: &Case, other: &Case, numbers: &[&Field], indices: &[usize]) -> Case {
        let mut spliced = case.clone();
        for field in numbers {
            field.put(&mut spliced, field.at(other, 0));
        }
        for field in self.loose_fields().filter(|field| field.is_column()) {
            let (values, others) = (field.values_mut(&mut spliced), field.values(other));
            for &index in indices.iter().filter(|&&index| index < others.len()) {
                values[index] = others[index];
            }
        }
        spliced
    }

    /// `case` with one item of `other`: the last that differs, then the one before, and so on.
    pub fn transplants<'a>(
        &'a self,
        case: &'a Case,
        other: &'a Case,
    ) -> impl Iterator<Item = Case> + 'a {
        let (_, indices) = self.differences(case, other);
        indices.into_iter().rev().map(|index| self.spliced(case, other, &[], &[index]))
    }

    /// How many numbers and items two cases of the same sizes differ in.
    pub fn distance(&self, a: &Case, b: &Case) -> usize {
        let (numbers, indices) = self.differences(a, b);
        numbers.len() + indices.len()
    }

    /// Cases about halfway between two of the same sizes; none if those are one step apart.
    pub fn between<'a>(&'a self, a: &'a Case, b: &'a Case) -> impl Iterator<Item = Case> + 'a {
        let (numbers, indices) = self.differences(a, b);
        let half = (numbers.len() + indices.len()) / 2;
        let halves = [(a, b), (b, a)].into_iter().map(move |(case, other)| {
            let taken = half.min(numbers.len());
            self.spliced(case, other, &numbers[..taken], &indices[..half - taken])
        });
        // Where one field bounds another, the mean of two legal cases is still legal.
        let mean = std::iter::once_with(|| {
            let mut mean = a.clone();
            for field in self.loose_fields() {
                for (value, other) in field.values_mut(&mut mean).iter_mut().zip(field.values(b)) {
                    *value += (other - *value) / 2;
                }
            }
            mean
        });
        halves.chain(mean).filter(move |case| case != a && case != b)
    }

    /// The first row of a longest table in which two cases of the same sizes differ.
    pub fn differing_row(&self, a: &Case, b: &Case) -> Option<usize> {
        let mut columns = self.longest_tables(a).flat_map(|table| self.columns(table));
        columns.find_map(|field| {
            let differs = |cells: std::ops::Range<usize>| {
                field.values(a).get(cells.clone()) != field.values(b).get(cells)
            };
            self.row_ranges(field, a).position(differs)
        })
    }

    /// The rows of the longest table.
    pub fn row_count(&self, case: &Case) -> usize {
        self.tables_in(None).map(|table| self.rows(table, case)).max().unwrap_or(0)
    }

    /// Lists of one length, such as `a[n]` and `b[n]`, belong together row by row.
    fn longest_tables<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = &'a Table> {
        let most = self.row_count(case);
        self.tables_in(None).filter(move |table| self.rows(table, case) == most)
    }

    /// The case with the rows of its longest tables picked in this order, any of them many times.
    pub fn with_rows(&self, case: &Case, order: &[usize]) -> Case {
        let mut picked = case.clone();
        for table in self.longest_tables(case) {
            self.copy_rows(table, case, order, &mut picked);
            self.resize(&table.rows, order.len() as Int, &mut picked);
        }
        picked
    }

    /// The case with the rows of `other` after its own, if the sizes can be made to suit.
    pub fn stacked(&self, case: &Case, other: &Case) -> Option<Case> {
        let mut stacked = case.clone();
        for table in self.longest_tables(other) {
            for field in &self.fields[table.columns.start..table.inner.end] {
                field.set(&mut stacked, [field.values(case), field.values(other)].concat());
            }
            let rows = self.rows(table, case) + self.rows(table, other);
            self.resize(&table.rows, rows as Int, &mut stacked);
        }
        Some(stacked).filter(|stacked| self.is_whole(stacked))
    }
}
