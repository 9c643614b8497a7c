//! `disjoint`: closed intervals in any order, no two of which share a point.

use super::pair::Pair;
use super::{Cell, Dice, Flaw, Options, Structure, Validator, draw};
use crate::format::{Case, Expression, FieldId, Format, Int, Operator, Span, clamp, size_of};

#[derive(Debug)]
pub struct Disjoint {
    ends: Pair,
}

impl Disjoint {
    pub fn new(ends: [FieldId; 2]) -> Self {
        Self { ends: Pair(ends) }
    }
}

impl Structure for Disjoint {
    fn columns(&self) -> &[FieldId] {
        &self.ends.0
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let flaw = |row, rule: String| {
            let message = format!("the intervals {} must {rule}", self.ends.names(format));
            Some(Flaw { row, message })
        };
        let intervals = self.ends.rows(format, case);
        if let Some(row) = intervals.iter().position(|[left, right]| left > right) {
            return flaw(row, "not end before they start".into());
        }
        let mut order: Vec<usize> = (0..intervals.len()).collect();
        order.sort_unstable_by_key(|&row| intervals[row]);
        let rows = order.windows(2).find(|rows| intervals[rows[0]][1] >= intervals[rows[1]][0])?;
        flaw(rows[0].max(rows[1]), format!("be disjoint, but two hold {}", intervals[rows[1]][0]))
    }

    fn validator(&self, format: &Format) -> Validator {
        Validator {
            definition: "def are_disjoint(intervals):
    ends = [end for left, right in sorted(intervals) for end in (2 * left, 2 * right + 1)]
    return all(a < b for a, b in zip(ends, ends[1:]))
",
            call: format!("are_disjoint({})", self.ends.python(format)),
        }
    }

    fn describe(&self, format: &Format) -> String {
        format!("{} are closed intervals, no two of which share a point", self.ends.names(format))
    }

    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        let length = least_length(&self.ends, format, case);
        0..=(size_of(&possible_starts(&self.ends, length, format, case)) + length) / (length + 1)
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        lay_apart(&self.ends, least_length(&self.ends, dice.format, case), dice, case);
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        let [left, right] = self.ends.0;
        if self.flaw(format, case).is_some() {
            options.at_most(Int::MIN);
        } else if cell.field == right
            && let Some(&start) = format.fields[left].values(case).get(cell.row)
        {
            options.at_least(start);
        }
    }
}

/// The `k` of a bound such as `r = ["l+k", 1e9]`, and otherwise 0.
pub(super) fn least_length(ends: &Pair, format: &Format, case: &Case) -> Int {
    let Expression::Binary(Operator::Add, terms) = &ends.fields(format)[1].low else { return 0 };
    let left = Expression::field(ends.0[0]);
    match &**terms {
        [start, length] | [length, start] if *start == left && !format.varies(length) => {
            format.evaluate(length, case, 0).clamp(0, Int::MAX / Int::from(u32::MAX))
        }
        _ => 0,
    }
}

/// Where an interval can start, if its right end is at least `length` further on.
fn possible_starts(ends: &Pair, length: Int, format: &Format, case: &Case) -> Span {
    let [left, right] = ends.extents(format, case);
    *left.start()..=(right.end() - length).min(*left.end())
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Random,
    /// Each ends just before the next begins.
    Tiling,
    Shortest,
    /// The shortest, with no space between them.
    Packed,
}

/// Makes the rows disjoint intervals of at least this length, if there is room for them.
pub(super) fn lay_apart(ends: &Pair, length: Int, dice: &mut Dice, case: &mut Case) {
    let format = dice.format;
    let [left, right] = ends.fields(format);
    // The starts keep the order in which they were drawn, in case that is promised too.
    let rows = ends.order(format, case);
    let bounds = possible_starts(ends, length, format, case);
    let needed = draw::room_for(rows.len(), length + 1);
    if rows.is_empty() || needed > size_of(&bounds) {
        return;
    }
    let forms = [Form::Random, Form::Tiling, Form::Shortest, Form::Packed];
    let form = draw::form(dice, rows.len(), &forms);
    let (low, high) = draw::window(dice, left, &bounds, 2 * needed).into_inner();
    let low = if form == Form::Packed { high - needed + 1 } else { low };
    let mut starts = draw::spaced(dice, rows.len(), length + 1, &(low..=high));
    if form == Form::Tiling {
        starts[0] = low;
    }
    for (rank, (&row, &start)) in rows.iter().zip(&starts).enumerate() {
        let furthest = starts.get(rank + 1).map_or(high + length, |next| next - 1);
        let end = match form {
            Form::Random => dice.uniform(&(start + length..=furthest)),
            Form::Tiling => furthest,
            Form::Shortest | Form::Packed => start + length,
        };
        left.values_mut(case)[row] = start;
        // The bounds may also limit the length.
        right.values_mut(case)[row] = clamp(end, &format.span(right, case, row));
    }
}
