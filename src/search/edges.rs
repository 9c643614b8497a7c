//! `edges`: the values and lengths at which programs break, in short cases.

use std::iter::{once, successors};

use anyhow::Result;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::plan::{Batches, Plan};
use super::stage::{Inputs, Stage};
use crate::budget::Work;
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::inputs::{Generator, Mixer, Reach, SMALL};
use crate::problem::{Problem, Screen};
use crate::reference::{Answered, Batch, Outcome};

pub const STAGE: Stage =
    Stage { weight: 17, plays: true, ..Stage::new("edges", Inputs::Made(inputs)) };

/// What Grundy tables and a second solution get for the whole stage.
const LATER_BUDGETS: [Work; 2] = [1_000_000, 2_000_000];
/// A process costs a thousand times what a case does, so the number of cases follows the batching:
/// this many where each is an input, and otherwise about this many inputs, within these bounds.
const LONE_CASES: usize = 160;
const INPUTS: usize = 12;
const BATCHED_CASES: std::ops::RangeInclusive<usize> = 400..=12_000;
const FEW_AN_INPUT: usize = 100;
/// A one-number range is run whole if it takes no more inputs and cases than this.
const RANGE_INPUTS: usize = 100;
const RANGE_CASES: usize = 1_000_001;
/// Every length up to this one is tried, and beyond it these powers of two with their neighbours.
const EVERY_LENGTH: usize = 130;
const LONG_POWERS: [usize; 3] = [256, 512, 1024];
/// Lists up to this length come first, so that a format of one case an input gets them all.
const SHORT: usize = 8;
/// How many lists hold each landmark among small values.
const AMONG_SMALL: usize = 16;
/// Bit sets change words at these, so they and their neighbours get so many more.
const WORD_SIZES: [Int; 2] = [32, 64];
const AT_A_WORDS_END: usize = 80;
/// The most items in a list that is to be short. One random list in so many may be long.
const SHORT_LIST: usize = 6;
const LONG_LIST: usize = 100;
const ONE_LONG_IN: u32 = 8;
/// Keeps a grid as small as the longest list.
const MOST_VALUES: usize = 1100;

/// Cases by priority: where not all fit, the later tiers are dropped.
type Tiers = Vec<Vec<Case>>;

fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let batches = plan.generator.edges(plan.reach()?)?;
    let batches = plan.completed(batches, LATER_BUDGETS);
    Ok(plan.noting_what_was_turned_down(STAGE.name, batches))
}

impl<'a> Generator<'a> {
    pub fn edges(
        self,
        reach: &'a Reach,
    ) -> Result<impl Iterator<Item = Result<Batch>> + Send + 'a> {
        let format = self.format();
        let mut picker = Picker {
            problem: self.problem,
            format,
            screen: Screen::new(self.problem),
            rng: self.rng(STAGE.name),
            seen: FxHashSet::default(),
        };
        let per_input = self.room().cases;
        let total = match per_input {
            1 => LONE_CASES,
            _ => (INPUTS * per_input).clamp(*BATCHED_CASES.start(), *BATCHED_CASES.end()),
        };

        let always = vec![picker.hard(), picker.corners()];
        let mut cases = picker.select(always, usize::MAX)?;
        // Up to a third are lengths, landmarks fill up to three quarters, and the rest are random.
        let lengths = picker.lengths();
        let mut chosen = picker.select(lengths, total / 3)?;
        let landmarks = picker.landmarks();
        chosen.extend(picker.select(landmarks, total * 3 / 4 - chosen.len())?);
        let left = total - chosen.len();
        // A slow solution may get only the first inputs, which must then hold some of each kind.
        if per_input < FEW_AN_INPUT {
            chosen.shuffle(&mut picker.rng);
            cases.extend(chosen);
        } else {
            cases.extend(chosen);
            cases.sort_by_cached_key(|case| (case.size(), format.magnitude(case)));
        }

        let mut mixer = Mixer::new(self.problem, picker.screen, picker.rng);
        let mut answer = self.answerer(reach);
        let mixed = (0..left).filter_map(move |_| {
            let shape = short_and_large(format, &mut mixer.rng);
            mixer.draw(&shape, |case| answer(case).map(Some)).transpose()
        });
        let chosen = cases.into_iter().map(self.answerer(reach));
        let inputs = self.pack(chosen.chain(mixed).chain(self.whole_range(per_input)));
        Ok(inputs.map(self.by_brute_force(reach)))
    }

    /// Every value of a case that is one small number, the rarer outcome first.
    fn whole_range(self, per_input: usize) -> impl Iterator<Item = Result<Answered>> + Send + 'a {
        let most = RANGE_CASES.min(RANGE_INPUTS * per_input) as Int;
        let is_answerable =
            self.problem.references.reaches_all() && self.problem.promises.is_none();
        let range = match &self.format().fields[..] {
            [only] if is_answerable && !only.is_column() => Some(only.widest.clone()),
            _ => None,
        };
        let range = range.filter(|range| range.end() - range.start() < most);
        let all = move || {
            let cases = range.clone().into_iter().flatten().map(|n| Case::new([n], []));
            let cases = cases.filter(move |case| self.format().allows(case));
            cases.map(self.answerer(Reach::NONE))
        };
        let wins = |next: &Result<Answered>| {
            next.as_ref().is_ok_and(|it| it.outcome() == Some(Outcome::FirstWins))
        };
        let wins_are_rare = all().map(|next| if wins(&next) { 1 } else { -1 }).sum::<i64>() < 0;
        [wins_are_rare, !wins_are_rare]
            .into_iter()
            .flat_map(move |wanted| all().filter(move |next| wins(next) == wanted))
    }
}

/// Mostly short lists, and mostly large values.
fn short_and_large(format: &Format, rng: &mut Rng) -> Shape {
    let most = format.max_magnitude().max(1);
    let shift = rng.random_range(0..=most.ilog2()).min(rng.random_range(0..=most.ilog2()));
    let fill = [Fill::Uniform, Fill::Uniform, Fill::Magnitudes, Fill::Magnitudes, Fill::Few]
        .choose(rng)
        .expect("not empty");
    let longest = if rng.random_ratio(1, ONE_LONG_IN) { LONG_LIST } else { SHORT_LIST };
    Shape {
        most_values: MOST_VALUES,
        ..Shape::new(0..=longest, most >> shift, fill.clone(), fill.clone())
    }
}

/// Makes more cases than there is room for, and picks among them.
struct Picker<'a> {
    problem: &'a Problem,
    format: &'a Format,
    screen: Screen<'a>,
    rng: Rng,
    seen: FxHashSet<Case>,
}

impl Picker<'_> {
    fn select(&mut self, mut tiers: Tiers, most: usize) -> Result<Vec<Case>> {
        tiers.iter_mut().for_each(|tier| tier.shuffle(&mut self.rng));
        let mut candidates =
            tiers.into_iter().flatten().filter(|case| self.format.allows(case)).peekable();
        let mut selected = Vec::new();
        while selected.len() < most && candidates.peek().is_some() {
            let legal =
                self.screen.admit_all(candidates.by_ref().take(most - selected.len()).collect())?;
            selected.extend(legal.into_iter().filter(|case| self.seen.insert(case.clone())));
        }
        Ok(selected)
    }

    fn make(&mut self, length: usize, numbers: Fill, columns: Fill) -> Option<Case> {
        let shape = Shape::new(length..=length, self.format.max_magnitude(), numbers, columns);
        self.format.random(&Shape { most_values: MOST_VALUES, ..shape }, &mut self.rng)
    }

    fn near(&mut self, case: &Option<Case>) -> Option<Case> {
        self.format.near(case.clone()?, &mut self.rng)
    }

    fn crafted(&mut self, case: Option<Case>) -> Option<Case> {
        let mut case = case?;
        self.problem.references.craft(&mut case, &mut self.rng).then_some(())?;
        self.format.fit_sizes(&mut case);
        Some(case).filter(|case| self.format.allows(case))
    }

    /// The game's own hard cases, and those with one number off by one.
    fn hard(&self) -> Vec<Case> {
        let with_neighbours = |case: Case| {
            let steps = (0..case.numbers.len()).flat_map(|index| [(index, -1), (index, 1)]);
            once(case.clone()).chain(steps.map(move |(index, step)| {
                let mut near = case.clone();
                near.numbers[index] += step;
                near
            }))
        };
        self.problem.references.hard_cases().into_iter().flat_map(with_neighbours).collect()
    }

    /// Each field at its lower or its upper bound.
    fn corners(&mut self) -> Vec<Case> {
        let bounds = [Fill::least(), Fill::greatest(), Fill::Among(vec![Int::MIN, Int::MAX])];
        let mut cases = Vec::new();
        for numbers in &bounds {
            for columns in &bounds {
                cases.extend(
                    [0, 3]
                        .into_iter()
                        .filter_map(|length| self.make(length, numbers.clone(), columns.clone())),
                );
            }
        }
        cases
    }

    /// Special cases, such as all ones in misère Nim, hold at every length.
    fn lengths(&mut self) -> Tiers {
        let span = self.format.length_span();
        let long = LONG_POWERS.into_iter().flat_map(|power| [power - 1, power, power + 1]);
        let mut short_and_simple = Vec::new();
        let mut long_and_simple = Vec::new();
        let mut others = Vec::new();
        for length in (1..=EVERY_LENGTH).chain(long).filter(|length| span.contains(length)) {
            let [simplest, uniform, constant, tiny, top] =
                [Fill::Among(Vec::new()), Fill::Uniform, Fill::Constant, Fill::Tiny, Fill::Top]
                    .map(|fill| self.make(length, Fill::Magnitudes, fill));
            let crafted = self.crafted(uniform);
            others
                .extend([self.near(&crafted), crafted, constant, tiny, top].into_iter().flatten());
            let tier = if length <= SHORT { &mut short_and_simple } else { &mut long_and_simple };
            tier.extend([self.near(&simplest), simplest].into_iter().flatten());
        }
        // With little room, each fill at some lengths is worth more than one fill at all of them.
        if self.format.max_cases.is_some_and(|most| most < FEW_AN_INPUT) {
            long_and_simple.append(&mut others);
        }
        vec![short_and_simple, long_and_simple, others]
    }

    /// Powers of two and of ten, the bounds, and their neighbours.
    fn landmark_values(&self) -> Vec<Int> {
        let most = self.format.max_magnitude();
        let powers_of = |base: Int| {
            successors(Some(1), move |power| Some(power * base))
                .take_while(move |&power| power <= most + 1)
        };
        let powers = powers_of(2).chain(powers_of(10)).flat_map(|power| [power, -power]);
        let bounds = self
            .format
            .value_fields()
            .flat_map(|field| [*field.widest.start(), *field.widest.end()]);
        let around = powers.chain(bounds).flat_map(|value| [value - 1, value, value + 1]);
        around
            .filter(|value| self.format.value_fields().any(|field| field.widest.contains(value)))
            .collect()
    }

    /// In a list, where the small values give it a part to play.
    fn among_small_values(&mut self, value: Int) -> Option<Case> {
        self.format.tables.first()?;
        let small = [self.rng.random_range(0..=SMALL), self.rng.random_range(0..=2 * SMALL)];
        let length = self.rng.random_range(3..=SHORT_LIST);
        self.make(length, Fill::Magnitudes, Fill::Among([value].into_iter().chain(small).collect()))
    }

    fn landmarks(&mut self) -> Tiers {
        let values = self.landmark_values();
        let mut lone = Vec::new();
        let mut beside_others = Vec::new();
        let mut rest = Vec::new();
        for &value in &values {
            let other = *values.choose(&mut self.rng).unwrap_or(&value);
            let [alone, with_least, with_most, with_other] =
                [value, 0, Int::MAX, other].map(|companion| {
                    let length = self.rng.random_range(1..=3);
                    let fill = Fill::Among(vec![value, companion]);
                    self.make(length, fill.clone(), fill)
                });
            let crafted = self.crafted(with_other.clone());
            rest.extend([self.near(&alone), self.near(&crafted), with_most].into_iter().flatten());
            rest.extend((0..AMONG_SMALL).filter_map(|_| self.among_small_values(value)));
            beside_others.extend([with_least, with_other, crafted].into_iter().flatten());
            lone.extend(alone);
        }
        let is_at_words_end =
            |value: &&Int| WORD_SIZES.iter().any(|size| (**value - size).abs() <= 1);
        let at_words_ends = (values.iter().filter(is_at_words_end))
            .flat_map(|&value| std::iter::repeat_n(value, AT_A_WORDS_END))
            .filter_map(|value| self.among_small_values(value))
            .collect();
        // With one case an input, a value beside others finds more than the value alone.
        if self.format.max_cases == Some(1) {
            vec![beside_others, lone, rest]
        } else {
            vec![lone, beside_others, at_words_ends, rest]
        }
    }
}
