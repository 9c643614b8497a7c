//! Drawing values in the manner of a [`Fill`].

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::random::Dice;
use super::{Fill, Int, Span, clamp};

impl Dice<'_> {
    pub(super) fn extend(&mut self, values: &mut Vec<Int>, count: usize, fill: &Fill, span: &Span) {
        match u32::try_from(span.end() - span.start()) {
            // The commonest draw by far, with nothing left to decide for each value.
            Ok(width) if fill.is_uniform() => values.extend(
                (0..count).map(|_| span.start() + Int::from(self.rng.random_range(0..=width))),
            ),
            _ => values.extend((0..count).map(|_| self.value(fill, span))),
        }
    }

    pub(super) fn few(&mut self, span: &Span) -> Fill {
        let count = self.rng.random_range(2..=3);
        // The ends of an alphabet are where a special letter, such as `?`, is put.
        let value = |_| match self.rng.random_range(0..4) {
            0 => *span.start(),
            1 => *span.end(),
            _ => self.uniform(span),
        };
        Fill::Among((0..count).map(value).collect())
    }

    pub(super) fn repeat(&mut self, values: &mut [Int]) {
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
    pub(super) fn value(&mut self, fill: &Fill, span: &Span) -> Int {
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
