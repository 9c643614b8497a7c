//! Dice that follow a [`Pattern`].

use super::layout::Run;
use super::pattern::{Pattern, Place, Wave};
use super::random::Dice;
use super::{Case, FieldId, Int, Span, clamp};

impl<'a> Dice<'a> {
    pub fn pattern(&self) -> Option<&'a Pattern> {
        self.shape.pattern.as_deref()
    }

    /// Nothing if the field is left to chance.
    pub fn waves(&self, id: FieldId) -> Option<&'a [Wave]> {
        let waves = &self.pattern()?.waves[id][..];
        waves.iter().any(|wave| *wave != Wave::Random).then_some(waves)
    }

    pub(super) fn follow_number(
        &mut self,
        wave: &Wave,
        id: FieldId,
        span: &Span,
        case: &Case,
    ) -> Int {
        let mut span = span.clone();
        if self.format.counts_places(id) {
            let longest = *self.format.length_span().end() as Int;
            let own = *self.shape.length.end() as Int;
            let share = self.format.fields[id].widest.end() * own / longest.max(1);
            span = *span.start()..=clamp(share.max(own), &span);
        }
        let span = &span;
        let echo = self.format.echoed(id).and_then(|field| field.values(case).last().copied());
        wave.settled(span, 1).value(Place { echo, ..Place::ONLY }, span, self.rng)
    }

    /// `span_of` gives the values that a row may have. Each kind of line counts its own places.
    pub(super) fn follow_column(
        &mut self,
        waves: &[Wave],
        run: &Run,
        case: &mut Case,
        span_of: impl Fn(&Self, &mut Case, usize) -> Span,
    ) -> Vec<Int> {
        let (format, field) = (self.format, run.field);
        let kind_of = |case: &Case, row| {
            field.member.map_or(0, |member| format.fields[member.tag].at(case, row) as usize)
        };
        let mut counts = vec![0; waves.len()];
        run.rows
            .clone()
            .for_each(|row| counts[kind_of(case, row)] += format.width(field, case, row));
        let extent = format.extent(field, case);
        let waves: Vec<Wave> =
            waves.iter().zip(&counts).map(|(wave, &count)| wave.settled(&extent, count)).collect();
        let echoed = format.echoed(run.id);
        let mut passed = vec![0; waves.len()];
        let mut values = Vec::with_capacity(run.count);
        for row in run.rows.clone() {
            let (kind, width) = (kind_of(case, row), format.width(field, case, row));
            let span = span_of(self, case, row);
            let echoes = echoed.map_or(&[][..], |it| it.values(case));
            for column in 0..width {
                let echo = (!echoes.is_empty()).then(|| echoes[values.len() % echoes.len()]);
                let place =
                    Place { index: passed[kind], count: counts[kind], row, column, width, echo };
                values.push(clamp(waves[kind].value(place, &span, self.rng), &span));
                passed[kind] += 1;
            }
        }
        values
    }
}
