//! Random cases of a given shape.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use smallvec::SmallVec;

use super::layout::{Chooser, Run};
use super::room::MOST_VALUES;
use super::{
    Case, Field, FieldId, Fill, Format, Int, Rng, Role, Shape, Span, Sum, Table, Variable, clamp,
    last_where,
};

/// How many cases are drawn for one that keeps to the bounds.
const TRIES: usize = 20;

impl Format {
    /// A case of this shape that the format allows; none if several tries all break the bounds.
    pub fn random(&self, shape: &Shape, rng: &mut Rng) -> Option<Case> {
        let sums = self.shares(shape.cases, shape.most_values);
        let mut dice = Dice { format: self, shape, rng, sums, kept: SmallVec::new(), leader: 0 };
        let mut values_tried = 0;
        for _ in 0..TRIES {
            let Some(case) = dice.case() else { continue };
            if self.allows(&case) {
                return Some(case);
            }
            values_tried += case.size();
            if values_tried > MOST_VALUES {
                break;
            }
        }
        None
    }
}

/// Draws the fields of a case in order, so that each knows the bounds that earlier ones set.
pub struct Dice<'a> {
    pub format: &'a Format,
    pub shape: &'a Shape,
    pub rng: &'a mut Rng,
    sums: Vec<Sum>,
    /// After a restart, the numbers that keep their values.
    kept: SmallVec<[(FieldId, Int); 4]>,
    /// Which of the sizes is sure to have the shape's length.
    leader: usize,
}

/// A structure needs another number of rows, so the case has to be begun again.
pub struct Restart;

impl Chooser for Dice<'_> {
    type Stop = Restart;

    /// A fill, such as "ascending", and a structure each shape a column as a whole.
    fn is_by_column(&self) -> bool {
        true
    }

    #[inline(always)]
    fn values(&mut self, run: Run, case: &mut Case) -> Result<(), Restart> {
        let Some(table) = self.format.table_of(run.field) else {
            let value = self.number(run.id, case);
            run.field.put(case, value);
            return Ok(());
        };
        let values = self.column(&run, case);
        run.field.set(case, values);
        for structure in &table.structures {
            if structure.columns().iter().max() == Some(&run.id) {
                structure.arrange(self, case);
            }
        }
        Ok(())
    }

    #[inline]
    fn begin_table(&mut self, table: &Table, _rows: usize, case: &mut Case) -> Result<(), Restart> {
        if table.structures.is_empty() { Ok(()) } else { self.settle_rows(table, case) }
    }
}

impl Dice<'_> {
    fn case(&mut self) -> Option<Case> {
        let format = self.format;
        self.kept.clear();
        let sizes = format.sizes().count();
        self.leader = if sizes > 1 { self.rng.random_range(0..sizes) } else { 0 };
        // Each restart should settle one more field.
        (0..=format.fields.len()).find_map(|_| format.build(self).ok())
    }

    #[inline(always)]
    fn number(&mut self, id: FieldId, case: &mut Case) -> Int {
        let field = &self.format.fields[id];
        let span = self.open_span(field, case, 0);
        if let Some(&(_, value)) = self.kept.iter().rfind(|(kept, _)| *kept == id) {
            return clamp(value, &(*span.start()..=self.ceiling(id, &span, case)));
        }
        let (low, high) = self.wanted(field, &span).into_inner();
        let high = self.ceiling(id, &(*span.start()..=high), case);
        let span = low.min(high)..=high;
        if field.is_count() {
            self.uniform(&span).max(0)
        } else {
            self.value(&self.shape.numbers, &span)
        }
    }

    /// The bounds of a field. Where earlier fields leave it no value, as `l = 100` does for
    /// `r = ["l+1", 100]`, one of them gives way.
    fn open_span(&self, field: &Field, case: &mut Case, row: usize) -> Span {
        let format = self.format;
        let span = format.span(field, case, row);
        if !span.is_empty() {
            return span;
        }
        let gap = span.start().saturating_sub(*span.end());
        for earlier in field.low.fields().into_iter().chain(field.high.fields()).rev() {
            let earlier = &format.fields[earlier];
            let place = if earlier.is_column() { row } else { 0 };
            let before = earlier.values(case)[place];
            // Tables have been built to the sizes, so those stay.
            if earlier.is_count() {
                continue;
            }
            for moved in [before.saturating_sub(gap), before.saturating_add(gap)] {
                earlier.values_mut(case)[place] = clamp(moved, &format.span(earlier, case, row));
                let opened = format.span(field, case, row);
                if !opened.is_empty() {
                    return opened;
                }
            }
            earlier.values_mut(case)[place] = before;
        }
        // The case will be turned down. Until then its values stay within what the field can hold.
        let fallback = clamp(*span.start(), &field.widest);
        fallback..=fallback
    }

    /// The greatest value of `span` that leaves the later fields their part of every sum.
    fn ceiling(&mut self, id: FieldId, span: &Span, case: &Case) -> Int {
        let format = self.format;
        let mut ceiling = *span.end();
        let mut choice = None;
        for sum in &self.sums {
            let counts_rows = sum.table.is_some_and(|table| format.tables[table].rows.names(id));
            if !counts_rows && !sum.term.names(id) {
                continue;
            }
            // Under a bound on n*m, this gives tall, square and wide grids alike. One choice
            // serves all the sums, or else the tightest would nearly always decide.
            let later = *choice.get_or_insert_with(|| {
                *[Later::Least, Later::Equal, Later::Greatest].choose(self.rng).expect("not empty")
            });
            let fits = |own: Int| {
                let value = |variable| {
                    let Variable::Field(other) = variable else { return 1 };
                    let field = &format.fields[other];
                    let wanted = if field.is_count() {
                        *self.shape.length.end() as Int
                    } else {
                        self.shape.cap
                    };
                    match later {
                        _ if other == id => own,
                        _ if other < id && !field.is_column() => field.at(case, 0),
                        Later::Least => *field.widest.start(),
                        Later::Equal => clamp(own.min(wanted), &field.widest),
                        Later::Greatest => clamp(wanted, &field.widest),
                    }
                };
                format.estimate(sum, &value) <= sum.most
            };
            ceiling = last_where(&(*span.start()..=ceiling), fits);
        }
        ceiling
    }

    /// The part of a field's bounds that the shape asks for.
    #[inline(always)]
    fn wanted(&self, field: &Field, span: &Span) -> Span {
        if !field.is_count() {
            return within(field, self.shape.cap, span);
        }
        let is_leader =
            self.format.sizes().nth(self.leader).is_some_and(|size| std::ptr::eq(size, field));
        let is_long = self.shape.is_full || (is_leader && !field.is_column());
        let shortest = if is_long { *self.shape.length.start() } else { 0 };
        clamp(shortest as Int, span)..=clamp(*self.shape.length.end() as Int, span)
    }

    /// If the structures need another number of rows, keeps that for the restart.
    fn settle_rows(&mut self, table: &Table, case: &mut Case) -> Result<(), Restart> {
        let format = self.format;
        let Some(size) = table.rows.last_field() else { return Ok(()) };
        let rows = format.evaluate(&table.rows, case, 0);
        let is_settled = self.kept.last().is_some_and(|&(last, _)| last >= size);
        let mut wanted = rows;
        for structure in &table.structures {
            if !is_settled && let Some(liked) = structure.rows_wanted(self, case) {
                wanted = liked;
            }
            wanted = clamp(wanted, &structure.rows_allowed(format, case));
        }
        if wanted == rows {
            return Ok(());
        }
        format.resize(&table.rows, wanted, case);
        let earlier = format.fields[..table.columns.start].iter().enumerate();
        let numbers = earlier.filter(|(_, field)| !field.is_column());
        self.kept = numbers.map(|(id, field)| (id, field.at(case, 0))).collect();
        Err(Restart)
    }

    #[inline(always)]
    fn column(&mut self, run: &Run, case: &mut Case) -> Vec<Int> {
        let (format, field) = (self.format, run.field);
        let extent = format.extent(field, case);
        let ceiling =
            if field.width.is_none() { self.ceiling(run.id, &extent, case) } else { Int::MAX };
        let narrowed =
            |dice: &Self, span: Span| dice.wanted(field, &(*span.start()..=clamp(ceiling, &span)));
        let common = narrowed(self, extent);
        let few;
        let fill = match &self.shape.columns {
            _ if field.role == Role::Size => &Fill::Uniform,
            Fill::Few => {
                few = self.few(&common);
                &few
            }
            fill => fill,
        };
        let mut values = Vec::with_capacity(run.count);
        if field.has_fixed_bounds {
            self.extend(&mut values, run.count, fill, &common);
            self.repeat(&mut values);
            self.order(&mut values);
        } else {
            // These stay in their rows, since the bounds differ from one to the next.
            for row in run.rows.clone() {
                let span = narrowed(self, self.open_span(field, case, row));
                self.extend(&mut values, format.width(field, case, row), fill, &span);
            }
        }
        values
    }

    fn extend(&mut self, values: &mut Vec<Int>, count: usize, fill: &Fill, span: &Span) {
        match u32::try_from(span.end() - span.start()) {
            // The commonest draw by far, with nothing left to decide for each value.
            Ok(width) if fill.is_uniform() => values.extend(
                (0..count).map(|_| span.start() + Int::from(self.rng.random_range(0..=width))),
            ),
            _ => values.extend((0..count).map(|_| self.value(fill, span))),
        }
    }

    fn few(&mut self, span: &Span) -> Fill {
        let count = self.rng.random_range(2..=3);
        // The ends of an alphabet are where a special letter, such as `?`, is put.
        let value = |_| match self.rng.random_range(0..4) {
            0 => *span.start(),
            1 => *span.end(),
            _ => self.uniform(span),
        };
        Fill::Among((0..count).map(value).collect())
    }

    fn repeat(&mut self, values: &mut [Int]) {
        let length = values.len();
        match self.shape.columns {
            Fill::Constant if length > 0 => values.fill(values[0]),
            Fill::Paired => {
                (0..length / 2).for_each(|i| values[length - 1 - i] = values[i]);
                if self.rng.random() {
                    values.shuffle(self.rng);
                }
            }
            _ => {}
        }
    }

    /// Sorts the values if the shape asks for that.
    pub fn order(&self, values: &mut [Int]) {
        match self.shape.columns {
            Fill::Ascending => values.sort_unstable(),
            Fill::Descending => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
    }

    /// Draws some columns of one row afresh, with values up to `cap`. `ranges` says where the row
    /// lies in each.
    pub fn redraw(
        &mut self,
        cells: impl Iterator<Item = (FieldId, std::ops::Range<usize>)>,
        case: &mut Case,
        row: usize,
        cap: Int,
    ) {
        for (id, range) in cells {
            let field = &self.format.fields[id];
            if field.role != Role::Size {
                let span = within(field, cap, &self.open_span(field, case, row));
                field.values_mut(case)[range].fill_with(|| self.uniform(&span));
            }
        }
    }

    #[inline]
    pub fn uniform(&mut self, span: &Span) -> Int {
        let width = (span.end() - span.start()).max(0);
        // Wide arithmetic costs several times as much, and few bounds need it.
        span.start()
            + match u32::try_from(width) {
                Ok(width) => self.rng.random_range(0..=width).into(),
                Err(_) => self.rng.random_range(0..=width),
            }
    }

    /// Inlined into the loop that fills a list, where `fill` does not change.
    #[inline(always)]
    fn value(&mut self, fill: &Fill, span: &Span) -> Int {
        let (low, high) = (*span.start(), *span.end());
        let simplest = clamp(0, span);
        let value = match fill {
            Fill::Top if self.rng.random_ratio(1, 4) => high,
            Fill::Top => high - self.uniform(&(0..=(high - low) / 64)),
            Fill::Tiny => simplest + self.uniform(&(if low < simplest { -2 } else { 0 }..=2)),
            Fill::Sparse if self.rng.random_ratio(7, 8) => simplest,
            Fill::Magnitudes => {
                let bits = self.rng.random_range(0..=(high - low + 1).max(1).ilog2());
                let distance = (2 << bits) - 1;
                self.uniform(&(low.max(simplest - distance)..=high.min(simplest + distance)))
            }
            Fill::Among(values) => values.choose(self.rng).copied().unwrap_or(simplest),
            _ => self.uniform(span),
        };
        clamp(value, span)
    }
}

/// What a field that has not been drawn yet is taken to be.
#[derive(Clone, Copy)]
enum Later {
    Least,
    /// As great as the field that is being drawn.
    Equal,
    Greatest,
}

fn within(field: &Field, cap: Int, span: &Span) -> Span {
    if field.role != Role::Value {
        return span.clone();
    }
    // Where an earlier field lifts the lower bound past the cap, there is still a choice above it.
    let base = if *span.start() >= field.base() + cap { *span.start() } else { field.base() };
    let lifted = if base == field.base() { cap } else { cap.min(2) };
    clamp(base - lifted, span)..=clamp(base + lifted, span)
}
