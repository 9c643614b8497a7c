//! Whether a case keeps to all that the manifest says.

use super::{Case, Field, Format, Framing, Int, Notation, Scope, Table, point, size_of};

impl Format {
    /// The rules may have more to say: see `problem::Screen`.
    pub fn allows(&self, case: &Case) -> bool {
        self.allows_within(None, case)
            && (self.sums.is_empty() || self.keeps_sums(std::slice::from_ref(case)))
            && !self.reads_as_sentinel(case)
            && !self.reads_as_end(case)
    }

    /// For a case, or for one of its blocks.
    #[inline]
    fn allows_within(&self, scope: Scope, case: &Case) -> bool {
        // In input order, so that whatever a length or a bound names has passed already.
        let is_kept = |field| self.is_filled(field, case) && self.is_in_bounds(field, case);
        let has_no_flaw = |table: &Table| {
            table.structures.iter().all(|it| it.flaw(self, case).is_none())
                && self.all_blocks(table, case, |block| self.allows_within(Some(table.id), block))
        };
        self.fields_in(scope).all(is_kept)
            && self.tables_in(scope).all(has_no_flaw)
            && (self.conditions.is_empty() || self.meets_conditions(scope, case))
    }

    /// Whether no values of the numbers let a table have the rows that its structures need. Where
    /// they are too many to try, it is taken to be possible.
    pub fn is_impossible(&self, table: &Table) -> bool {
        const MOST_TRIES: Int = 2_100_000;
        let mut named = table.rows.fields();
        named.extend(table.columns.clone());
        let mut next = 0;
        while let Some(field) = named.get(next).map(|&id| &self.fields[id]) {
            let bounds = [&field.low, &field.high].into_iter().filter(|_| field.is_column());
            named.extend(bounds.chain(&field.width).flat_map(|expression| expression.fields()));
            next += 1;
        }
        named.sort_unstable();
        named.dedup();
        let numbers: Vec<&Field> =
            named.iter().map(|&id| &self.fields[id]).filter(|field| !field.is_column()).collect();
        let tries = numbers.iter().map(|field| size_of(&field.widest)).fold(1, Int::saturating_mul);
        let mut case = self.blank_case();
        let is_possible = |mut index: Int| {
            for field in &numbers {
                let size = size_of(&field.widest);
                field.put(&mut case, field.widest.start() + index % size);
                index /= size;
            }
            let rows = self.evaluate(&table.rows, &case, 0);
            table.structures.iter().all(|it| it.rows_allowed(self, &case).contains(&rows))
        };
        tries <= MOST_TRIES && !(0..tries).any(is_possible)
    }

    /// Whether every column holds as many values as the sizes say.
    pub(super) fn is_whole(&self, case: &Case) -> bool {
        self.is_whole_within(None, case)
    }

    fn is_whole_within(&self, scope: Scope, case: &Case) -> bool {
        let is_whole = |table: &Table| {
            self.all_blocks(table, case, |block| self.is_whole_within(Some(table.id), block))
        };
        self.fields_in(scope).all(|field| self.is_filled(field, case))
            && self.tables_in(scope).all(is_whole)
    }

    /// Inlined, as every generated case goes through it.
    #[inline(always)]
    fn is_in_bounds(&self, field: &Field, case: &Case) -> bool {
        let Some((low, high)) = field.constant_bounds().filter(|_| field.member.is_none()) else {
            return self.is_in_named_bounds(field, case);
        };
        field.values(case).iter().all(|&value| low <= value && value <= high)
    }

    /// For bounds that name other fields, and for columns that only some kinds hold.
    #[inline(never)]
    fn is_in_named_bounds(&self, field: &Field, case: &Case) -> bool {
        let values = field.values(case);
        let is_inside = |row: usize, values: &[Int]| {
            let is_present = self.is_present(field, case, row);
            let span =
                if is_present { self.span(field, case, row) } else { point(field.simplest()) };
            values.iter().all(|value| span.contains(value))
        };
        if field.has_fixed_bounds && field.member.is_none() {
            return is_inside(0, values);
        }
        self.row_ranges(field, case).enumerate().all(|(row, range)| is_inside(row, &values[range]))
    }

    /// A case of empty strings and lists cannot be told from the end of the input.
    fn reads_as_end(&self, case: &Case) -> bool {
        let is_blank = |field: &Field| !field.is_written || field.values(case).is_empty();
        matches!(self.framing, Framing::UntilEnd) && self.fields.iter().all(is_blank)
    }

    /// Statements often give bounds that take in their own last line, such as `0 0`.
    fn reads_as_sentinel(&self, case: &Case) -> bool {
        let Framing::UntilSentinel(sentinel) = &self.framing else { return false };
        // Nearly every case differs in its first number, and need not be written.
        let first = &self.fields[0];
        let is_number =
            first.is_written && first.letters.is_none() && first.notation == Notation::Plain;
        if is_number && first.values(case).first().is_some_and(|&value| value != sentinel[0]) {
            return false;
        }
        let mut text = String::new();
        self.write_case(case, &mut text);
        text.split_whitespace().zip(sentinel).all(|(token, &value)| token.parse() == Ok(value))
    }
}
