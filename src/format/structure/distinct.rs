//! `distinct`: values that all differ, or words or whole rows that do.

use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Cell, Dice, Flaw, Options, Structure, Validator, python, row_of};
use crate::format::{Case, Field, FieldId, Format, Int, Span, size_of};
use crate::text::join;

/// How far a repeated value looks for a free one near itself.
const NEARBY: usize = 16;
/// After so many vain draws for one row, it takes the first row that is free.
const REDRAWS_BEFORE_SPARE: usize = 8;
/// How often repeated rows are drawn again: for each row of the table, and on top of that.
const REDRAWS_A_ROW: usize = 20;
const SPARE_REDRAWS: usize = 1000;

#[derive(Debug)]
pub struct Distinct {
    pub columns: Vec<FieldId>,
    /// For a list in a block or in a kind of line: its values differ within each row.
    pub is_by_row: bool,
}

impl Distinct {
    /// The column, where single values are compared and not rows.
    fn values_field<'a>(&self, format: &'a Format) -> Option<&'a Field> {
        let [only] = self.columns[..] else { return None };
        Some(&format.fields[only])
            .filter(|field| field.width.is_none() || field.letters.is_none() || self.is_by_row)
    }

    /// The stretches of that column within which values must differ.
    fn lists(&self, format: &Format, field: &Field, case: &Case) -> Vec<Range<usize>> {
        match self.is_by_row {
            true => format.row_ranges(field, case).collect(),
            false => std::iter::once(0..field.values(case).len()).collect(),
        }
    }

    fn names(&self, format: &Format) -> String {
        join(self.columns.iter().map(|&id| &format.fields[id].name), " ")
    }

    /// For each column, where each row lies.
    fn layout(&self, format: &Format, case: &Case) -> Vec<Vec<Range<usize>>> {
        self.columns
            .iter()
            .map(|&id| format.row_ranges(&format.fields[id], case).collect())
            .collect()
    }

    fn row(
        &self,
        format: &Format,
        case: &Case,
        layout: &[Vec<Range<usize>>],
        row: usize,
    ) -> SmallVec<[Int; 4]> {
        let mut key = SmallVec::new();
        for (&id, ranges) in self.columns.iter().zip(layout) {
            let field = &format.fields[id];
            key.extend(field.width.as_ref().map(|_| ranges[row].len() as Int));
            key.extend_from_slice(&field.values(case)[ranges[row].clone()]);
        }
        key
    }

    /// Gives a row the values that come after `spare`, like an odometer. Says whether there are any.
    fn next_spare(&self, format: &Format, spare: &mut [Int], case: &mut Case, row: usize) -> bool {
        let mut wheel = 0;
        *spare.last_mut().expect("a column") += 1;
        while let Some(&id) = self.columns.get(wheel) {
            let span = format.span(&format.fields[id], case, row);
            spare[wheel] = spare[wheel].max(*span.start());
            if spare[wheel] <= *span.end() {
                format.fields[id].values_mut(case)[row] = spare[wheel];
                wheel += 1;
            } else if wheel == 0 {
                return false;
            } else {
                spare[wheel] = Int::MIN;
                wheel -= 1;
                spare[wheel] += 1;
            }
        }
        true
    }

    fn redraw_repeated_rows(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let layout = self.layout(format, case);
        let rows = layout[0].len();
        let mut redraws_left = REDRAWS_A_ROW * rows + SPARE_REDRAWS;
        let mut seen = FxHashSet::default();
        // Chance is slow to find the last free rows of a large table that is nearly full.
        let is_dense = rows > SPARE_REDRAWS
            && self.columns.iter().all(|&id| format.fields[id].width.is_none());
        let mut spare = vec![Int::MIN; self.columns.len()];
        for row in 0..rows {
            let (mut cap, mut redraws) = (dice.shape.cap.max(1), 0);
            while !seen.insert(self.row(format, case, &layout, row)) {
                let is_crowded =
                    is_dense && redraws >= REDRAWS_BEFORE_SPARE && cap >= format.max_magnitude();
                if is_crowded && self.next_spare(format, &mut spare, case, row) {
                    continue;
                }
                redraws += 1;
                if redraws_left == 0 {
                    return;
                }
                redraws_left -= 1;
                let cells =
                    self.columns.iter().zip(&layout).map(|(&id, ranges)| (id, ranges[row].clone()));
                dice.redraw(cells, case, row, cap);
                // Small values may all be used up.
                cap = (cap + cap / 2 + 1).min(format.max_magnitude().max(1));
            }
        }
    }
}

/// Moves each repeated value to a free one, if the span has that many.
pub(super) fn separate(values: &mut [Int], span: &Span, dice: &mut Dice) {
    if size_of(span) == values.len() as Int {
        values.iter_mut().zip(span.clone()).for_each(|(value, own)| *value = own);
    } else {
        let mut taken = FxHashSet::default();
        let mut spare = span.clone();
        let stride = dice.rng.random_range(1..=2);
        for value in values.iter_mut() {
            let nearby = (*value..=*span.end()).step_by(stride).take(NEARBY);
            *value = nearby.chain(&mut spare).find(|&free| taken.insert(free)).unwrap_or(*value);
        }
    }
    values.shuffle(dice.rng);
}

/// Makes the values rise and fall as the model's do.
fn order_like(values: &mut [Int], model: &[Int]) {
    let mut places: Vec<usize> = (0..values.len()).collect();
    places.sort_by_key(|&place| model[place]);
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    places.into_iter().zip(sorted).for_each(|(place, value)| values[place] = value);
}

impl Structure for Distinct {
    fn columns(&self) -> &[FieldId] {
        &self.columns
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        if let Some(field) = self.values_field(format) {
            let values = field.values(case);
            let index = self.lists(format, field, case).into_iter().find_map(|mut list| {
                let mut seen = FxHashSet::default();
                list.find(|&index| !seen.insert(values[index]))
            })?;
            let is_grid = field.width.is_some() && !self.is_by_row;
            let hint =
                ", in any of its rows; for each row by itself, put the row in brackets in `input`";
            let scope = if is_grid { hint } else { "" };
            let message = format!("{} must not repeat a value{scope}", field.name);
            return Some(Flaw { row: row_of(format, field, case, index), message });
        }
        let layout = self.layout(format, case);
        let mut seen = FxHashSet::default();
        let row =
            (0..layout[0].len()).find(|&row| !seen.insert(self.row(format, case, &layout, row)))?;
        Some(Flaw { row, message: format!("{} must not repeat a row", self.names(format)) })
    }

    fn validator(&self, format: &Format) -> Validator {
        let items = match self.values_field(format) {
            Some(field) if self.is_by_row => {
                format!(
                    "(row, it) for row, own in enumerate({}) for it in own or []",
                    python(field)
                )
            }
            Some(field) if field.width.is_some() => {
                format!("value for row in {} for value in row", python(field))
            }
            _ => format!(
                "zip({})",
                join(self.columns.iter().map(|&id| python(&format.fields[id])), ", ")
            ),
        };
        Validator {
            definition: "def distinct(items):
    spelled = [repr(item) for item in items]
    return len(set(spelled)) == len(spelled)
",
            call: format!("distinct({items})"),
        }
    }

    fn describe(&self, format: &Format) -> String {
        match self.values_field(format) {
            Some(field) if self.is_by_row => format!("no value repeats within one {}", field.name),
            Some(field) => format!("no value of {} repeats", field.name),
            None => format!("no two rows have the same {}", self.names(format)),
        }
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let field = self.values_field(format).filter(|it| it.has_fixed_bounds || self.is_by_row);
        let Some(field) = field else { return self.redraw_repeated_rows(dice, case) };
        for (row, list) in self.lists(format, field, case).into_iter().enumerate() {
            let span = format.span(field, case, row);
            let values = &mut field.values_mut(case)[list];
            let wished = dice.waves(self.columns[0]).map(|_| values.to_vec());
            separate(values, &span, dice);
            dice.order(values);
            wished.inspect(|wished| order_like(values, wished));
        }
    }

    fn spacing(&self) -> Option<Int> {
        (self.columns.len() == 1).then_some(1)
    }

    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        if self.is_by_row {
            return 0..=Int::MAX;
        }
        let choices = |field: &Field| {
            let table = format.table_of(field);
            let span = if field.has_fixed_bounds {
                format.span(field, case, 0)
            } else {
                field.widest.clone()
            };
            let Some(width) = &field.width else { return size_of(&span) };
            if format.varies(width) {
                // Shorter rows add fewer choices than one more value would.
                let longest = *format.widest(width, table).end();
                return (size_of(&span) + 1).saturating_pow(longest.clamp(0, 200) as u32);
            }
            let width = format.width(field, case, 0);
            match self.values_field(format) {
                Some(_) => size_of(&span).checked_div(width as Int).unwrap_or(Int::MAX),
                None => size_of(&span).saturating_pow(width as u32),
            }
        };
        0..=self.columns.iter().map(|&id| choices(&format.fields[id])).fold(1, Int::saturating_mul)
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        if let Some(field) = self.values_field(format) {
            let values = field.values(case);
            options.taken =
                if self.is_by_row { &values[values.len() - cell.place..] } else { values };
        }
    }

    /// A permutation that has lost an item keeps its order, and closes the gap.
    fn mend(&self, format: &Format, case: &mut Case) {
        let Some(field) = self.values_field(format) else { return };
        let span = format.extent(field, case);
        for list in self.lists(format, field, case) {
            let values = &mut field.values_mut(case)[list];
            if values.iter().any(|value| value > span.end()) {
                let mut sorted = values.to_vec();
                sorted.sort_unstable();
                for value in values {
                    *value = span.start() + sorted.partition_point(|other| other < value) as Int;
                }
            }
        }
    }
}
