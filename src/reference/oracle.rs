//! The oracle as a reference: from the values of positions to the contest's answer.

use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Context, Result};

use super::{Answer, Answers, Evidence, Output, Reason, Reference};
use crate::budget::Budget;
use crate::format::Case;
use crate::game::{Player, Score};
use crate::solver::{Oracle, Position, Value};

/// The memo is dropped when it passes this size, which bounds the judge's memory.
pub(super) const MEMO_FOOTPRINT: usize = 1_500_000;

/// `explain`, `play` and `explore` walk the same memo that answers come from.
pub type SharedOracle = Arc<Mutex<Box<dyn Oracle>>>;

/// Builds an answer that is more than a winner or a score, from the first player's values of cases.
pub type Query = fn(&Case, &mut dyn FnMut(&Case) -> Option<Score>) -> Option<Answer>;

pub struct OracleReference {
    pub oracle: SharedOracle,
    pub output: Output,
    pub query: Option<Query>,
}

pub fn lock(oracle: &SharedOracle) -> MutexGuard<'_, Box<dyn Oracle>> {
    oracle.lock().expect("no search panicked")
}

impl OracleReference {
    fn answer_by(
        &self,
        oracle: &mut dyn Oracle,
        case: &Case,
        budget: &mut Budget,
    ) -> Result<Option<Answer>> {
        if oracle.footprint() > MEMO_FOOTPRINT {
            oracle.forget()?;
        }
        let answer = self.search(oracle, case, budget, drop)?;
        // A search can also give up on depth or memory, which has cost as much as any.
        if answer.is_none() {
            budget.spend(budget.moves());
        }
        Ok(answer)
    }

    /// `asked` is told of each position whose value the answer rests on.
    fn search(
        &self,
        oracle: &mut dyn Oracle,
        case: &Case,
        budget: &mut Budget,
        mut asked: impl FnMut(Position),
    ) -> Result<Option<Answer>> {
        if let Some(query) = self.query {
            // Only catalogue games have a query, and their rules cannot fail.
            return Ok(query(case, &mut |case| {
                let at = oracle.start(case, budget).ok()??;
                asked(at);
                oracle.value(at, budget).ok()??.number()
            }));
        }
        let Some(at) = oracle.start(case, budget)? else { return Ok(None) };
        let Some(value) = oracle.value(at, budget)? else { return Ok(None) };
        Ok(match (&self.output, value) {
            (Output::Words(_), value) => Some(self.output.word(value.sign())),
            (Output::Total, _) => first_players_total(oracle, at)?.map(Answer::Number),
            (_, Value::Number(number)) => Some(Answer::Number(number)),
            (_, Value::Other { text, .. }) => Some(Answer::text(None, text)),
        })
    }
}

impl Reference for OracleReference {
    fn evidence(&self) -> Evidence {
        Evidence::Oracle
    }

    fn answer(&self, cases: &[Case], budget: &mut Budget) -> Result<Answers> {
        let mut oracle = lock(&self.oracle);
        let mut answers = Answers::new();
        for case in cases {
            let Some(answer) = self.answer_by(oracle.as_mut(), case, budget)? else { break };
            answers.push(Some((Evidence::Oracle, answer)));
        }
        answers.resize(cases.len(), None);
        Ok(answers)
    }

    fn answer_one(&self, case: &Case, budget: &mut Budget) -> Result<Option<(Evidence, Answer)>> {
        let answer = self.answer_by(lock(&self.oracle).as_mut(), case, budget)?;
        Ok(answer.map(|answer| (Evidence::Oracle, answer)))
    }

    fn reason(&self, case: &Case, budget: &mut Budget) -> Result<Reason> {
        let mut oracle = lock(&self.oracle);
        let mut asked = Vec::new();
        let answer = self.search(oracle.as_mut(), case, budget, |at| asked.push(at))?;
        if !asked.is_empty() && answer.is_some_and(|answer| answer.outcome().is_none()) {
            return Ok(Reason::Positions(asked));
        }
        let opening = oracle.start(case, budget)?;
        opening.map(Reason::Position).context("the rules gave no position when asked again")
    }
}

fn first_players_total(oracle: &mut dyn Oracle, mut at: Position) -> Result<Option<Score>> {
    let mut total: Option<Score> = Some(0);
    for next in oracle.line(at)?.moves {
        if at.mover == Player::First {
            total = total.and_then(|total| total.checked_add(next.gain));
        }
        at = next.to;
    }
    Ok(total)
}
