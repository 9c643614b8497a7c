//! Where right answers come from: the oracle where it reaches, else theory.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{Answer, Output, Problem};
use crate::format::Case;
use crate::game::{Play, WIN, Work};
use crate::oracle::Oracle;
use crate::text::{clip, grouped};

/// The budget for a position that someone asked about by name: under a second.
pub const DEEP_SEARCH: Work = 5_000_000;
/// The memo is dropped when it passes this size, which bounds the judge's memory.
const MEMO_FOOTPRINT: usize = 1_500_000;
/// With theory to fall back on, `solve` spends this much on the oracle: a case, and in all.
const GLANCE: Work = 20_000;
const GLANCES: Work = 1_000_000;

/// What an expected answer rests on, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Stored,
    Oracle,
    Theory,
    /// The user's own brute force.
    Brute,
    /// The solution's own answers, held against the legal moves.
    Rules,
    /// Nothing: the answer was not checked.
    None,
}

impl Problem {
    /// The oracle's answer, if it is within `budget`. Theory must agree with it.
    pub fn search(&self, case: &Case, budget: &mut Work) -> Result<Option<Answer>> {
        let mut oracle = self.oracle();
        if oracle.footprint() > MEMO_FOOTPRINT {
            oracle.forget();
        }
        let answer = self.consult(oracle.as_mut(), case, budget)?;
        if let (Some(answer), Some(theory)) = (&answer, &self.theory) {
            let (claim, output) = ((theory.answer)(case), &self.statement.output);
            ensure!(
                claim == *answer,
                "a fault of the judge's own: on the case \"{}\" the oracle of {} says \"{}\" and its theory says \"{}\"",
                clip(&self.statement.format.inline(case), 200),
                self.name,
                clip(&output.spell(answer), 80),
                clip(&output.spell(&claim), 80),
            );
        }
        Ok(answer)
    }

    fn consult(
        &self,
        oracle: &mut dyn Oracle,
        case: &Case,
        budget: &mut Work,
    ) -> Result<Option<Answer>> {
        if let Some(query) = self.query {
            // Only catalogue games have a query, and their rules cannot fail.
            return Ok(query(case, &mut |case| {
                let at = oracle.start(case).ok()??;
                oracle.value(at, budget).ok()?
            }));
        }
        let Some(at) = oracle.start(case)? else { return Ok(None) };
        let Some(value) = oracle.value(at, budget)? else { return Ok(None) };
        Ok(match (self.statement.play, &self.statement.output) {
            (_, Output::Total) => oracle
                .line(at)?
                .iter()
                .step_by(2)
                .try_fold(0, |total, own| own.gain.checked_add(total))
                .map(Answer::Score),
            (Play::Scoring, _) => Some(Answer::Score(value)),
            _ => Some(Answer::Winner(value == WIN)),
        })
    }

    /// A factor on the oracle's budgets: where nothing else can answer, it tries harder.
    pub fn patience(&self) -> Work {
        if self.theory.is_some() { 1 } else { 5 }
    }

    pub fn by_theory(&self, case: &Case) -> Option<Answer> {
        self.theory.as_ref().map(|theory| (theory.answer)(case))
    }

    /// The best answer to be had, and what it rests on. A budget of zero skips the oracle.
    pub fn answer(&self, case: &Case, budget: &mut Work) -> Result<(Option<Answer>, Evidence)> {
        if *budget > 0
            && let Some(answer) = self.search(case, budget)?
        {
            return Ok((Some(answer), Evidence::Oracle));
        }
        Ok(self
            .by_theory(case)
            .map_or((None, Evidence::None), |answer| (Some(answer), Evidence::Theory)))
    }

    /// Answers a user's cases in turn. With theory at hand the oracle only glances at the first
    /// ones, unless it is given an `effort` for each.
    pub fn answerer(
        &self,
        effort: Option<Work>,
    ) -> impl FnMut(&Case) -> Result<(Option<Answer>, Evidence)> {
        let mut allowance = GLANCES;
        move |case| {
            let granted = effort.unwrap_or(if self.theory.is_some() {
                allowance.min(GLANCE)
            } else {
                DEEP_SEARCH
            });
            let mut budget = granted;
            let answer = self.answer(case, &mut budget);
            allowance = allowance.saturating_sub(granted - budget);
            answer
        }
    }

    /// The right output for a contest input.
    pub fn solve(&self, input: &str, effort: Option<Work>) -> Result<Solved> {
        let (mut solved, mut answerer) = (Solved::default(), self.answerer(effort));
        for (case, number) in self.statement.format.cases(input).zip(1..) {
            let (answer, evidence) = answerer(&case?)?;
            let answer = answer.with_context(|| {
                let moves = grouped(effort.unwrap_or(DEEP_SEARCH) as usize);
                format!("case {number} is beyond the oracle, and this problem has no theory: it takes over {moves} moves (see --effort), or a position has too many to list")
            })?;
            self.statement.output.write(&answer, &mut solved.output);
            *(if evidence == Evidence::Oracle {
                &mut solved.by_oracle
            } else {
                &mut solved.by_theory
            }) += 1;
        }
        Ok(Solved { states: self.oracle().states(), ..solved })
    }
}

#[derive(Default, Serialize)]
pub struct Solved {
    pub output: String,
    pub by_oracle: usize,
    pub by_theory: usize,
    /// The positions in the oracle's memo at the end.
    pub states: usize,
}
