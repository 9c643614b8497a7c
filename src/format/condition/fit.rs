//! Making the clauses true, by solving for one unknown at a time.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::seek::{Test, first, nearest};
use super::view::{ANYWHERE, At, Spot, Supposing, Unknown, View};
use super::{Chain, Clause, Index, PLACE, Probe, ROW, Term};
use crate::format::{Case, FieldId, Format, Int, Operator, Rng, Scope, Span, clamp, point};

/// How many values are drawn by chance before one is sought.
const REDRAWS: usize = 3;
/// How many values are tried in a column whose values must differ.
const TRIES_APART: usize = 6;
/// Seeking is dear. After so many values of a column, earlier finds are tried first.
const FRESH_FINDS: usize = 2000;
/// Steering a whole column takes a pass over it, so it cannot be done for every row.
const STEERINGS_A_CLAUSE: usize = 4;
const MENDING_ROUNDS: usize = 3;

/// The field that has just been drawn, and what its values should be like.
pub struct Wish<'a> {
    pub field: FieldId,
    pub cap: Int,
    pub ceiling: Int,
    /// The share of the changes that are as small as they can be, which gives neighbours.
    pub closeness: f64,
    /// What a later number is hoped to be, given the value of this one.
    pub assumed: &'a dyn Fn(FieldId, Int) -> Option<Int>,
}

pub struct Fitter<'a> {
    pub(super) view: View<'a, &'a mut Case>,
    pub(super) rng: &'a mut Rng,
    scope: Scope,
    /// None when a finished case is mended.
    pub(super) wish: Option<&'a Wish<'a>>,
    pub(super) round: usize,
    changed: Vec<FieldId>,
    /// For each field, the clauses that read it along their axes, with the offsets.
    readers: Vec<Vec<Reader<'a>>>,
    finds: Vec<Int>,
    apart: FxHashMap<FieldId, Apart>,
    /// Words whose new letters are kept aside until a clause is through, as their lengths may change.
    pub(super) rewritten: FxHashMap<(FieldId, usize), Vec<Int>>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    clause: &'a Clause,
    /// None for an axis that the clause does not have.
    offsets: [Option<Int>; 2],
    /// Whether the clause reads no later value of the same column.
    is_last: bool,
}

/// A column whose values must differ.
struct Apart {
    /// The index of each value.
    taken: FxHashMap<Int, usize>,
    /// No free value below this one will do.
    spare: Int,
}

impl Format {
    /// Says whether it changed anything.
    pub(in crate::format) fn mend_conditions(&self, scope: Scope, case: &mut Case) -> bool {
        let rng = &mut Rng::seed_from_u64(0);
        let mut changed: Vec<FieldId> = (0..self.fields.len()).collect();
        for round in 0..MENDING_ROUNDS {
            let fitter = Fitter::new(self, scope, None, round, case, rng);
            changed = fitter.fit(&changed).unwrap_or_default();
            if changed.is_empty() {
                return round > 0;
            }
        }
        true
    }
}

impl<'a> Fitter<'a> {
    pub fn drawing(
        format: &'a Format,
        wish: &'a Wish,
        round: usize,
        case: &'a mut Case,
        rng: &'a mut Rng,
    ) -> Self {
        Self::new(format, format.fields[wish.field].scope, Some(wish), round, case, rng)
    }

    fn new(
        format: &'a Format,
        scope: Scope,
        wish: Option<&'a Wish>,
        round: usize,
        case: &'a mut Case,
        rng: &'a mut Rng,
    ) -> Self {
        let known = wish.map_or(format.fields.len(), |wish| wish.field + 1);
        Self {
            view: View::new(format, case, known),
            rng,
            scope,
            wish,
            round,
            changed: Vec::new(),
            readers: Vec::new(),
            finds: Vec::new(),
            apart: FxHashMap::default(),
            rewritten: FxHashMap::default(),
        }
    }

    /// One pass over the clauses that depend on `touched`. Gives the fields that it has changed, or
    /// the index of a clause that it cannot make true.
    pub fn fit(mut self, touched: &[FieldId]) -> Result<Vec<FieldId>, usize> {
        let conditions = &self.view.format.conditions;
        if let Some(wish) = self.wish.filter(|_| self.round == 0) {
            for chain in conditions.chains.iter().filter(|it| it.last_field() == Some(wish.field)) {
                chain.arrange(&mut self.view);
                chain.links.iter().for_each(|&(id, _)| self.note_change(id));
            }
            self.make_room(wish);
        }
        for (index, clause) in conditions.clauses.iter().enumerate() {
            // A chain sorts all its columns once they are there, and until then any order will do.
            let waits = |chain: &Chain| {
                chain.clause == index && chain.last_field() >= Some(self.view.known)
            };
            if clause.scope == self.scope
                && touched.iter().any(|id| clause.depends.contains(id))
                && !conditions.chains.iter().any(waits)
            {
                self.fit_clause(clause).ok_or(index)?;
            }
        }
        Ok(self.changed)
    }

    /// Leaves the later numbers the values that are hoped for, if the clauses let it.
    fn make_room(&mut self, wish: &Wish) {
        let spot = Spot { field: wish.field, row: 0, place: 0, index: 0 };
        if self.view.format.fields[wish.field].is_column() {
            return;
        }
        let test = |span| self.suits_lookahead(spot, span, Some(wish.assumed));
        let found = nearest(self.view.values(spot.field)[0], &self.span_of(spot), &test);
        found.into_iter().for_each(|value| self.write(spot, value));
    }

    fn fit_clause(&mut self, clause: &'a Clause) -> Option<()> {
        let mut steerings = 0;
        for at in self.view.places(&clause.domain, None) {
            if self.view.may_hold(clause, at, &Supposing::default()) {
                continue;
            }
            if self.readers.is_empty() {
                self.readers = self.find_readers();
            }
            let is_solved = self.unknowns(clause, at).any(|unknown| match unknown {
                Unknown::Value(spot) => self.solve_value(spot, clause, at),
                Unknown::Probe(probe, row) => {
                    steerings += usize::from(row.is_none());
                    (row.is_some() || steerings <= STEERINGS_A_CLAUSE)
                        && self.solve_probe(probe, row, clause, at)
                }
            });
            // A clause over rows that are not drawn yet may turn out to have none.
            let is_sure = [ROW, PLACE]
                .iter()
                .all(|&axis| at[axis].is_some() || clause.domain[axis].is_empty());
            (is_solved || !is_sure).then_some(())?;
        }
        self.put_back_words();
        self.view.forget_totals();
        Some(())
    }

    /// What may be changed to make a clause true, the best first.
    fn unknowns(&mut self, clause: &Clause, at: At) -> impl Iterator<Item = Unknown> + use<> {
        let (format, none) = (self.view.format, &Supposing::default());
        let mut unknowns = SmallVec::<[(Unknown, FieldId); 4]>::new();
        for &probe in &clause.probes {
            let (row, last) = match &format.conditions.probes[probe] {
                Probe::Value(cell) => {
                    let spot = self.view.locate(cell, at, none).and_then(|(_, spot)| spot);
                    unknowns.extend(spot.map(|spot| (Unknown::Value(spot), spot.field)));
                    continue;
                }
                Probe::Total(total) => (&total.row, total.last),
                Probe::Word(word, test) => {
                    (&word.row, test.other_field().unwrap_or(0).max(word.field))
                }
                Probe::Axis(_) | Probe::Prime(_) => continue,
            };
            let place =
                self.view.subscript(row, at, none).filter(|it| it.is_some() == row.is_some());
            unknowns.extend(
                place
                    .filter(|_| last < self.view.known)
                    .map(|row| (Unknown::Probe(probe, row), last)),
            );
        }
        // What is being drawn may also matter by the bounds or the lengths that it sets.
        if let Some(&Wish { field, .. }) =
            self.wish.filter(|wish| !clause.named.contains(&wish.field))
        {
            let row = if format.fields[field].is_column() { at[ROW] } else { Some(0) };
            let row = row.filter(|&row| {
                format.fields[field].width.is_none() && row < self.view.values(field).len()
            });
            unknowns.extend(
                row.map(|row| (Unknown::Value(Spot { field, row, place: 0, index: row }), field)),
            );
        }
        unknowns.retain(|&mut (unknown, field)| {
            !matches!(unknown, Unknown::Value(_)) || !self.is_settled(field)
        });
        if self.round > 0 {
            unknowns.shuffle(self.rng);
        }
        unknowns.sort_by_key(|&(unknown, field)| std::cmp::Reverse(self.merit(unknown, field, at)));
        unknowns.into_iter().map(|(unknown, _)| unknown)
    }

    fn merit(&self, unknown: Unknown, field: FieldId, at: At) -> (bool, usize, usize) {
        let is_number = !self.view.format.fields[field].is_column();
        // One number may not be able to suit every row, so the rows give way after its first try.
        let is_first_choice = match self.wish {
            _ if is_number && at != ANYWHERE && self.round > 0 => false,
            Some(wish) => field == wish.field || (self.round > 0 && at != ANYWHERE),
            None => is_number || self.round > 0,
        };
        match unknown {
            // Later values have not been looked at yet, so changing them undoes nothing.
            Unknown::Value(spot) if at != ANYWHERE => (is_first_choice, field + 1, spot.index + 1),
            _ if self.round > 1 => (is_first_choice, 0, 0),
            _ => (is_first_choice, field + 1, 0),
        }
    }

    /// Whether values that have been drawn are as many as this field says.
    pub(super) fn is_settled(&self, id: FieldId) -> bool {
        let format = self.view.format;
        let field = &format.fields[id];
        let counts = |later: FieldId| format.sizes_of(later).contains(&id);
        field.scope != self.scope
            || ((field.is_count() || !field.kinds.is_empty())
                && (id + 1..self.view.known).any(counts))
    }

    fn find_readers(&self) -> Vec<Vec<Reader<'a>>> {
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

    pub(super) fn has_readers(&self, id: FieldId) -> bool {
        !self.readers[id].is_empty()
    }

    fn suits_lookahead(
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

    pub(super) fn span_of(&self, spot: Spot) -> Span {
        let format = self.view.format;
        let field = &format.fields[spot.field];
        let span = format.span(field, self.view.case(), spot.row);
        let ceiling =
            self.wish.filter(|wish| wish.field == spot.field).map_or(Int::MAX, |it| it.ceiling);
        *span.start()..=clamp(ceiling, &span)
    }

    fn solve_value(&mut self, spot: Spot, clause: &'a Clause, at: At) -> bool {
        let field = &self.view.format.fields[spot.field];
        let is_apart = field.width.is_none()
            && self.view.format.spacing(spot.field) == Some(1)
            && !self
                .view
                .format
                .conditions
                .chains
                .iter()
                .any(|it| it.last_field() == Some(spot.field));
        let current = self.view.values(spot.field)[spot.index];
        for attempt in 0..if is_apart { TRIES_APART } else { 0 } {
            let Some(value) = self.find_value(spot, clause, at, attempt, true) else { break };
            if self.write_apart(spot, value) {
                return true;
            }
        }
        if is_apart && self.write_spare(spot, clause, at) {
            return true;
        }
        // The other clauses may be false whatever this value is.
        let found =
            [true, false].into_iter().find_map(|all| self.find_value(spot, clause, at, 0, all));
        found.filter(|&value| value != current).map(|value| self.write(spot, value)).is_some()
    }

    /// Later attempts start farther away.
    fn find_value(
        &mut self,
        spot: Spot,
        clause: &'a Clause,
        at: At,
        attempt: usize,
        with_others: bool,
    ) -> Option<Int> {
        let field = &self.view.format.fields[spot.field];
        let span = self.span_of(spot);
        let cap = self.wish.map_or(0, |wish| wish.cap).saturating_mul(1 << (2 * attempt));
        let window = field.within(cap, &span);
        let is_close = attempt == 0
            && (field.is_count() || self.wish.is_none_or(|it| self.rng.random_bool(it.closeness)));
        let mut candidates = SmallVec::<[Int; 4]>::new();
        if self.finds.len() >= FRESH_FINDS && attempt == 0 {
            candidates.extend(self.finds.choose(self.rng).copied());
        }
        if !is_close && !window.is_empty() {
            candidates.extend((0..REDRAWS).map(|_| self.rng.random_range(window.clone())));
        }
        let farther = if is_close { 0.0 } else { self.rng.random() };
        let unknown = Unknown::Value(spot);
        let test = |span: Span| {
            let supposing = Supposing { tried: Some((unknown, span.clone())), assumed: None };
            self.view.may_hold(clause, at, &supposing)
                && (!with_others || self.suits(spot, span, false))
        };
        let current = self.view.values(spot.field)[spot.index];
        if let Some(&lucky) = candidates.iter().find(|&it| span.contains(it) && test(point(*it))) {
            return Some(lucky);
        }
        let from =
            if attempt > 0 { candidates.last().copied().unwrap_or(current) } else { current };
        let found = self.solve(unknown, clause, at, (from, &span), farther, &test)?;
        self.finds.push(found);
        Some(found)
    }

    /// A value of the unknown that passes. With `farther` from 0 to 1, it lies so much of the way
    /// from the nearest one to one that is twice as far.
    pub(super) fn solve(
        &self,
        unknown: Unknown,
        clause: &Clause,
        at: At,
        (from, span): (Int, &Span),
        farther: f64,
        test: Test,
    ) -> Option<Int> {
        if span.is_empty() {
            return None;
        }
        let from = clamp(from, span);
        let by_slope = self
            .by_slope(unknown, clause, at, from)
            .filter(|it| span.contains(it) && test(point(*it)));
        let near = by_slope.or_else(|| nearest(from, span, test))?;
        let end = clamp(near.saturating_add(near - from + (near - from).signum()), span);
        if farther == 0.0 || !test(end.min(near + 1)..=end.max(near - 1)) {
            return Some(near);
        }
        let last = first(end, near, test).unwrap_or(near);
        first(near + ((last - near) as f64 * farther).round() as Int, near, test).or(Some(near))
    }

    /// Where a comparison would turn true if it were linear in the unknown, as most are.
    fn by_slope(&self, unknown: Unknown, clause: &Clause, at: At, from: Int) -> Option<Int> {
        let Term::Binary(operator @ (Operator::Less | Operator::AtMost | Operator::Equal), sides) =
            &clause.term
        else {
            return None;
        };
        let difference = |value: Int| {
            let supposing = Supposing { tried: Some((unknown, point(value))), assumed: None };
            let [left, right] = sides.each_ref().map(|side| self.view.range(side, at, &supposing));
            Some(Operator::Subtract.range(left?, right?))
        };
        let (here, next) = (difference(from)?, difference(from + 1)?);
        let (excess, slope) = match *operator == Operator::Equal && *here.end() < 0 {
            true => (here.end().checked_neg()?, here.end().checked_sub(*next.end())?),
            false => (
                here.start().checked_add(Int::from(*operator == Operator::Less))?,
                next.start().checked_sub(*here.start())?,
            ),
        };
        let steps = excess.checked_add(slope.checked_abs()? - 1)?.checked_div(slope.abs())?;
        from.checked_sub(steps * slope.signum()).filter(|_| excess > 0)
    }

    pub(super) fn write(&mut self, spot: Spot, value: Int) {
        let values = self.view.format.fields[spot.field].values_mut(self.view.case);
        if std::mem::replace(&mut values[spot.index], value) != value {
            self.note_change(spot.field);
        }
    }

    pub(super) fn note_change(&mut self, id: FieldId) {
        if !self.changed.contains(&id) {
            self.changed.push(id);
        }
    }

    fn apart(&mut self, id: FieldId) -> &mut Apart {
        let values = self.view.values(id);
        let taken = || values.iter().copied().zip(0..).collect();
        self.apart.entry(id).or_insert_with(|| Apart { taken: taken(), spare: Int::MIN })
    }

    /// If another row has the value, the two swap, unless that row cannot take this one's.
    fn write_apart(&mut self, spot: Spot, value: Int) -> bool {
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
    fn write_spare(&mut self, spot: Spot, clause: &Clause, at: At) -> bool {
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

    /// Finds a value for a total or a test of a word, and steers the case to it.
    fn solve_probe(
        &mut self,
        probe: usize,
        row: Option<usize>,
        clause: &'a Clause,
        at: At,
    ) -> bool {
        let (conditions, none) = (&self.view.format.conditions, &Supposing::default());
        let unknown = Unknown::Probe(probe, row);
        let span = match &conditions.probes[probe] {
            Probe::Total(total) => self.view.guess_total(total, row, none),
            Probe::Word(_, test) => Some(test.outcomes()),
            _ => None,
        };
        let (Some(span), Some(current)) = (span, self.view.exact(&Term::Variable(probe), at))
        else {
            return false;
        };
        let is_close = self.wish.is_none() || self.rng.random();
        let farther = if is_close { 0.0 } else { self.rng.random() };
        let is_alike = |other: &&Clause| {
            other.domain[PLACE].is_empty()
                && other.domain[ROW].is_empty() == at[ROW].is_none()
                && other.term.mentions(&|it| it == probe)
        };
        let others: Vec<&Clause> = conditions.clauses.iter().filter(is_alike).collect();
        let target = [&others[..], &[]].into_iter().find_map(|others| {
            let test = |span: Span| {
                let supposing = Supposing { tried: Some((unknown, span)), assumed: None };
                others.iter().chain([&clause]).all(|it| self.view.may_hold(it, at, &supposing))
            };
            self.solve(unknown, clause, at, (current, &span), farther, &test)
        });
        let Some(target) = target else { return false };
        let is_steered = match &conditions.probes[probe] {
            Probe::Total(total) => self.steer(probe, total, row, (current, target), (clause, at)),
            Probe::Word(word, test) => self.steer_word(word, row, test, at, (current, target)),
            _ => false,
        };
        self.view.forget_totals();
        is_steered
    }
}
