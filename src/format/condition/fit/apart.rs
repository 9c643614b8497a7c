//! Changing a value of a column whose values must differ.

use rustc_hash::FxHashMap;

use super::Fitter;
use crate::format::condition::Clause;
use crate::format::condition::seek::first;
use crate::format::condition::view::{At, Spot, Supposing, Unknown};
use crate::format::{FieldId, Int, Span, point};

/// A column whose values must differ.
pub struct Apart {
    /// The index of each value.
    taken: FxHashMap<Int, usize>,
    /// No free value below this one will do.
    spare: Int,
}

impl Fitter<'_> {
    fn apart(&mut self, id: FieldId) -> &mut Apart {
        let values = self.view.values(id);
        let taken = || values.iter().copied().zip(0..).collect();
        self.apart.entry(id).or_insert_with(|| Apart { taken: taken(), spare: Int::MIN })
    }

    /// If another row has the value, the two swap, unless that row cannot take this one's.
    pub(super) fn write_apart(&mut self, spot: Spot, value: Int) -> bool {
        let old = self.view.values(spot.field)[spot.index];
        let holder =
            self.apart(spot.field).taken.get(&value).map(|&row| Spot { row, index: row, ..spot });
        if holder
            .is_some_and(|it| !self.span_of(it).contains(&old) || !self.suits(it, point(old), true))
        {
            return false;
        }
        self.write(spot, value);
        holder.into_iter().for_each(|holder| self.write(holder, old));
        let taken = &mut self.apart(spot.field).taken;
        taken.remove(&old);
        taken.extend(holder.map(|holder| (old, holder.index)));
        taken.insert(value, spot.index);
        true
    }

    /// Chance does not find the last free values, so these are taken in order.
    pub(super) fn write_spare(&mut self, spot: Spot, clause: &Clause, at: At) -> bool {
        let span = self.span_of(spot);
        let mut from = self.apart(spot.field).spare.max(*span.start());
        while from <= *span.end() {
            let test = |span: Span| {
                let supposing =
                    Supposing { tried: Some((Unknown::Value(spot), span.clone())), assumed: None };
                self.view.may_hold(clause, at, &supposing) && self.suits(spot, span, false)
            };
            let Some(value) = first(from, *span.end(), &test) else { break };
            from = value + 1;
            self.apart(spot.field).spare = from;
            if !self.apart(spot.field).taken.contains_key(&value) {
                return self.write_apart(spot, value);
            }
        }
        false
    }
}
