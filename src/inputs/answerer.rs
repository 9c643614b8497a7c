//! Answers for cases that were made with no regard to what the first reference reaches.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::generator::Generator;
use super::reach::Reach;
use crate::budget::{Budget, REACHED_CASE, Work};
use crate::format::Case;
use crate::reference::{Answered, Batch};

/// The oracle's part of a stage, few of whose cases are small; or a brute force's.
const ALLOWANCE: Work = 1_500_000;
const SHORT_CASE: usize = 32;
/// The most cases of one question to a brute force.
pub const MOST_AT_ONCE: usize = 256;

impl<'a> Generator<'a> {
    /// Answers cases of any size: by the oracle within its reach and one stage's allowance, and
    /// otherwise by whatever needs no budget.
    pub fn answerer(self, reach: &'a Reach) -> impl FnMut(Case) -> Result<Answered> + Send + 'a {
        let mut budget = Budget::timed(ALLOWANCE);
        // A brute force gets whole inputs, in `by_brute_force`.
        let is_asked = !self.problem.has_brute_force();
        // A full input of short cases repeats them, and a user's rules are dear to ask.
        let mut known: FxHashMap<Case, Answered> = FxHashMap::default();
        move |case| {
            let is_kept = self.problem.is_users && case.size() <= SHORT_CASE;
            if let Some(answered) = is_kept.then(|| known.get(&case)).flatten() {
                return Ok(answered.clone());
            }
            let is_near = is_asked && !budget.is_spent() && reach.covers(self.format(), &case);
            let answered = budget.lend(if is_near { REACHED_CASE } else { 0 }, |budget| {
                self.problem.answer(case, budget)
            })?;
            if is_kept && is_near {
                known.insert(answered.case.clone(), answered.clone());
            }
            Ok(answered)
        }
    }

    /// Answers those cases of each input that a brute force reaches, the smallest first.
    pub fn by_brute_force(
        self,
        reach: &'a Reach,
    ) -> impl FnMut(Result<Batch>) -> Result<Batch> + Send + 'a {
        let format = self.format();
        let mut budget = Budget::timed(ALLOWANCE);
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
}
