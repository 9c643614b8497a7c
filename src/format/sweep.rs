//! Every case, smallest first.
//!
//! A case is a sequence of choices, each counted from its simplest option, and its weight is their
//! sum. An odometer runs through the sequences of weight 0, then of weight 1, and so on.

use super::{Case, Field, Format, Int, Items, Kind, List, Source, Span, clamp};

/// After this many dead ends in a row, the bounds are taken to leave nothing more.
const PATIENCE: usize = 2_000_000;
/// What one more element weighs. Were it 1, most cases would be long rows of ones and twos.
const ELEMENT: Int = 6;

impl Format {
    pub fn sweep(&self) -> Sweep<'_> {
        Sweep {
            format: self,
            weight: 0,
            left: 0,
            dials: Vec::new(),
            turn: 0,
            has_heavier: false,
            is_complete: false,
        }
    }
}

pub struct Sweep<'a> {
    format: &'a Format,
    weight: Int,
    /// The weight that the case being built has yet to spend.
    left: Int,
    /// Each choice made, with the greatest that it can turn to.
    dials: Vec<(Int, Int)>,
    turn: usize,
    has_heavier: bool,
    /// Whether every case that the bounds allow has been given.
    pub is_complete: bool,
}

impl Iterator for Sweep<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        for _ in 0..PATIENCE {
            if self.is_complete {
                break;
            }
            (self.left, self.turn) = (self.weight, 0);
            let case = self.format.build(self).ok().filter(|_| self.left == 0);
            self.advance();
            if let Some(case) = case.filter(|case| self.format.allows(case)) {
                return Some(case);
            }
        }
        None
    }
}

pub struct DeadEnd;

impl Sweep<'_> {
    fn advance(&mut self) {
        while let Some((choice, most)) = self.dials.pop() {
            if choice < most {
                return self.dials.push((choice + 1, most));
            }
        }
        self.is_complete = !std::mem::take(&mut self.has_heavier);
        self.weight += 1;
    }

    /// A choice from `0..=most`, given that later choices can spend at most `later`.
    fn choose(&mut self, most: Int, later: Int) -> Result<Int, DeadEnd> {
        self.has_heavier |= most > self.left;
        if self.turn == self.dials.len() {
            let dial = ((self.left - later).max(0), most.min(self.left));
            if dial.0 > dial.1 {
                return Err(DeadEnd);
            }
            self.dials.push(dial);
        }
        let choice = self.dials[self.turn].0;
        self.turn += 1;
        self.left -= choice;
        Ok(choice)
    }

    /// A value by its rank in the order 0, 1, -1, 2, -2, which starts as near to zero as it can.
    fn value(&mut self, span: &Span, later: Int) -> Result<Int, DeadEnd> {
        let rank = self.choose(span.end() - span.start(), later)?;
        let origin = clamp(0, span);
        let (below, above) = (origin - span.start(), span.end() - origin);
        Ok(match rank {
            _ if rank > 2 * below => origin + rank - below,
            _ if rank > 2 * above => origin - rank + above,
            _ if rank % 2 == 1 => origin + (rank + 1) / 2,
            _ => origin - rank / 2,
        })
    }

    /// At least as much as the fields after this one can spend.
    fn later(&self, field: &Field) -> Int {
        let is_last = self.format.fields.last().is_some_and(|last| std::ptr::eq(last, field));
        if is_last { 0 } else { self.weight }
    }
}

impl Source for Sweep<'_> {
    type Error = DeadEnd;

    fn number(&mut self, field: &Field, span: Span) -> Result<Int, DeadEnd> {
        if let Kind::Number(_) = field.kind {
            return self.value(&span, self.later(field));
        }
        let (longest, affordable) = (span.end() - span.start(), self.left / ELEMENT);
        self.has_heavier |= longest > affordable;
        let extra = self.choose(longest.min(affordable), self.weight)?;
        self.left -= extra * (ELEMENT - 1);
        Ok(span.start() + extra)
    }

    fn list(
        &mut self,
        field: &Field,
        list: &List,
        length: usize,
        span: Span,
    ) -> Result<Vec<Int>, DeadEnd> {
        let mut values = Vec::with_capacity(length);
        let (low, high) = (*span.start(), *span.end());
        for index in 0..length {
            let later = self.later(field)
                + (length - 1 - index) as Int * (high - low).clamp(0, self.weight);
            match list.items {
                Items::Any | Items::Letters(_) => values.push(self.value(&span, later)?),
                Items::Increasing => {
                    let least = values.last().map_or(low, |last| last + 1);
                    values.push(least + self.choose(high - least, later)?);
                }
                Items::Distinct => {
                    let rank = self.choose(high - low - index as Int, later)?;
                    values
                        .extend((low..).filter(|value| !values.contains(value)).nth(rank as usize));
                }
                Items::Tree if index == 0 => {}
                Items::Tree => {
                    values.extend([1 + self.choose(index as Int - 1, later)?, index as Int + 1])
                }
            }
        }
        Ok(values)
    }
}
