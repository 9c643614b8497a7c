//! The other clauses that read a value, and so have a say when it is changed.

use super::Fitter;
use crate::format::condition::view::{ANYWHERE, Spot, Supposing, Unknown};
use crate::format::condition::{Clause, Index, PLACE, ROW};
use crate::format::{FieldId, Int, Span};

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    clause: &'a Clause,
    /// None for an axis that the clause does not have.
    offsets: [Option<Int>; 2],
    /// Whether the clause reads no later value of the same column.
    is_last: bool,
}

impl<'a> Fitter<'a> {
    pub(super) fn find_readers(&self) -> Vec<Vec<Reader<'a>>> {
        let conditions = &self.view.format.conditions;
        let mut readers = vec![Vec::new(); self.view.format.fields.len()];
        for clause in conditions.clauses.iter().filter(|clause| clause.scope == self.scope) {
            let offset = |index: &Option<Index>, axis: usize| match index {
                Some(Index::Along(own, offset)) if *own == axis => Some(Some(*offset)),
                None if clause.domain[axis].is_empty() => Some(None),
                _ => None,
            };
            let cells = conditions.cells_of(&clause.term).filter(|cell| cell.row.is_some());
            let mut cells: Vec<_> = cells
                .filter_map(|it| {
                    Some((it.field, [offset(&it.row, ROW)?, offset(&it.place, PLACE)?]))
                })
                .collect();
            cells.sort_unstable();
            cells.dedup();
            for (index, &(field, offsets)) in cells.iter().enumerate() {
                let is_last = cells.get(index + 1).is_none_or(|(next, _)| *next != field);
                readers[field].push(Reader { clause, offsets, is_last });
            }
        }
        readers
    }

    /// Whether the clauses that read a spot may hold with these values there. Those that also read
    /// later values of its column count only with `is_thorough`, as a pass will come to them.
    pub(super) fn suits(&self, spot: Spot, span: Span, is_thorough: bool) -> bool {
        if !self.view.format.fields[spot.field].is_column() {
            return self.suits_lookahead(spot, span, None);
        }
        let supposing = Supposing { tried: Some((Unknown::Value(spot), span)), assumed: None };
        self.readers[spot.field].iter().filter(|it| is_thorough || it.is_last).all(|reader| {
            let place = |own: usize, offset: Option<Int>| {
                offset.map(|it| usize::try_from(own as Int - it)).transpose()
            };
            match (place(spot.row, reader.offsets[ROW]), place(spot.place, reader.offsets[PLACE])) {
                (Ok(row), Ok(place)) => self.view.may_hold(reader.clause, [row, place], &supposing),
                _ => true,
            }
        })
    }

    /// The later values of its row, or the later numbers, whose bounds name a spot.
    pub(super) fn bounded_by(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let format = self.view.format;
        let is_bounded = move |&id: &FieldId| {
            let later = &format.fields[id];
            later.is_column() == format.fields[spot.field].is_column()
                && later.width.is_none()
                && later.scope == self.scope
                && (later.low.names(spot.field) || later.high.names(spot.field))
                && format.is_present(later, self.view.case(), spot.row)
        };
        (spot.field + 1..self.view.known)
            .filter(is_bounded)
            .map(move |field| Spot { field, ..spot })
    }

    pub(super) fn keeps_later_bounds(&self, spot: Spot, supposing: &Supposing) -> bool {
        self.bounded_by(spot).all(|later| {
            let field = &self.view.format.fields[later.field];
            let [low, high] =
                [&field.low, &field.high].map(|it| self.view.bound(it, Some(later.row), supposing));
            (*low.start()..=*high.end()).contains(&self.view.values(later.field)[later.index])
        })
    }

    pub(super) fn has_readers(&self, id: FieldId) -> bool {
        !self.readers[id].is_empty()
    }

    pub(super) fn suits_lookahead(
        &self,
        spot: Spot,
        span: Span,
        assumed: Option<&dyn Fn(FieldId, Int) -> Option<Int>>,
    ) -> bool {
        let supposing = Supposing { tried: Some((Unknown::Value(spot), span)), assumed };
        let clauses = self.view.format.conditions.clauses.iter();
        let mut clauses =
            clauses.filter(|it| it.scope == self.scope && it.depends.contains(&spot.field));
        clauses.all(|clause| self.view.may_hold(clause, ANYWHERE, &supposing))
    }
}
