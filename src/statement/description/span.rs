//! The least and the greatest value of a term, from those of its fields.

use super::linear::{HUGE, Linear};
use crate::statement::language::Term;
use crate::statement::layout::{Field, Layout};

/// Either end, where nothing bounds it. The least is the first, so `is_high` can pick one.
pub type Span = [i128; 2];
const ENDLESS: i128 = HUGE * 1000;
pub const ANY: Span = [-ENDLESS, ENDLESS];

pub struct Spans<'a> {
    pub layout: &'a Layout,
    /// For a string, that of its length.
    pub fields: Vec<Span>,
}

pub fn is_finite(end: i128) -> bool {
    end.abs() <= HUGE
}

impl Spans<'_> {
    pub fn of_sum(&self, sum: &Linear) -> Span {
        let multiples = sum.parts.iter().map(|(part, factor)| product(self.of(part), [*factor; 2]));
        multiples.fold([sum.constant; 2], added)
    }

    pub fn of(&self, term: &Term) -> Span {
        if let Some(value) = term.constant() {
            return [value.clamp(ANY[0], ANY[1]); 2];
        }
        let (head, operands) = term.parts();
        let spans: Vec<_> = operands.iter().map(|it| self.of(it)).collect();
        match (term, head, &spans[..]) {
            (Term::Field(id), ..) => self.fields[*id],
            (Term::Name(_), ..) => [1, ENDLESS],
            _ if term.real().is_some() => {
                [f64::floor, f64::ceil].map(|round| round(term.real().unwrap_or(0.0)) as i128)
            }
            (_, "+", &[a, b]) => added(a, b),
            (_, "-", &[a, b]) => added(a, product(b, [-1; 2])),
            (_, "-", &[a]) => product(a, [-1; 2]),
            (_, "*", &[a, b]) => product(a, b),
            (_, "/", &[[low, high], [least @ (1..), _]]) => {
                [low.min(0), if is_finite(high) { high.max(0) / least + 1 } else { high }]
            }
            (_, "^", &[base @ [(0..), _], power @ [(0..), _]]) => {
                [0, 1].map(|end| base[end].saturating_pow(power[end].min(200) as u32).min(ENDLESS))
            }
            (_, "floor" | "ceil" | "_", &[inside, ..]) => inside,
            (_, "min", [_, ..]) => {
                [0, 1].map(|end| spans.iter().fold(ENDLESS, |least, it| least.min(it[end])))
            }
            (_, "max", [_, ..]) => {
                [0, 1].map(|end| spans.iter().fold(-ENDLESS, |most, it| most.max(it[end])))
            }
            (_, "sum", &[each]) => {
                let fields = operands[0].fields().into_iter().map(|id| &self.layout.fields[id]);
                fields
                    .flat_map(Field::counts)
                    .fold(each, |sum, count| product(sum, [0, self.of(count)[1]]))
            }
            _ => ANY,
        }
    }
}

fn added(a: Span, b: Span) -> Span {
    [0, 1].map(|end| {
        if a[end] == ANY[end] || b[end] == ANY[end] {
            ANY[end]
        } else {
            (a[end] + b[end]).clamp(ANY[0], ANY[1])
        }
    })
}

fn product(a: Span, b: Span) -> Span {
    let corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
        .map(|(own, other)| a[own].saturating_mul(b[other]).clamp(ANY[0], ANY[1]));
    [corners.into_iter().fold(ENDLESS, i128::min), corners.into_iter().fold(-ENDLESS, i128::max)]
}
