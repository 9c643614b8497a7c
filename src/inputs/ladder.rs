//! Which kind and size of large case to try next, where only trying shows what can be answered.
//!
//! Each family is a ladder of sizes. A rung opens once the one below it has been reached, so each
//! family climbs as far as the budget allows.

use std::iter::successors;

use rand::RngExt;

use super::family::{Family, SMALL};
use super::reach::Level;
use super::schedule::Schedule;
use crate::budget::Work;
use crate::format::{Format, Int, Rng};

/// The lengths are those at which counters and indices wrap, and arrays end.
const LENGTHS: [usize; 10] = [16, 32, 64, 128, 256, 512, 1024, 4096, 32_768, 65_536];
/// The most items in a case of large values.
const SHORT: usize = 4;
const FIRST_CAP: Int = 63;
/// What a try is granted.
const LEAST_GRANT: Work = 3000;
const MOST_GRANT: Work = 5_000_000;
/// The top of a ladder tells most. The rung below it gets this many times less, and so on.
const WEIGHTS: [Work; 3] = [1, 3, 12];

pub struct Ladder {
    /// Family by family, from the bottom up.
    rungs: Vec<Rung>,
    schedule: Schedule,
}

struct Rung {
    family: Family,
    level: Level,
    hits: usize,
    /// What the hits have cost.
    spent_on_hits: Work,
    misses: usize,
    /// Those that were reached on the rung below, and have not been tried here.
    seeds: Vec<u64>,
}

/// One try.
#[derive(Clone, Copy)]
pub struct Step {
    rung: usize,
    pub family: Family,
    pub level: Level,
    pub seed: u64,
    pub grant: Work,
}

impl Ladder {
    /// With `is_all_in_reach`, there is no need to start from the bottom.
    pub fn new(format: &Format, is_all_in_reach: bool) -> Self {
        let most = format.max_magnitude();
        let next_cap = |&cap: &Int| {
            let bits = if cap < 1 << 20 {
                2
            } else if cap < 1 << 32 {
                4
            } else {
                8
            };
            (cap < most).then(|| (((cap + 1) << bits) - 1).min(most))
        };
        let caps = successors((most >= FIRST_CAP).then_some(FIRST_CAP), next_cap);
        let span = format.length_span();
        let lengths =
            LENGTHS.into_iter().filter(|length| (*span.start()..*span.end()).contains(length));
        let lengths = lengths.chain((*span.end() >= LENGTHS[0]).then_some(*span.end()));
        let of_values = Family::OF_VALUES
            .into_iter()
            .flat_map(|family| caps.clone().map(move |cap| (family, Level { length: SHORT, cap })));
        let of_lengths = Family::OF_LENGTHS.into_iter().flat_map(|family| {
            lengths.clone().map(move |length| (family, Level { length, cap: SMALL }))
        });
        let hits = usize::from(is_all_in_reach);
        let rung = |(family, level)| Rung {
            family,
            level,
            hits,
            spent_on_hits: 0,
            misses: 0,
            seeds: Vec::new(),
        };
        let rungs: Vec<Rung> = of_values.chain(of_lengths).map(rung).collect();
        let mut schedule = Schedule::closed(rungs.len());
        for (index, rung) in rungs.iter().enumerate() {
            if is_all_in_reach || index == 0 || rungs[index - 1].family != rung.family {
                schedule.admit(index, rung.level.length as Work);
            }
        }
        Self { rungs, schedule }
    }

    pub fn next(&mut self, rng: &mut Rng) -> Option<Step> {
        let turn = |index: usize, spent: Work| {
            let above = successors(self.above(index), |&rung| self.above(rung));
            let reached = above.take(WEIGHTS.len() - 1).take_while(|&it| self.rungs[it].hits > 0);
            let weight = WEIGHTS[reached.count()];
            // Of equal rungs, the highest.
            (spent.saturating_mul(weight), std::cmp::Reverse(self.height(index)))
        };
        let index = self.schedule.next_by(turn)?;
        let spent = self.schedule.spent(index);
        let Rung { family, hits, spent_on_hits, misses, .. } = self.rungs[index];
        // Where most cases are out of reach, those like one that was reached are the best bet.
        let is_hard = hits == 0 || misses > hits / 4;
        let proven = is_hard.then(|| self.rungs[index].seeds.pop()).flatten();
        let seed = proven.unwrap_or_else(|| rng.random());
        // Once some cases are known to be cheap, the dear ones among them must not take all the time.
        let grant = match spent_on_hits {
            0 => spent.saturating_mul(2),
            _ => (3 * spent_on_hits / hits as Work).max(spent / 16),
        };
        let grant = grant.clamp(LEAST_GRANT, MOST_GRANT);
        Some(Step { rung: index, family, level: self.level(index), seed, grant })
    }

    pub fn record(&mut self, step: Step, cost: Work, is_reached: bool) {
        let rung = &mut self.rungs[step.rung];
        if !is_reached {
            // It is tried again, with more, once the others have had as much.
            self.schedule.charge(step.rung, cost.max(step.grant));
            rung.misses += 1;
            return;
        }
        self.schedule.charge(step.rung, cost);
        rung.hits += 1;
        rung.spent_on_hits += cost;
        let Some(above) = self.above(step.rung) else { return };
        self.rungs[above].seeds.push(step.seed);
        self.schedule.admit(above, (self.rungs[above].level.length as Work).max(2 * cost));
    }

    /// The highest level at which a family's cases were reached as a rule.
    pub fn top(&self, family: Family) -> Option<Level> {
        let is_firm =
            |rung: &Rung| rung.family == family && rung.hits > 0 && rung.hits >= rung.misses;
        self.rungs.iter().rposition(is_firm).map(|index| self.level(index))
    }

    fn level(&self, index: usize) -> Level {
        let Rung { family, level, .. } = self.rungs[index];
        // Long cases have values as large as short ones can have.
        let values = (family == Family::Long).then(|| self.top(Family::Uniform)).flatten();
        Level { cap: values.map_or(level.cap.max(FIRST_CAP / 4), |values| values.cap), ..level }
    }

    fn above(&self, index: usize) -> Option<usize> {
        let family = self.rungs[index].family;
        Some(index + 1).filter(|&above| self.rungs.get(above).is_some_and(|it| it.family == family))
    }

    fn height(&self, index: usize) -> usize {
        let family = self.rungs[index].family;
        self.rungs[..index].iter().rev().take_while(|below| below.family == family).count()
    }
}

#[test]
fn each_family_climbs_as_far_as_it_is_reached() {
    let manifest = "input = ['n', 'a[n]']\nbounds = { n = [1, 2e5], a = [1, 1e18] }";
    let format = crate::manifest::Statement::parse(manifest).unwrap().format;
    let mut ladder = Ladder::new(&format, false);
    let rng = &mut rand::SeedableRng::seed_from_u64(1);
    for _ in 0..3000 {
        let step = ladder.next(rng).unwrap();
        let is_reached = match step.family {
            Family::Close | Family::Mirrored => true,
            _ => step.level.cap < 5000 && step.level.length <= 256,
        };
        ladder.record(step, 100 + step.level.length as Work / 100, is_reached);
    }
    let top = |family| ladder.top(family).map(|level| (level.length, level.cap));
    assert_eq!(top(Family::Uniform), Some((SHORT, 4095)));
    assert_eq!(top(Family::Close), Some((SHORT, 10_i128.pow(18))));
    assert_eq!(top(Family::Long), Some((256, 4095)));
}
