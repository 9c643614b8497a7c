//! Breeding patterns that score ever higher on a gauge.
//!
//! A pattern also breeds if it is best at any one thing, such as running one block. A slow path
//! often takes two changes, of which the first hardly shows in the total.

use std::collections::BTreeMap;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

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
const PATIENCE: f64 = 40.0;

pub struct Climb<'a> {
    plan: &'a Plan<'a>,
    gauge: Gauge<'a>,
    pub divisor: usize,
    /// In the order in which they were measured.
    pub tried: Vec<(Pattern, Reading)>,
    /// For each feat, the best value and the place of its pattern.
    champions: BTreeMap<i64, (f64, usize)>,
    best_score: f64,
    last_gain: usize,
}

impl<'a> Climb<'a> {
    pub fn new(plan: &'a Plan<'a>, gauge: Gauge<'a>, divisor: usize) -> Self {
        let (tried, champions) = Default::default();
        Self { plan, gauge, divisor, tried, champions, best_score: 0.0, last_gain: 0 }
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
        let generator = self.plan.generator;
        let scale = self.plan.extent.scale(generator.problem);
        let patience = (PATIENCE * scale * generator.format().genes().len() as f64) as usize;
        let mut seeds = seeds.into_iter().fuse();
        let mut offered = 0;
        let spare = MOST_EARNED * lab.submission.job.limits.time;
        let mut spare = self.plan.scaled(spare.as_micros() as usize) as Work;
        while !budget.is_spent()
            && self.off_the_scale().is_none()
            && !lab.is_late()
            && !generator.problem.clock.stops(Who::Promises)
        {
            let mut brood = Vec::new();
            while brood.len() < BROOD {
                let seed = seeds.next().inspect(|_| self.last_gain = offered);
                let is_hopeful = offered <= self.last_gain + patience;
                let Some(pattern) = seed.or_else(|| self.child(rng).filter(|_| is_hopeful)) else {
                    break;
                };
                offered += 1;
                let mut known = self.tried.iter().map(|(known, _)| known).chain(&brood);
                if !known.any(|known| *known == pattern) {
                    brood.push(pattern);
                }
            }
            if brood.is_empty() {
                break;
            }
            let readings = meter.read(lab, self.gauge, &brood, self.divisor)?;
            for (pattern, reading) in brood.into_iter().zip(readings) {
                budget.spend(reading.cost);
                // A program that has just got much slower is worth more tries, however dear they are.
                if matches!(self.gauge, Gauge::Time) && reading.score > BETTER * self.best_score {
                    let earned = (TRIES_A_RECORD * reading.cost).min(spare);
                    spare -= earned;
                    budget.earn(earned);
                }
                if self.learn(pattern, reading, lab) {
                    self.last_gain = offered;
                }
            }
        }
        Ok(())
    }

    /// Says whether it is better than all before it at anything.
    fn learn(&mut self, pattern: Pattern, mut reading: Reading, lab: &mut Lab) -> bool {
        let mut is_gain = reading.score > BETTER * self.best_score;
        self.best_score = self.best_score.max(reading.score);
        for (name, value) in std::mem::take(&mut reading.feats) {
            let champion = self.champions.entry(name).or_default();
            is_gain |= value > BETTER * champion.0;
            if value > champion.0 {
                *champion = (value, self.tried.len());
            }
        }
        if let Some(trace) = reading.trace.take() {
            lab.report.reach_lines(&trace);
        }
        self.tried.push((pattern, reading));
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

    pub fn off_the_scale(&self) -> Option<&Pattern> {
        self.tried.iter().find(|(_, it)| it.is_off_the_scale).map(|(pattern, _)| pattern)
    }

    /// Those with the highest scores. Of two with one score, the later is most likely the same case.
    pub fn best(&self, count: usize) -> Vec<&Pattern> {
        let mut ranked: Vec<_> = self.tried.iter().collect();
        let key = |reading: &Reading| (reading.is_off_the_scale, reading.score.to_bits());
        ranked.sort_by_key(|(_, reading)| std::cmp::Reverse(key(reading)));
        ranked.dedup_by_key(|(_, reading)| key(reading));
        ranked.into_iter().take(count).map(|(pattern, _)| pattern).collect()
    }

    /// Those that are best at something, the greatest feat first.
    pub fn champions(&self) -> Vec<&Pattern> {
        let mut champions: Vec<_> = self.champions.values().filter(|it| it.0 > 0.0).collect();
        champions.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = rustc_hash::FxHashSet::default();
        champions.retain(|(_, place)| seen.insert(*place));
        champions.into_iter().map(|&(_, place)| &self.tried[place].0).collect()
    }
}
