//! Every case, smallest first, as far as the oracle goes.

use anyhow::{Context, Result, bail};

use super::generator::Generator;
use crate::budget::{Budget, DEEP_SEARCH, SCREENING, Work};
use crate::clock::Who;
use crate::format::Case;
use crate::problem::{LegalSweep, Screen};
use crate::reference::Answered;
use crate::text::{clip, join};

/// The sweep ends at a position that costs more than this, or when positions do on average.
const SWEEP_CASE: Work = 500_000;
const SWEEP_AVERAGE: Work = 400;
const SWEEP_HEAD_START: Work = 20_000_000;
/// The most cases that are answered at once.
const MOST_AT_ONCE: usize = 128;
/// How many positions an error shows of play that does not end.
const POSITIONS_SHOWN: usize = 6;

pub struct Sweep<'a> {
    generator: Generator<'a>,
    cases: LegalSweep<'a>,
    budget: Budget,
    /// Those that a brute force had no time for in its last turn.
    waiting: Vec<Case>,
    /// Cases that have been answered and not yet given.
    ready: std::vec::IntoIter<Answered>,
    /// How many to answer next; none at the start, where the smallest case goes alone.
    at_once: usize,
    is_cut_short: bool,
}

impl<'a> Generator<'a> {
    pub fn sweep(self) -> Sweep<'a> {
        Sweep {
            generator: self,
            cases: Screen::within(self.problem, Budget::timed(Work::MAX)).sweep(),
            budget: Budget::timed(SWEEP_HEAD_START),
            waiting: Vec::new(),
            ready: Vec::new().into_iter(),
            at_once: 0,
            is_cut_short: false,
        }
    }
}

impl Iterator for Sweep<'_> {
    type Item = Result<Answered>;

    fn next(&mut self) -> Option<Result<Answered>> {
        if self.ready.len() == 0 && !self.is_cut_short {
            match if self.at_once == 0 { self.smallest() } else { self.next_cases() } {
                Ok(batch) => self.ready = batch.into_iter(),
                Err(error) => return Some(Err(error)),
            }
            // A brute force takes a run for each input, and the clock is looked at in between.
            let most = if self.generator.problem.has_brute_force() {
                self.generator.room().cases.min(MOST_AT_ONCE)
            } else {
                MOST_AT_ONCE
            };
            self.at_once = most.min(2 * self.at_once + 1);
        }
        self.ready.next().map(Ok)
    }
}

impl Sweep<'_> {
    /// Whether every case within the bounds has been given.
    pub fn is_complete(&self) -> bool {
        !self.is_cut_short && self.ready.len() + self.waiting.len() == 0 && self.cases.is_complete()
    }

    fn smallest(&mut self) -> Result<Vec<Answered>> {
        let generator = self.generator;
        let mut cases = self.cases.next_cases(1)?;
        if cases.is_empty() {
            self.is_cut_short = true;
            cases.push(
                Screen::within(generator.problem, Budget::of_moves(SCREENING))
                    .smallest()?
                    .with_context(|| generator.no_legal_case())?,
            );
        }
        let problem = generator.problem;
        // If this fails nothing can be judged, so it has time of its own.
        let left = problem.clock.account(Who::Rules).left();
        let mut batch = problem.answer_all(cases, &mut problem.budget_apart(DEEP_SEARCH))?;
        problem.clock.allow(left);
        if !problem.is_reached(&batch[0]) && problem.has_brute_force() {
            let case = clip(&generator.format().inline(&batch[0].case), 80);
            bail!(
                "the brute force gives no answer to even the smallest case, \"{case}\". Are the lower bounds and any case_label right?\n{}",
                join(problem.references.notes().chain(problem.doubts()), "\n")
            );
        }
        if !problem.is_reached(&batch[0]) {
            bail!(
                "the oracle cannot finish even the smallest case, \"{}\": either play never ends, or the lower bounds are too high. Play can go {}",
                clip(&generator.format().inline(&batch[0].case), 80),
                self.opening_moves(&batch[0].case)?,
            );
        }
        batch.retain(|answered| problem.is_reached(answered));
        Ok(batch)
    }

    fn next_cases(&mut self) -> Result<Vec<Answered>> {
        let problem = self.generator.problem;
        let mut cases = std::mem::take(&mut self.waiting);
        if cases.is_empty() {
            cases = self.cases.next_cases(self.at_once)?;
        }
        let earned = SWEEP_AVERAGE * cases.len() as Work;
        self.budget.earn(earned);
        let mut batch =
            self.budget.lend(SWEEP_CASE + earned, |budget| problem.answer_all(cases, budget))?;
        let reached = batch.iter().take_while(|answered| problem.is_reached(answered)).count();
        self.waiting = batch.drain(reached..).map(|answered| answered.case).collect();
        self.is_cut_short =
            !self.waiting.is_empty() && (reached == 0 || !problem.has_brute_force());
        Ok(batch)
    }

    fn opening_moves(&self, case: &Case) -> Result<String> {
        let mut oracle = self.generator.problem.oracle()?;
        let budget = &mut Budget::of_moves(SWEEP_CASE);
        let mut shown = Vec::new();
        let mut at = oracle.start(case, budget)?;
        while let Some(position) = at.filter(|_| shown.len() < POSITIONS_SHOWN) {
            shown.push(clip(&oracle.show(position)?, 40));
            at = oracle.moves(position, budget)?.and_then(|moves| Some(moves.first()?.to));
        }
        Ok(join(shown, " → ") + " → …")
    }
}
