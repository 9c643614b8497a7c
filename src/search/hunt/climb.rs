//! Breeding patterns that score ever higher on a gauge.
//!
//! A pattern also breeds if it is best at any one thing, such as running one block. A slow path
//! often takes two changes, of which the first hardly shows in the total.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::gauge::{Gauge, Meter, Reading};
use crate::budget::{Budget, Work};
use crate::clock::Who;
use crate::format::Rng;
use crate::format::pattern::Pattern;
use crate::lab::Lab;
use crate::search::plan::Plan;

/// So many are measured side by side. It does not follow the jobs, so that a seed repeats.
const BROOD: usize = 6;
/// A feat is a gain if it is this many times the best so far.
const BETTER: f64 = 1.1;
/// What the slowest run so far earns, up to so many time limits in all.
const TRIES_A_RECORD: Work = 8;
const MOST_EARNED: u32 = 3;
/// How many of the best breed most.
const FAVOURITES: usize = 6;
/// A default run gives up after so many patterns for each gene, none of them better at anything.
const PATIENCE: usize = 40;

pub struct Climb<'a> {
    plan: &'a Plan<'a>,
    gauge: Gauge<'a>,
    pub divisor: usize,
    /// The first pattern that crashed, or went past all that the gauge can measure.
    pub off_the_scale: Option<Pattern>,
    tried: FxHashSet<Pattern>,
    /// By the bits of their scores, which are in the same order. Of two with one score, the later is
    /// most likely the same case.
    ranking: BTreeMap<Reverse<u64>, Pattern>,
    /// For each feat, the best value and its pattern.
    champions: BTreeMap<i64, (f64, Pattern)>,
}

impl<'a> Climb<'a> {
    pub fn new(plan: &'a Plan<'a>, gauge: Gauge<'a>, divisor: usize) -> Self {
        let (off_the_scale, tried, ranking, champions) = Default::default();
        Self { plan, gauge, divisor, off_the_scale, tried, ranking, champions }
    }

    /// Measures the seeds and then their offspring. It ends early at one that is off the scale.
    pub fn run(
        &mut self,
        lab: &mut Lab,
        meter: &mut Meter,
        seeds: impl IntoIterator<Item = Pattern>,
        mut budget: Budget,
        rng: &mut Rng,
    ) -> Result<()> {
        let (plan, problem) = (self.plan, self.plan.generator.problem);
        let patience = plan.scaled(PATIENCE * plan.generator.format().genes().len());
        let spare = MOST_EARNED * lab.submission.job.limits.time;
        let mut spare = plan.scaled(spare.as_micros() as usize) as Work;
        let mut seeds = seeds.into_iter().fuse();
        let mut vain = 0;
        while !budget.is_spent()
            && self.off_the_scale.is_none()
            && !lab.is_late()
            && !problem.clock.stops(Who::Promises)
        {
            let mut brood = Vec::new();
            while brood.len() < BROOD {
                let child = || {
                    vain += 1;
                    self.child(rng).filter(|_| vain <= patience)
                };
                let Some(pattern) = seeds.next().or_else(child) else { break };
                if self.tried.insert(pattern.clone()) {
                    brood.push(pattern);
                }
            }
            if brood.is_empty() {
                break;
            }
            let readings = meter.read(lab, self.gauge, &brood, self.divisor)?;
            for (pattern, reading) in brood.into_iter().zip(readings) {
                budget.spend(reading.cost);
                // A program that has just got slower is worth more tries, however dear they are.
                if matches!(self.gauge, Gauge::Time) && self.is_a_record(&reading) {
                    let earned = (TRIES_A_RECORD * reading.cost).min(spare);
                    spare -= earned;
                    budget.earn(earned);
                }
                reading.trace.iter().for_each(|trace| lab.report.reach_lines(trace));
                if self.learn(pattern, &reading) {
                    vain = 0;
                }
            }
        }
        Ok(())
    }

    fn is_a_record(&self, reading: &Reading) -> bool {
        let best = self.ranking.keys().next().map_or(0.0, |bits| f64::from_bits(bits.0));
        reading.score > BETTER * best
    }

    /// Says whether it is better than all before it at anything.
    fn learn(&mut self, pattern: Pattern, reading: &Reading) -> bool {
        let mut is_gain = self.is_a_record(reading);
        for &(name, value) in &reading.feats {
            let best = self.champions.get(&name).map_or(0.0, |champion| champion.0);
            is_gain |= value > BETTER * best;
            if value > best {
                self.champions.insert(name, (value, pattern.clone()));
            }
        }
        if reading.is_off_the_scale {
            self.off_the_scale.get_or_insert(pattern);
        } else {
            self.ranking.entry(Reverse(reading.score.to_bits())).or_insert(pattern);
        }
        is_gain
    }

    fn child(&self, rng: &mut Rng) -> Option<Pattern> {
        let format = self.plan.generator.format();
        let favourites = self.best(FAVOURITES);
        let champions = self.champions();
        let parent = |rng: &mut Rng| match rng.random_range(0..5) {
            0 | 1 if !champions.is_empty() => champions.choose(rng).copied(),
            2 => favourites.first().copied(),
            _ => favourites.choose(rng).copied(),
        };
        let mut child = parent(rng)?.clone();
        if rng.random_ratio(1, 5) {
            let other = parent(rng)?;
            let genes = format.genes().into_iter().filter(|_| rng.random());
            return Some(genes.fold(child, |child, gene| child.crossed(other, gene)));
        }
        for _ in 0..*[1, 1, 1, 2, 2, 3].choose(rng)? {
            child = child.mutated(format, self.plan.constants(), rng);
        }
        Some(child)
    }

    /// Those with the highest scores.
    pub fn best(&self, count: usize) -> Vec<&Pattern> {
        self.off_the_scale.iter().chain(self.ranking.values()).take(count).collect()
    }

    /// Those that are best at something, the greatest feat first.
    pub fn champions(&self) -> Vec<&Pattern> {
        let mut champions: Vec<_> = self.champions.values().collect();
        champions.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = FxHashSet::default();
        champions.into_iter().map(|(_, pattern)| pattern).filter(|&it| seen.insert(it)).collect()
    }
}
