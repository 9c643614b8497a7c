//! `edges`: the values and lengths at which programs break, in short cases.

use std::iter::once;

use anyhow::Result;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::mixer::Mixer;
use super::{Batch, Generator, Item};
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::problem::{Problem, Reach};

/// A one-number range is run whole if it takes no more inputs and cases than this.
const RANGE_INPUTS: usize = 100;
const RANGE_CASES: usize = 1_000_001;
/// Every length up to this one is tried, and beyond it the powers of two up to 1024.
const EVERY_LENGTH: usize = 130;

/// Cases by priority: where not all fit, the later tiers go first.
type Tiers = Vec<Vec<Case>>;

impl<'a> Generator<'a> {
    pub fn edges(self, reach: &'a Reach) -> impl Iterator<Item = Result<Batch>> + Send + 'a {
        let format = &self.problem.statement.format;
        let mut maker =
            Maker { problem: self.problem, format, rng: self.rng(2), seen: FxHashSet::default() };
        // A process costs a thousand times what a case does, so the count follows the batching.
        let per_input = self.room().cases;
        let total = if per_input == 1 { 160 } else { (12 * per_input).clamp(400, 12_000) };

        let (hard, corners) = (maker.hard(), maker.corners());
        let mut cases = maker.select(vec![hard, corners], usize::MAX);
        let (lengths, whole) = (maker.lengths(), cases.len());
        cases.extend(maker.select(lengths, total / 3));
        let landmarks = maker.landmarks();
        cases.extend(maker.select(landmarks, total * 3 / 4 - (cases.len() - whole)));
        let left = total - (cases.len() - whole);
        cases.sort_by_cached_key(|case| (case.size(), format.magnitude(case)));

        let (mut mixer, mut answer) = (Mixer::new(self.problem, maker.rng), self.referee(reach));
        let max_cap = format.max_magnitude().max(1);
        let mixed = (0..left).filter_map(move |_| {
            let rng = &mut mixer.rng;
            let cap = max_cap
                >> rng.random_range(0..=max_cap.ilog2()).min(rng.random_range(0..=max_cap.ilog2()));
            let fill = if rng.random() { Fill::Uniform } else { Fill::Magnitudes };
            let shape = Shape::new(
                0..=if rng.random_ratio(1, 8) { 100 } else { 6 },
                cap,
                fill.clone(),
                fill,
            );
            mixer.draw(&shape, |case| answer(case).map(Some)).transpose()
        });
        let chosen = cases.into_iter().map(self.referee(reach));
        self.pack(chosen.chain(mixed).chain(self.whole_range(per_input)))
    }

    /// Every value of a position that is one small number, the rarer outcome first.
    fn whole_range(self, per_input: usize) -> impl Iterator<Item = Result<Item>> + Send + 'a {
        let most = RANGE_CASES.min(RANGE_INPUTS * per_input) as Int;
        let range = match &self.problem.statement.format.fields[..] {
            [only]
                if self.problem.theory.is_some()
                    && only.list().is_none()
                    && only.widest.end() - only.widest.start() < most =>
            {
                Some(only.widest.clone())
            }
            _ => None,
        };
        let items = move || {
            range
                .clone()
                .into_iter()
                .flatten()
                .map(|n| Case::new([n], []))
                .map(self.referee(Reach::NONE))
        };
        let wins =
            |item: &Result<Item>| item.as_ref().is_ok_and(|item| item.answer == Some(true.into()));
        let wins_are_rare = items().map(|item| if wins(&item) { 1 } else { -1 }).sum::<i64>() < 0;
        [wins_are_rare, !wins_are_rare]
            .into_iter()
            .flat_map(move |wanted| items().filter(move |item| wins(item) == wanted))
    }
}

struct Maker<'a> {
    problem: &'a Problem,
    format: &'a Format,
    rng: Rng,
    seen: FxHashSet<Case>,
}

impl Maker<'_> {
    fn select(&mut self, mut tiers: Tiers, most: usize) -> Vec<Case> {
        tiers.iter_mut().for_each(|tier| tier.shuffle(&mut self.rng));
        let valid = tiers.into_iter().flatten().filter(|case| self.format.allows(case));
        valid.filter(|case| self.seen.insert(case.clone())).take(most).collect()
    }

    fn make(&mut self, length: usize, numbers: Fill, items: Fill) -> Option<Case> {
        self.format.random(
            &Shape::new(length..=length, self.format.max_magnitude(), numbers, items),
            &mut self.rng,
        )
    }

    fn near(&mut self, case: &Option<Case>) -> Option<Case> {
        self.format.near(case.as_ref()?, &mut self.rng)
    }

    fn crafted(&mut self, case: Option<Case>) -> Option<Case> {
        let mut case = case?;
        self.problem.theory.as_ref()?.craft?(&mut case, &mut self.rng);
        Some(case).filter(|case| self.format.allows(case))
    }

    /// The game's own hard cases, and those with one number off by one.
    fn hard(&self) -> Vec<Case> {
        let hard = self.problem.theory.iter().flat_map(|theory| (theory.hard)());
        hard.flat_map(|case| {
            let steps = (0..case.numbers.len()).flat_map(|index| [(index, -1), (index, 1)]);
            once(case.clone()).chain(steps.map(move |(index, step)| {
                let mut near = case.clone();
                near.numbers[index] += step;
                near
            }))
        })
        .collect()
    }

    /// Each field at its lower or its upper bound.
    fn corners(&mut self) -> Vec<Case> {
        let bounds = [vec![Int::MIN], vec![Int::MAX], vec![Int::MIN, Int::MAX]].map(Fill::Among);
        let fills =
            bounds.iter().flat_map(|numbers| bounds.iter().map(move |items| (numbers, items)));
        let shapes = fills.flat_map(|fills| [0, 3].map(|length| (length, fills)));
        shapes
            .filter_map(|(length, (numbers, items))| {
                self.make(length, numbers.clone(), items.clone())
            })
            .collect()
    }

    /// Special cases, such as all ones in misère Nim, hold at every length.
    fn lengths(&mut self) -> Tiers {
        let span = self.format.length_span();
        let lengths = (1..=EVERY_LENGTH)
            .chain((8..=10).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]));
        let mut tiers = vec![Vec::new(); 3];
        for length in lengths.filter(|length| span.contains(length)) {
            let simplest = self.make(length, Fill::Magnitudes, Fill::Among(Vec::new()));
            let [uniform, constant, tiny, top] =
                [Fill::Uniform, Fill::Constant, Fill::Tiny, Fill::Top]
                    .map(|fill| self.make(length, Fill::Magnitudes, fill));
            let (crafted, nearly_simplest) = (self.crafted(uniform), self.near(&simplest));
            tiers[2]
                .extend([self.near(&crafted), crafted, constant, tiny, top].into_iter().flatten());
            // Short ones first, so that a format of one case an input gets them all.
            tiers[usize::from(length > 8)]
                .extend([simplest, nearly_simplest].into_iter().flatten());
        }
        // With little room, each fill at some lengths is worth more than one fill at all of them.
        if self.format.max_cases.is_some_and(|most| most < 100) {
            let rest = tiers.remove(2);
            tiers[1].extend(rest);
        }
        tiers
    }

    /// Powers of two and of ten, the bounds, and their neighbours.
    fn landmarks(&mut self) -> Tiers {
        let most = self.format.max_magnitude();
        let powers = [2, 10].into_iter().flat_map(|base| {
            std::iter::successors(Some(1), move |power| Some(power * base))
                .take_while(move |&power| power <= most + 1)
        });
        let bounds = self
            .format
            .value_fields()
            .flat_map(|field| [*field.widest.start(), *field.widest.end()]);
        let around = powers
            .flat_map(|power| [power, -power])
            .chain(bounds)
            .flat_map(|value| [value - 1, value, value + 1]);
        let values: Vec<Int> = around
            .filter(|value| self.format.value_fields().any(|field| field.widest.contains(value)))
            .collect();

        let mut tiers = vec![Vec::new(); 3];
        for &value in &values {
            let other = *values.choose(&mut self.rng).unwrap_or(&value);
            let [alone, with_least, with_most, with_other] =
                [value, 0, Int::MAX, other].map(|companion| {
                    let (length, fill) =
                        (self.rng.random_range(1..=3), Fill::Among(vec![value, companion]));
                    self.make(length, fill.clone(), fill)
                });
            let crafted = self.crafted(with_other.clone());
            tiers[2]
                .extend([self.near(&alone), self.near(&crafted), with_most].into_iter().flatten());
            tiers[1].extend([with_least, with_other, crafted].into_iter().flatten());
            tiers[0].extend(alone);
        }
        // With one case an input, a value beside others finds more than the value alone.
        if self.format.max_cases == Some(1) {
            tiers.swap(0, 1);
        }
        tiers
    }
}
