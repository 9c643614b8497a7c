//! `extremes`: the patterns that drive the solution's numbers highest, which is where they overflow.
//!
//! Each is tried at every length that a reference can answer, and then at the bounds. The builds with
//! checks and with wider types get those again.

use anyhow::Result;

use super::climb::Climb;
use super::cost::{MIDDLING, SMALL};
use super::gauge::{Gauge, Meter};
use super::{is_needed, seeds, try_all, try_patterns};
use crate::budget::Work;
use crate::format::pattern::{Height, Pattern, Wave};
use crate::format::{Rng, Role, Shape};
use crate::inputs::{Asker, BRUTE_FORCE_CASE};
use crate::lab::{Lab, Submission};
use crate::problem::Screen;
use crate::reference::Batch;
use crate::search::plan::Plan;
use crate::search::stage::{Inputs, Stage};

pub const STAGE: Stage =
    Stage { weight: 14, is_needed, ..Stage::new("extremes", Inputs::Guided(search)) };

/// In a default run: for the climb, and for the first reference.
const CLIMBING: Work = 600_000;
const ASKING: Work = 1_600_000;
/// How many patterns are run as small inputs, as middling ones, and at the bounds.
const RUNS: [usize; 3] = [24, 12, 8];
const LENGTHS: [usize; 8] = [3, 8, 20, 64, 250, 1000, 4000, 16_000];

fn search(plan: &Plan, lab: &mut Lab) -> Result<()> {
    let (generator, format) = (plan.fullest, plan.fullest.format());
    let rng = &mut generator.rng(STAGE.name);
    let plain = Pattern::plain(format, rand::RngExt::random(rng));
    let is_value = |id: usize| format.fields[id].role == Role::Value;
    let [high, near] = [Wave::Flat(Height::Greatest), Wave::Near(Height::Greatest)]
        .map(|wave| plain.clone().with(is_value, &wave));
    let seeds = [vec![near], seeds::classics(format, &high)].concat();
    let small = generator.divisor_for(SMALL)?;
    let mut climb = Climb::new(plan, Gauge::Output, small);
    climb.run(lab, &mut Meter::new(plan, lab), seeds.clone(), plan.probing(lab, CLIMBING), rng)?;

    let best = climb.best(plan.scaled(RUNS[0]));
    let mut ranked: Vec<&Pattern> = climb.off_the_scale().into_iter().collect();
    let others = (0..best.len().max(seeds.len()))
        .flat_map(|rank| [best.get(rank).copied(), seeds.get(rank)]);
    for pattern in climb.champions().into_iter().chain(others.flatten()) {
        ranked.extend((!ranked.contains(&pattern)).then_some(pattern));
    }
    let answered = within_reach(plan, &ranked, rng)?;
    let batches = generator.pack(answered.into_iter().map(Ok));
    try_all(plan, lab, batches, &Submission::attempt_quickly, |_| ())?;

    let mut divisors = vec![small, generator.divisor_for(MIDDLING)?, 1];
    divisors.dedup();
    for (divisor, runs) in divisors.into_iter().zip(RUNS) {
        let patterns = ranked.iter().take(plan.scaled(runs)).map(|&it| (it.clone(), divisor));
        if !lab.is_over() {
            try_patterns(plan, lab, &patterns.collect::<Vec<_>>(), |_, _| ())?;
        }
    }
    Ok(())
}

/// Each pattern grows for as long as the rules or the brute force answer it: with the greatest
/// values, and with those that they are known to reach.
fn within_reach(plan: &Plan, patterns: &[&Pattern], rng: &mut Rng) -> Result<Batch> {
    let (problem, format) = (plan.generator.problem, plan.generator.format());
    let references = &problem.references;
    let Some(reference) = references
        .farthest()
        .next()
        .filter(|_| !references.reaches_all() && !problem.has_no_oracle())
    else {
        return Ok(Batch::new());
    };
    let mut asker = Asker { problem, reference, budget: plan.budget(ASKING) };
    let mut screen = Screen::new(problem);
    let most = format.max_magnitude();
    let reached = plan.reach()?.levels.first().map(|level| level.cap).filter(|&cap| cap < most);
    let caps = || reached.into_iter().chain([most]);
    let mut growing: Vec<_> = patterns
        .iter()
        .take(plan.scaled(RUNS[1]))
        .flat_map(|&it| caps().map(move |cap| (it, cap)))
        .collect();
    let span = format.length_span();
    let mut lengths = LENGTHS.map(|length| length.clamp(*span.start(), *span.end())).to_vec();
    lengths.dedup();
    let mut batch = Batch::new();
    for length in lengths {
        let mut misses = std::collections::BTreeMap::new();
        for (pattern, cap) in std::mem::take(&mut growing) {
            // Where two patterns are out of reach, the others most likely are too.
            let misses = misses.entry(cap).or_insert(0);
            if asker.budget.is_spent() || *misses == 2 {
                continue;
            }
            let shape = Shape { most_values: MIDDLING, ..Shape::following(pattern, length, cap) };
            let Some(case) = screen.random(&shape, rng)? else { continue };
            match asker.ask(case, BRUTE_FORCE_CASE)? {
                Some(answered) => {
                    batch.push(answered);
                    growing.push((pattern, cap));
                }
                None => *misses += 1,
            }
        }
    }
    Ok(batch)
}
