//! Sizes that trade against each other, as n and m do under a bound on n*m.

use rand::seq::IndexedRandom;

use super::{
    Case, Field, FieldId, Format, Int, MOST_IN_A_COLUMN, Rng, Shape, Span, Sum, Variable, clamp,
    last_where,
};

/// What a field that has not been drawn yet is taken to be. Under a bound on n*m, the first three
/// give tall, square and wide grids.
#[derive(Clone, Copy, PartialEq)]
pub enum Later {
    Least,
    /// As great as the field that is being drawn.
    Equal,
    Greatest,
    /// This one as great as it can be, and the others at their least.
    Favouring(FieldId),
}

impl Later {
    pub fn choose(shape: &Shape, rng: &mut Rng) -> Self {
        let any = || *[Self::Least, Self::Equal, Self::Greatest].choose(rng).expect("not empty");
        shape.favourite.map_or_else(any, Self::Favouring)
    }

    /// Nothing where the field may be as small as it needs to.
    pub fn value(self, id: FieldId, field: &Field, own: Int, shape: &Shape) -> Option<Int> {
        let wanted = if field.is_count() { *shape.length.end() as Int } else { shape.cap };
        match self {
            Self::Equal => Some(clamp(own.min(wanted), &field.widest)),
            _ if self == Self::Greatest || self == Self::Favouring(id) => {
                Some(clamp(wanted, &field.widest))
            }
            _ => None,
        }
    }
}

/// A field that is being drawn, after those of the case so far.
pub struct Draw<'a> {
    pub format: &'a Format,
    pub shape: &'a Shape,
    pub id: FieldId,
    pub case: &'a Case,
}

impl Draw<'_> {
    /// The greatest value of `span` that leaves the later fields their part of a sum.
    pub fn ceiling(&self, sum: &Sum, later: Later, span: &Span) -> Int {
        let format = self.format;
        let is_in_one_row = |favourite: &FieldId| {
            format.fields[*favourite].is_column() && sum.term.names(*favourite)
        };
        last_where(span, |own| {
            let value = |variable| self.assumed(variable, own, later);
            let total = match self.shape.favourite.filter(is_in_one_row) {
                None => format.estimate(sum, &value),
                // One row has it at its greatest, and the others at its least.
                Some(favourite) => {
                    let least = |variable: Variable| match variable.field() == Some(favourite) {
                        true => *format.fields[favourite].widest.start(),
                        false => value(variable),
                    };
                    let extra = sum.term.evaluate(&value).saturating_sub(sum.term.evaluate(&least));
                    format.estimate(sum, &least).saturating_add(extra)
                }
            };
            total <= sum.most
        })
    }

    /// The same where the favourite's own bound falls as this field rises.
    pub fn room_for_favourite(&self, span: &Span) -> Int {
        let Some(favourite) = self.shape.favourite else { return *span.end() };
        let high = |own| {
            let high = &self.format.fields[favourite].high;
            high.evaluate(&|variable| self.assumed(variable, own, Later::Least))
        };
        last_where(span, |own| high(own) >= high(*span.start()))
    }

    fn assumed(&self, variable: Variable, own: Int, later: Later) -> Int {
        let Some(other) = variable.field() else { return 1 };
        let field = &self.format.fields[other];
        if other == self.id {
            return own;
        }
        if other < self.id && (!field.is_column() || variable == Variable::Outer(other)) {
            return field.values(self.case).iter().copied().max().unwrap_or(0);
        }
        let least = *field.widest.start();
        let value = later.value(other, field, own, self.shape).unwrap_or(least);
        if later != Later::Favouring(other) {
            return value;
        }
        value.min(field.high.evaluate(&|it| self.assumed(it, own, Later::Least))).max(least)
    }
}

impl Format {
    /// The sizes that cannot all be at their bounds at once, or may not.
    pub fn rivals(&self) -> Vec<FieldId> {
        let top = |variable| *self.widest_of(variable, None).end();
        let shares = self.shares(1, MOST_IN_A_COLUMN);
        let by_sums = shares.iter().filter(|sum| self.estimate(sum, &top) > sum.most).map(|sum| {
            let rows = self.enclosing(sum.table).flat_map(|table| table.rows.fields());
            rows.chain(sum.term.fields()).collect()
        });
        let by_bounds = self.fields.iter().enumerate().filter_map(|(id, field)| {
            let is_held_down = field.high.evaluate(&top) < *field.widest.end();
            is_held_down.then(|| [field.high.fields(), vec![id]].concat())
        });
        let by_conditions = self.conditions.clauses.iter().map(|clause| clause.named.clone());
        let mut rivals = Vec::new();
        for mut group in by_sums.chain(by_bounds).chain(by_conditions) {
            group.retain(|&id| self.fields[id].is_count());
            if group.iter().any(|&id| id != group[0]) {
                rivals.extend(group);
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }
}
