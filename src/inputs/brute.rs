//! The reach and the stages where a brute force answers. Each question costs a process, so few are
//! asked, and each about many cases.

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Generator, Level, Reach, Stream};
use crate::budget::{
    BRUTE_FORCE_CASE, BRUTE_FORCE_EDGE_CASES, BRUTE_FORCE_REACH, Budget, Pace, REACHED_CASE,
    SCREENING, Work,
};
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::problem::{Problem, Screen};
use crate::reference::{Answered, Batch};

const LENGTHS: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 28];
/// Small values bring ties, and large ones overflows.
const CAPS: [Int; 7] = [1, 3, 15, 127, 4095, (1 << 20) - 1, Int::MAX];
/// The most cases of one question, and what it should cost at most.
const MOST_AT_ONCE: usize = 256;
const QUESTION: Work = 20_000;
/// This many questions in a row without an answer end the stage.
const MISSES: usize = 24;

impl Reach {
    pub(super) fn of_brute_force(problem: &Problem, pace: Pace) -> Result<Self> {
        let format = &problem.statement.format;
        let span = format.length_span();
        let mut lengths = LENGTHS.map(|length| length.clamp(*span.start(), *span.end())).to_vec();
        lengths.dedup();
        let mut caps = CAPS.map(|cap| cap.min(format.max_magnitude().max(1))).to_vec();
        caps.dedup();

        let rng = &mut Rng::seed_from_u64(0);
        let mut budget = pace.budget(BRUTE_FORCE_REACH);
        let mut screen = Screen::new(problem, pace.budget(SCREENING));
        let mut reaches = |length, cap| -> Result<bool> {
            for fill in [Fill::Uniform, Fill::Top] {
                let shape = Shape::new(length..=length, cap, fill.clone(), fill).full();
                let Some(case) = screen.random(&shape, rng)? else { continue };
                let answered =
                    budget.lend(BRUTE_FORCE_CASE, |budget| problem.answer(case, budget))?;
                if !problem.is_reached(&answered) {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let mut levels = Vec::new();
        for length in lengths {
            // Most brute forces do not care how large the values are, so the largest go first.
            if !reaches(length, caps[caps.len() - 1])? {
                let mut reached = 0;
                while reached + 1 < caps.len() && reaches(length, caps[reached])? {
                    reached += 1;
                }
                caps.truncate(reached);
            }
            let Some(&cap) = caps.last() else { break };
            levels.push(Level { length, cap });
        }
        Ok(Self { levels, slow_rate: None })
    }
}

/// Each with its weight. Few cases are asked about, so many must have ties and repeats. In a string
/// those come only with a small alphabet.
fn fills(format: &Format) -> [(Fill, u32); 8] {
    let has_letters = format.fields.iter().any(|field| field.letters.is_some());
    let more = if has_letters { 8 } else { 0 };
    [
        (Fill::Uniform, 12),
        (Fill::Magnitudes, 3),
        (Fill::Few, 4),
        (Fill::Tiny, 2 + more),
        (Fill::Among(vec![0, 1]), more),
        (Fill::Sparse, 1),
        (Fill::Paired, 1),
        (Fill::Ascending, 1),
    ]
}

/// The cases of one shape.
struct Lane {
    shape: Shape,
    spent: Work,
    at_once: usize,
}

impl<'a> Generator<'a> {
    /// Answers those cases of each input that a brute force reaches, the smallest first.
    pub(super) fn by_brute_force(
        self,
        reach: &'a Reach,
    ) -> impl FnMut(Result<Batch>) -> Result<Batch> + Send + 'a {
        let format = self.format();
        let mut budget = self.pace.budget(BRUTE_FORCE_EDGE_CASES);
        let mut known: FxHashMap<Case, Answered> = FxHashMap::default();
        let mut at_once = MOST_AT_ONCE;
        move |batch| {
            if !self.problem.has_brute_force() {
                return batch;
            }
            let batch = batch?;
            let mut seen = FxHashSet::default();
            let mut new: Vec<&Case> = batch.iter().map(|answered| &answered.case).collect();
            new.retain(|&it| {
                reach.covers(format, it) && !known.contains_key(it) && seen.insert(it)
            });
            new.sort_by_cached_key(|case| (case.size(), format.magnitude(case)));
            let mut rest = &new[..];
            while !rest.is_empty() && !budget.is_spent() {
                let cases: Vec<Case> = rest.iter().take(at_once).map(|&it| it.clone()).collect();
                let asked = cases.len();
                let mut answered =
                    budget.lend(REACHED_CASE, |budget| self.problem.answer_all(cases, budget))?;
                let reached = answered.iter().take_while(|it| it.answer.is_some()).count();
                // A case is given up on only once it has failed alone.
                answered.truncate(if asked == 1 { 1 } else { reached });
                rest = &rest[answered.len()..];
                known.extend(answered.into_iter().map(|it| (it.case.clone(), it)));
                at_once =
                    if reached == asked { at_once.saturating_mul(2) } else { asked.div_ceil(8) };
            }
            Ok(batch.into_iter().map(|it| known.get(&it.case).cloned().unwrap_or(it)).collect())
        }
    }

    /// The next cases are of the shape that has cost least so far.
    pub(super) fn random_for_brute_force(
        self,
        reach: &Reach,
        mut budget: Budget,
    ) -> impl Iterator<Item = Result<Answered>> + Send + use<'a> {
        let shortest = std::iter::once(0).chain(reach.levels.iter().map(|level| level.length + 1));
        let mut lanes: Vec<Lane> = Vec::new();
        for (from, &Level { length, cap }) in shortest.zip(&reach.levels) {
            let caps = CAPS[1..4].iter().copied().filter(|&lower| lower < cap).chain([cap]);
            let lane =
                |cap| Lane { shape: Shape::uniform(from..=length, cap), spent: 0, at_once: 2 };
            lanes.extend(caps.map(lane));
        }
        let fills = fills(self.format());
        let mut rng = self.rng(Stream::Random);
        let mut screen = Screen::new(self.problem, budget.clone());
        let mut ask = move |lane: &mut Lane, budget: &mut Budget| -> Result<Batch> {
            let mut cases = Vec::new();
            for _ in 0..lane.at_once.min(self.room().cases) {
                let mut fill =
                    || fills.choose_weighted(&mut rng, |it| it.1).expect("weights").0.clone();
                let shape = Shape { numbers: fill(), columns: fill(), ..lane.shape.clone() };
                cases.extend(screen.random(&shape, &mut rng)?);
            }
            let before = budget.moves();
            let mut batch =
                budget.lend(REACHED_CASE, |budget| self.problem.answer_all(cases, budget))?;
            batch.retain(|answered| self.problem.is_reached(answered));
            let cost = if batch.is_empty() { REACHED_CASE } else { before - budget.moves() };
            // A run takes its time, whatever the brute force does in it.
            lane.spent += cost.max(QUESTION / 4);
            let next = if cost < QUESTION { 2 * lane.at_once } else { lane.at_once / 2 };
            lane.at_once = next.clamp(1, MOST_AT_ONCE);
            Ok(batch)
        };
        let questions = std::iter::from_fn(move || {
            for _ in 0..MISSES {
                let lane = lanes
                    .iter_mut()
                    .min_by_key(|lane| lane.spent)
                    .filter(|_| !budget.is_spent())?;
                match ask(lane, &mut budget) {
                    Ok(batch) if batch.is_empty() => {}
                    asked => return Some(asked),
                }
            }
            None
        });
        questions.flat_map(|asked| match asked {
            Ok(batch) => batch.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}
