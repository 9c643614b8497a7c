//! `branches`: small cases, changed again and again, for the parts of the solution that no other took.

use anyhow::Result;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rustc_hash::{FxHashMap, FxHashSet};

use super::try_all;
use crate::budget::{Budget, RUN, Work};
use crate::format::pattern::Pattern;
use crate::format::{Case, Format, Int, Rng, Shape};
use crate::inputs::{Asker, BRUTE_FORCE_CASE, Level};
use crate::lab::{Lab, Submission};
use crate::problem::Screen;
use crate::reference::Answered;
use crate::run::{Trace, Tracer};
use crate::search::plan::Plan;
use crate::search::stage::{Inputs, Stage};

pub const STAGE: Stage = Stage {
    weight: 7,
    is_needed: |plan, _| plan.tracer().is_some(),
    ..Stage::new("branches", Inputs::Guided(search))
};

/// In a default run: for the traces, and for the answers.
const TRACING: Work = 900_000;
const ASKING: Work = 1_200_000;
const BROOD: usize = 24;
/// A block is rare until so many cases have run it. Each of those has its answer checked.
const RARE: u32 = 8;
/// A constant of the source is tried as a length, up to this.
const LONGEST: Int = 5000;

/// A case that was the first to run some block about so often.
struct Find {
    case: Case,
    near_misses: Vec<[i64; 2]>,
}

struct Fuzzer<'a> {
    format: &'a Format,
    constants: &'a [Int],
    levels: &'a [Level],
    screen: Screen<'a>,
    rng: Rng,
    finds: Vec<Find>,
    /// Each block with the bit length of its count.
    seen: FxHashSet<(i64, u32)>,
    cases_by_block: FxHashMap<i64, u32>,
    tried: FxHashSet<Case>,
}

fn search(plan: &Plan, lab: &mut Lab) -> Result<()> {
    let (generator, problem) = (plan.generator, plan.generator.problem);
    let Some(tracer) = plan.tracer() else { return Ok(()) };
    let mut fuzzer = Fuzzer {
        format: generator.format(),
        constants: plan.constants(),
        levels: &plan.reach()?.levels,
        screen: Screen::new(problem),
        rng: generator.rng(STAGE.name),
        finds: Vec::new(),
        seen: FxHashSet::default(),
        cases_by_block: FxHashMap::default(),
        tried: FxHashSet::default(),
    };
    let mut budget = plan.probing(lab, TRACING);
    let reference = problem.references.farthest().last();
    let mut asker =
        reference.map(|reference| Asker { problem, reference, budget: plan.budget(ASKING) });
    let samples = problem.samples.iter().flat_map(|sample| problem.cases(&sample.input).flatten());
    let mut brood: Vec<Case> = samples.take(BROOD).collect();
    brood.extend(fuzzer.at_constant_lengths()?);
    while !budget.is_spent() && !lab.is_over() && !lab.is_late() {
        fuzzer.breed(&mut brood, &mut budget)?;
        let traces = lab.probe_all(&brood, |_, runner, case| {
            tracer.trace(runner, generator.format().write([case]).as_bytes())
        })?;
        let mut batch = Vec::new();
        for (case, trace) in brood.drain(..).zip(traces) {
            budget.spend(RUN + trace.as_ref().map_or(Tracer::LONG, |it| tracer.micros(it)));
            if let Some(trace) = &trace {
                lab.report.unreached_lines.get_or_insert_with(|| tracer.lines(trace));
                lab.report.reach_lines(trace);
            }
            let has_crashed = trace.is_none();
            if trace.is_some_and(|trace| !fuzzer.is_worth_checking(&case, trace)) {
                continue;
            }
            let answered = match asker.as_mut().filter(|it| !it.budget.is_spent()) {
                Some(asker) => asker.ask(case.clone(), BRUTE_FORCE_CASE / 2)?,
                None => None,
            };
            batch.extend(answered.or_else(|| has_crashed.then(|| Answered::unknown(case))));
        }
        let batches = generator.pack(batch.into_iter().map(Ok));
        try_all(plan, lab, batches, &Submission::attempt_quickly, |_| ())?;
    }
    Ok(())
}

impl Fuzzer<'_> {
    /// Says whether the case did anything new or rare, and keeps it for breeding if new.
    fn is_worth_checking(&mut self, case: &Case, trace: Trace) -> bool {
        let (mut is_new, mut is_rare) = (false, false);
        for block in trace.blocks.iter().filter(|block| block.line.is_some()) {
            is_new |= self.seen.insert((block.site, block.count.max(1).ilog2().min(8)));
            let cases = self.cases_by_block.entry(block.site).or_default();
            *cases += 1;
            is_rare |= *cases <= RARE;
        }
        if is_new && !trace.is_cut {
            self.finds.push(Find { case: case.clone(), near_misses: trace.near_misses });
        }
        is_new || is_rare
    }

    /// A program may go another way from some length on.
    fn at_constant_lengths(&mut self) -> Result<Vec<Case>> {
        let span = self.format.length_span();
        let constants = self.constants.iter().filter(|&&it| it <= LONGEST).map(|&it| it as usize);
        let lengths = constants.rev().flat_map(|it| [it + 1, it]).filter(|it| span.contains(it));
        let cap = self.levels.last().map_or(Int::MAX, |level| level.cap);
        let shapes = lengths.take(BROOD).map(|length| Shape {
            most_values: 2 * LONGEST as usize,
            ..Shape::uniform(length..=length, cap.min(self.format.max_magnitude())).full()
        });
        shapes.filter_map(|shape| self.screen.random(&shape, &mut self.rng).transpose()).collect()
    }

    /// Fills the brood with legal cases that have not been tried.
    fn breed(&mut self, brood: &mut Vec<Case>, budget: &mut Budget) -> Result<()> {
        /// What a case costs that comes to nothing.
        const VAIN: Work = RUN / 4;
        while brood.len() < BROOD && !budget.is_spent() {
            let is_fresh = self.finds.is_empty() || self.rng.random_ratio(1, 4);
            let case = if is_fresh { self.fresh() } else { self.mutant() };
            let case =
                case.filter(|case| self.format.allows(case) && self.tried.insert(case.clone()));
            match case.map(|case| self.screen.admit(case)).transpose()?.flatten() {
                Some(case) => brood.push(case),
                None => _ = budget.spend(VAIN),
            }
        }
        Ok(())
    }

    fn fresh(&mut self) -> Option<Case> {
        let Self { format, constants, rng, .. } = self;
        let &Level { length, cap } = self.levels.choose(rng)?;
        let mut pattern = Pattern::plain(format, 0);
        for _ in 0..rng.random_range(0..=format.fields.len()) {
            pattern = pattern.mutated(format, constants, rng);
        }
        let cap = *[cap, cap.min(2 * length as Int)].choose(rng)?;
        format.random(&Shape::following(&pattern, length, cap.min(format.max_magnitude())), rng)
    }

    fn mutant(&mut self) -> Option<Case> {
        let Self { format, constants, rng, finds, .. } = self;
        // The latest finds have had the fewest turns.
        let Find { case, near_misses } =
            &finds[rng.random_range(0..finds.len()).max(rng.random_range(0..finds.len()))];
        let mut case = case.clone();
        let rows = format.row_count(&case);
        let way = rng.random_range(0..8);
        if way == 0 && rows > 0 {
            let mut order: Vec<usize> = (0..rows).collect();
            order.insert(rng.random_range(0..=rows), rng.random_range(0..rows));
            return Some(format.with_rows(&case, &order));
        }
        if way <= 2 {
            return format.near(case, rng);
        }
        let values = format.free_fields().flat_map(|field| field.values(&case));
        let other = values.copied().choose(rng)?;
        let field = format.free_fields().choose(rng)?;
        let value = field.values_mut(&mut case).iter_mut().choose(rng)?;
        let nudge = *[0, 0, 1, -1].choose(rng)?;
        *value = match (way, near_misses.choose(rng), constants.choose(rng)) {
            // One side of a comparison often moves just as a value does, or is that value.
            (3 | 4, Some(&[a, b]), _) => {
                *value + (Int::from(b) - Int::from(a)) * *[1, -1].choose(rng)?
            }
            (5, Some(sides), _) => Int::from(*sides.choose(rng)?) + nudge,
            (..7, _, Some(constant)) => {
                constant * field.notation.unit() * *[1, 1, 1, -1, 2].choose(rng)? + nudge
            }
            _ => other + nudge,
        };
        Some(case)
    }
}
