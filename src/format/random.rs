//! Random cases of a given shape.

use rand::RngExt;
use rand::seq::IndexedRandom;
use smallvec::SmallVec;

use super::condition::{Fitter, Wish};
use super::layout::{Chooser, Run};
use super::queries::{self, Echoes};
use super::rivalry::{Draw, Later};
use super::room::MOST_VALUES;
use super::{
    Case, Field, FieldId, Fill, Format, Int, Notation, Rng, Role, Shape, Span, Sum, Table, clamp,
    point,
};

/// How many cases are drawn for one that keeps to the bounds.
const TRIES: u32 = 20;
/// Conditions may rule out the very numbers that a shape asks for. From the first of these tries
/// they step back a little, and from the second by halves.
const RETREATS: [u32; 2] = [3, 7];
/// How often conditions and structures may undo each other's work on one field.
const ROUNDS: usize = 12;
/// A case of more values than this is dear, so it gets fewer tries and rounds.
const DEAR: usize = 5000;

impl Format {
    /// A case of this shape that the format allows; none if several tries all break the bounds.
    pub fn random(&self, shape: &Shape, rng: &mut Rng) -> Option<Case> {
        let mut dice = Dice::new(self, shape, rng);
        while dice.tries < TRIES && (dice.values_drawn <= MOST_VALUES || self.may_retreat()) {
            let before = dice.values_drawn;
            if let Some(case) = dice.case().ok().filter(|case| self.allows(case)) {
                return Some(case);
            }
            dice.tries +=
                if dice.values_drawn - before > DEAR && self.may_retreat() { 2 } else { 1 };
        }
        None
    }

    /// Whether only trying shows which numbers leave a legal case.
    fn may_retreat(&self) -> bool {
        !self.conditions.is_empty() || self.fields.iter().any(|field| !field.kinds.is_empty())
    }

    /// For a format that gave no case: the condition that most often stood in the way.
    pub fn unmet_condition(&self, rng: &mut Rng) -> Option<&str> {
        let shape = Shape::uniform(0..=9, self.max_magnitude());
        let mut dice = Dice::new(self, &shape, rng);
        let mut unmet = vec![0; self.conditions.clauses.len()];
        for _ in 0..TRIES {
            let clause = match dice.case() {
                Ok(case) => self.breach(&case).map(|it| it.clause),
                Err(Stop::Unmet(clause)) => Some(clause),
                Err(Stop::Restart) => None,
            };
            clause.into_iter().for_each(|clause| unmet[clause] += 1);
        }
        let (clause, _) = self
            .conditions
            .clauses
            .iter()
            .zip(unmet)
            .filter(|(_, times)| *times > 0)
            .max_by_key(|(_, times)| *times)?;
        Some(&clause.text)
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
    /// The table that asked for it.
    restarted_at: Option<usize>,
    /// Which of the sizes is sure to have the shape's length.
    leader: usize,
    /// The cases that have been turned down, and the values in all so far.
    tries: u32,
    values_drawn: usize,
    echoes: Echoes,
    /// The most that each value of the field being drawn may be, for the sake of the sums.
    ceiling: Int,
    /// Decimals are drawn with up to this many of their last digits zero.
    coarseness: u32,
}

pub enum Stop {
    /// A structure needs another number of rows, so the case has to be begun again.
    Restart,
    /// The clause with this index could not be made true.
    Unmet(usize),
}

impl Chooser for Dice<'_> {
    type Stop = Stop;

    /// A fill, such as "ascending", and a structure each shape a column as a whole.
    fn is_by_column(&self) -> bool {
        true
    }

    #[inline(always)]
    fn values(&mut self, run: Run, case: &mut Case) -> Result<(), Stop> {
        let mut changed = SmallVec::<[FieldId; 4]>::new();
        if let Some(table) = self.format.table_of(run.field) {
            self.fill_column(&run, case);
            for structure in &table.structures {
                if structure.columns().iter().max() == Some(&run.id) {
                    structure.arrange(self, case);
                    changed.extend_from_slice(structure.columns());
                }
            }
        } else {
            let value = self.number(run.id, case);
            run.field.put(case, value);
        }
        if self.format.conditions.is_empty() {
            return Ok(());
        }
        changed.push(run.id);
        self.meet_conditions(run.id, changed.into_vec(), case)
    }

    #[inline]
    fn begin_table(&mut self, table: &Table, case: &mut Case) -> Result<(), Stop> {
        if !table.structures.is_empty() {
            self.settle_rows(table, case)?;
        }
        let is_free = matches!(self.shape.columns, Fill::Uniform | Fill::Magnitudes);
        self.echoes = match is_free && table.is_lines {
            true => Echoes::of(self.format, table, case, self.rng),
            false => Echoes::default(),
        };
        Ok(())
    }

    /// Until now every row had a value for every kind, so that a structure could change its tag.
    #[inline]
    fn end_table(&mut self, table: &Table, case: &mut Case) -> Result<(), Stop> {
        self.format.blank_absent(table, case);
        Ok(())
    }
}

impl<'a> Dice<'a> {
    #[inline]
    fn new(format: &'a Format, shape: &'a Shape, rng: &'a mut Rng) -> Self {
        Self {
            format,
            shape,
            sums: sums(format, shape),
            kept: SmallVec::new(),
            restarted_at: None,
            leader: 0,
            tries: 0,
            values_drawn: 0,
            echoes: Echoes::default(),
            ceiling: Int::MAX,
            coarseness: coarseness(format, rng),
            rng,
        }
    }

    fn case(&mut self) -> Result<Case, Stop> {
        let format = self.format;
        self.kept.clear();
        self.restarted_at = None;
        let sizes = format.sizes().count();
        self.leader = if sizes > 1 { self.rng.random_range(0..sizes) } else { 0 };
        // Each restart should settle one more field.
        let mut builds = (0..=format.fields.len()).map(|_| format.build(self));
        builds.find(|built| !matches!(built, Err(Stop::Restart))).unwrap_or(Err(Stop::Restart))
    }

    #[inline(always)]
    fn number(&mut self, id: FieldId, case: &mut Case) -> Int {
        let field = &self.format.fields[id];
        let span = self.open_span(field, case, 0);
        let kept = self.kept.iter().rfind(|(kept, _)| *kept == id).map(|&(_, value)| value);
        let (low, high) = self.wanted(field, &span).into_inner();
        // Small values are nearly always under the ceiling, which then takes no search.
        let stays_small =
            kept.is_none() && self.format.conditions.is_empty() && self.coarseness == 0;
        let top = if stays_small { high } else { *span.end() };
        self.ceiling = self.ceiling(id, &(*span.start()..=top), case);
        if let Some(value) = kept {
            return clamp(value, &(*span.start()..=self.ceiling));
        }
        let wanted = low.min(high).min(self.ceiling)..=high.min(self.ceiling);
        let value = match (self.pattern(), field.is_count()) {
            (Some(pattern), _) => {
                let span = *span.start().min(wanted.end())..=*wanted.end();
                self.follow_number(&pattern.waves[id][0], id, &span, case)
            }
            (None, true) => self.uniform(&wanted).max(0),
            (None, false) => self.value(&self.shape.numbers, &wanted),
        };
        let value = self.coarse(field, value, &span);
        if self.tries < RETREATS[0] { value } else { self.retreat(id, value, &span) }
    }

    fn retreat(&mut self, id: FieldId, value: Int, span: &Span) -> Int {
        let lower = match self.tries.checked_sub(RETREATS[1]) {
            _ if !self.format.may_retreat() => value,
            None => value - Int::from(self.rng.random_range(0..=self.tries)),
            // An earlier number may be what gives the last size its room.
            Some(_)
                if self.format.fields[id + 1..].iter().any(Field::is_count)
                    && self.rng.random() =>
            {
                value
            }
            Some(halvings) => value >> self.rng.random_range(halvings / 2..=2 * halvings + 1),
        };
        clamp(lower, span)
    }

    /// A decimal with fewer digits after the point: a small one grows, and a large one is cut.
    #[inline(always)]
    fn coarse(&self, field: &Field, value: Int, span: &Span) -> Int {
        let Notation::Decimal { most, .. } = field.notation else { return value };
        let step = Int::pow(10, self.coarseness.min(most));
        let coarse = if value.abs() < step { value * step } else { value / step * step };
        if span.contains(&coarse) && coarse <= self.ceiling { coarse } else { value }
    }

    /// Changes the field that has just been drawn, or earlier ones, until no condition is false.
    fn meet_conditions(
        &mut self,
        id: FieldId,
        mut changed: Vec<FieldId>,
        case: &mut Case,
    ) -> Result<(), Stop> {
        let (format, shape) = (self.format, self.shape);
        let field = &format.fields[id];
        let later = (!field.is_column()).then(|| Later::choose(shape, self.rng));
        let assumed = |other: FieldId, own| {
            let field = Some(&format.fields[other]).filter(|field| field.is_count())?;
            later?.value(other, field, own, shape)
        };
        let fill = if field.is_column() { &shape.columns } else { &shape.numbers };
        // Any other fill has a character, which only the smallest changes keep.
        let closeness = match fill {
            Fill::Uniform | Fill::Magnitudes => *[0.1, 0.3, 0.9].choose(self.rng).expect("some"),
            _ => 1.0,
        };
        let wish =
            Wish { field: id, cap: shape.cap, ceiling: self.ceiling, closeness, assumed: &assumed };
        let mut repairs = usize::MAX;
        for round in 0..ROUNDS {
            let fitter = Fitter::drawing(format, &wish, round, case, self.rng);
            let pass = fitter.fit(&changed).map_err(Stop::Unmet)?;
            if round > 1 && pass.repairs > DEAR.max(repairs / 2) {
                break;
            }
            (changed, repairs) = (pass.changed, pass.repairs);
            for structure in format.tables_in(field.scope).flat_map(|table| &table.structures) {
                let columns = structure.columns();
                if columns.iter().all(|&column| column <= id)
                    && columns.iter().any(|column| changed.contains(column))
                    && structure.flaw(format, case).is_some()
                {
                    structure.arrange(self, case);
                    changed.extend(columns);
                }
            }
            if changed.is_empty() {
                break;
            }
        }
        Ok(())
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
            // Tables have been built to the sizes, so those stay.
            if earlier.is_count() || earlier.scope != field.scope {
                continue;
            }
            let before = earlier.values(case)[place];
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
        let draw = Draw { format, shape: self.shape, id, case };
        let mut ceiling = draw.room_for_favourite(span);
        let mut choice = None;
        for sum in &self.sums {
            if sum.term.names(id) || format.enclosing(sum.table).any(|table| table.rows.names(id)) {
                // One choice serves all the sums, or else the tightest would nearly always decide.
                let later = *choice.get_or_insert_with(|| Later::choose(self.shape, self.rng));
                ceiling = draw.ceiling(sum, later, &(*span.start()..=ceiling));
            }
        }
        ceiling
    }

    /// The part of a field's bounds that the shape asks for.
    #[inline(always)]
    fn wanted(&self, field: &Field, span: &Span) -> Span {
        if !field.is_count() {
            return field.within(self.shape.cap, span);
        }
        if field.role == Role::RowCount && self.shape.is_heaviest() {
            // As far towards its bound as the sizes are towards theirs.
            let (own, longest) = (*self.shape.length.end(), *self.format.length_span().end());
            return point(clamp(
                field.widest.end() * own.max(1) as Int / longest.max(1) as Int,
                span,
            ));
        }
        let is_leader =
            self.format.sizes().nth(self.leader).is_some_and(|size| std::ptr::eq(size, field));
        let is_long = self.shape.is_full || (is_leader && !field.is_column());
        let shortest = if is_long { *self.shape.length.start() } else { 0 };
        clamp(shortest as Int, span)..=clamp(*self.shape.length.end() as Int, span)
    }

    /// If the structures need another number of rows, keeps that for the restart. A block needs
    /// none, as its sizes are its own.
    fn settle_rows(&mut self, table: &Table, case: &mut Case) -> Result<(), Stop> {
        let format = self.format;
        let Some(size) = table.rows.last_field() else { return Ok(()) };
        let rows = format.evaluate(&table.rows, case, 0);
        let is_settled = self.restarted_at >= Some(table.id)
            || (format.fields[size].role == Role::RowCount && self.shape.is_heaviest());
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
        if format.fields[size].is_column() {
            return Ok(());
        }
        let earlier = format.fields[..table.columns.start].iter().enumerate();
        let numbers = earlier.filter(|(_, field)| !field.is_column());
        self.kept = numbers.map(|(id, field)| (id, field.at(case, 0))).collect();
        self.restarted_at = Some(table.id);
        Err(Stop::Restart)
    }

    #[inline(always)]
    fn fill_column(&mut self, run: &Run, case: &mut Case) {
        let (format, field) = (self.format, run.field);
        self.values_drawn += run.count;
        if let Some(waves) = self.waves(run.id) {
            let extent = format.extent(field, case);
            let is_summed = field.width.is_none() && field.kinds.is_empty();
            let ceiling = if is_summed { self.ceiling(run.id, &extent, case) } else { Int::MAX };
            self.ceiling = ceiling;
            let span_of = |dice: &Self, case: &mut Case, row| {
                let span = dice.open_span(field, case, row);
                let wanted = dice.wanted(field, &(*span.start()..=clamp(ceiling, &span)));
                *if field.is_count() { span.start() } else { wanted.start() }..=*wanted.end()
            };
            let values = self.follow_column(waves, run, case, span_of);
            return field.set(case, values);
        }
        if !field.kinds.is_empty() {
            self.ceiling = Int::MAX;
            return field.set(case, queries::mix(field.kinds.len(), run.count, self.rng));
        }
        let mut values = self.column(run, case);
        if self.shape.favourite == Some(run.id) && !values.is_empty() {
            let longest = self.rng.random_range(0..values.len());
            for row in (0..values.len()).filter(|&row| row != longest) {
                values[row] = (*format.span(field, case, row).start()).max(0);
            }
        } else if self.coarseness > 0 {
            for (row, range) in format.row_ranges(field, case).enumerate() {
                let span = format.span(field, case, row);
                values[range].iter_mut().for_each(|it| *it = self.coarse(field, *it, &span));
            }
        }
        field.set(case, values);
        self.echoes.apply(format, run.id, &(Int::MIN..=self.ceiling), case, self.rng);
    }

    #[inline(always)]
    fn column(&mut self, run: &Run, case: &mut Case) -> Vec<Int> {
        let (format, field) = (self.format, run.field);
        let extent = format.extent(field, case);
        let ceiling =
            if field.width.is_none() { self.ceiling(run.id, &extent, case) } else { Int::MAX };
        self.ceiling = ceiling;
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
                let span = field.within(cap, &self.open_span(field, case, row));
                field.values_mut(case)[range].fill_with(|| self.uniform(&span));
            }
        }
    }
}

/// What a case of this shape must keep to.
#[inline]
fn sums(format: &Format, shape: &Shape) -> Vec<Sum> {
    let mut sums = format.shares(shape.cases, shape.most_values);
    if shape.pattern.is_some() && shape.cases == 1 {
        let (own, longest) = (*shape.length.end() as Int, *format.length_span().end() as Int);
        let is_of_sizes =
            |sum: &&mut Sum| sum.term.fields().into_iter().all(|id| format.fields[id].is_count());
        for sum in sums.iter_mut().take(format.sums.len()).filter(is_of_sizes) {
            sum.most = sum.most.min(own.max(sum.most * own / longest.max(1)));
        }
    }
    sums
}

/// Half of the cases use all the digits of their decimals.
#[inline]
fn coarseness(format: &Format, rng: &mut Rng) -> u32 {
    let digits = format.fields.iter().filter_map(|field| match field.notation {
        Notation::Decimal { most, .. } => Some(most),
        _ => None,
    });
    digits.max().map_or(0, |most| rng.random_range(0..=2 * most).saturating_sub(most))
}
