//! `increasing` and `nondecreasing`: a column in order, or each row of a grid.

use std::ops::Range;

use super::distinct::separate;
use super::{Cell, Dice, Flaw, Options, Structure, Validator, python, row_of};
use crate::format::{Case, FieldId, Format, Int, Span, size_of};

#[derive(Debug)]
pub struct Sorted {
    pub column: FieldId,
    /// Whether neighbours must differ.
    pub is_strict: bool,
}

impl Sorted {
    /// The stretches of the column's values that are each in order.
    fn lists(&self, format: &Format, case: &Case) -> Vec<Range<usize>> {
        let field = &format.fields[self.column];
        match field.width {
            Some(_) => format.row_ranges(field, case).collect(),
            None => std::iter::once(0..field.values(case).len()).collect(),
        }
    }

    fn least_step(&self) -> Int {
        self.is_strict.into()
    }

    fn order(&self) -> &'static str {
        if self.is_strict { "increasing" } else { "nondecreasing" }
    }
}

impl Structure for Sorted {
    fn columns(&self) -> &[FieldId] {
        std::slice::from_ref(&self.column)
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let field = &format.fields[self.column];
        let values = field.values(case);
        let mut later = self.lists(format, case).into_iter().flat_map(|list| list.skip(1));
        let index = later.find(|&index| values[index] < values[index - 1] + self.least_step())?;
        Some(Flaw {
            row: row_of(format, field, case, index),
            message: format!("{} must be in {} order", field.name, self.order()),
        })
    }

    fn validator(&self, format: &Format) -> Validator {
        let field = &format.fields[self.column];
        let lists =
            if field.width.is_some() { python(field) } else { format!("[{}]", python(field)) };
        let rank = match &field.letters {
            Some(alphabet) => format!("{}.index", serde_json::Value::from(alphabet.as_str())),
            None => "int".into(),
        };
        Validator {
            definition: "def rises(lists, rank, step):
    return all(rank(a) + step <= rank(b) for items in lists if items for a, b in zip(items, items[1:]))
",
            call: format!("rises({lists}, {rank}, {})", self.least_step()),
        }
    }

    fn describe(&self, format: &Format) -> String {
        let field = &format.fields[self.column];
        let scope = if field.width.is_some() { " in each row" } else { "" };
        format!("{} is {}{scope}", field.name, self.order())
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let field = &format.fields[self.column];
        for (row, list) in self.lists(format, case).into_iter().enumerate() {
            let span = match field.width {
                Some(_) => format.span(field, case, row),
                None => format.extent(field, case),
            };
            let values = &mut field.values_mut(case)[list];
            if self.is_strict {
                separate(values, &span, dice);
            }
            values.sort_unstable();
        }
    }

    fn spacing(&self) -> Option<Int> {
        Some(self.least_step())
    }

    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        let field = &format.fields[self.column];
        let is_limited = self.is_strict && field.width.is_none() && field.has_fixed_bounds;
        0..=if is_limited { size_of(&format.extent(field, case)) } else { Int::MAX }
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        let field = &format.fields[self.column];
        let starts_a_list = field.width.is_some() && cell.place == 0;
        if let Some(last) = field.values(case).last().filter(|_| !starts_a_list) {
            options.at_least(last + self.least_step());
        }
    }
}
