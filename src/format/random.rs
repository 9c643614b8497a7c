//! Random cases of a given shape.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::{Case, Field, Format, Int, Items, Kind, List, Source, Span, clamp, tree};

/// A named, portable generator, so that a seed means the same everywhere.
pub type Rng = rand_pcg::Pcg64Mcg;

#[derive(Clone, Debug)]
pub struct Shape {
    /// The lengths wanted, as far as the bounds allow.
    pub length: RangeInclusive<usize>,
    /// The greatest [`Format::magnitude`] wanted.
    pub cap: Int,
    pub numbers: Fill,
    pub items: Fill,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    Uniform,
    /// Every bit length equally often.
    Magnitudes,
    /// At the upper bound or just under it.
    Top,
    /// The simplest value and the two after it, which forces ties.
    Tiny,
    Constant,
    /// Each value twice, which the second player can often mirror.
    Paired,
    Ascending,
    Descending,
    Among(Vec<Int>),
}

impl Shape {
    pub fn new(length: RangeInclusive<usize>, cap: Int, numbers: Fill, items: Fill) -> Self {
        Self { length, cap, numbers, items }
    }
}

impl Format {
    /// A valid case of this shape; none if several tries all break the bounds.
    pub fn random(&self, shape: &Shape, rng: &mut Rng) -> Option<Case> {
        let mut dice = Dice { shape, rng };
        (0..20).find_map(|_| self.build(&mut dice).ok().filter(|case| self.allows(case)))
    }
}

struct Dice<'a> {
    shape: &'a Shape,
    rng: &'a mut Rng,
}

impl Dice<'_> {
    fn capped(&self, field: &Field, span: &Span) -> Span {
        let (base, cap) = (field.base(), self.shape.cap);
        clamp(base - cap, span)..=clamp(base + cap, span)
    }

    fn uniform(&mut self, low: Int, high: Int) -> Int {
        // Wide arithmetic costs several times as much, and few bounds need it.
        low + match u32::try_from(high - low) {
            Ok(width) => self.rng.random_range(0..=width).into(),
            Err(_) => self.rng.random_range(0..=high - low),
        }
    }

    fn value(&mut self, fill: &Fill, span: &Span) -> Int {
        let (low, high) = (*span.start(), *span.end());
        let origin = clamp(0, span);
        let value = match fill {
            Fill::Top if self.rng.random_ratio(1, 4) => high,
            Fill::Top => high - self.uniform(0, (high - low) / 64),
            Fill::Tiny => origin + self.uniform(if low < origin { -2 } else { 0 }, 2),
            Fill::Magnitudes => {
                let reach = (1 << self.rng.random_range(0..=(high - low + 1).ilog2())) * 2 - 1;
                self.uniform(low.max(origin - reach), high.min(origin + reach))
            }
            Fill::Among(values) => values.choose(self.rng).copied().unwrap_or(origin),
            _ => self.uniform(low, high),
        };
        clamp(value, span)
    }

    /// Moves each repeated value to a free one, if the span has that many.
    fn separate(&mut self, values: &mut [Int], span: &Span) {
        let (mut taken, mut spare) = (FxHashSet::default(), span.clone());
        let stride = self.rng.random_range(1..=2);
        for value in values {
            let nearby = (*value..=*span.end()).step_by(stride).take(256);
            *value = nearby.chain(&mut spare).find(|&free| taken.insert(free)).unwrap_or(*value);
        }
    }
}

impl Source for Dice<'_> {
    type Error = Infallible;

    fn number(&mut self, field: &Field, span: Span) -> Result<Int, Infallible> {
        let shape = self.shape;
        Ok(match field.kind {
            Kind::Length { .. } => {
                let [low, high] = [shape.length.start(), shape.length.end()]
                    .map(|&length| clamp(length as Int, &span));
                self.uniform(low, high).max(0)
            }
            _ => self.value(&shape.numbers, &self.capped(field, &span)),
        })
    }

    fn list(
        &mut self,
        field: &Field,
        list: &List,
        mut length: usize,
        span: Span,
    ) -> Result<Vec<Int>, Infallible> {
        let fill = &self.shape.items;
        let capped = match list.items {
            Items::Tree => return Ok(tree::random(length, fill, self.rng)),
            Items::Letters(_) => span.clone(),
            _ => self.capped(field, &span),
        };
        let is_set = matches!(list.items, Items::Distinct | Items::Increasing);
        if is_set {
            length = length.min((span.end() - span.start() + 1).clamp(0, length as Int) as usize);
        }
        let mut values: Vec<Int> = (0..length).map(|_| self.value(fill, &capped)).collect();
        match fill {
            Fill::Constant => (1..length).for_each(|i| values[i] = values[0]),
            Fill::Paired => (0..length / 2).for_each(|i| values[length - 1 - i] = values[i]),
            _ => {}
        }
        if let (Some(needed), Some(first)) =
            (list.contains.filter(|needed| !values.contains(needed)), values.first_mut())
        {
            *first = needed;
        }
        if is_set {
            self.separate(&mut values, &span);
        }
        match fill {
            _ if list.items == Items::Increasing => values.sort_unstable(),
            Fill::Ascending => values.sort_unstable(),
            Fill::Descending => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ if is_set || *fill == Fill::Paired && self.rng.random() => values.shuffle(self.rng),
            _ => {}
        }
        Ok(values)
    }
}
