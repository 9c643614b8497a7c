//! Shrinking a failure: running the format's smaller inputs, with their answers.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::tries::Tries;
use crate::budget::{Budget, SEARCH, Work};
use crate::check::{Verdict, tokens};
use crate::format::{Candidate, Case, Int};
use crate::inputs::Generator;
use crate::lab::feedback::Feedback;
use crate::lab::input::Input;
use crate::lab::laboratory::Lab;
use crate::problem::Screen;
use crate::reference::{Batch, Evidence, Kind};
use crate::run::Job;

/// An input counts as one more run for each so many of its bytes.
const BYTES_A_RUN: usize = 64 << 10;
/// How many candidates share a run, and the most values that each may have.
const PACK: usize = 128;
const PACKED_SIZE: usize = 100;
/// The searches for one run may take this part of the time that is left.
const TRIES_OUT_OF_REACH: u32 = 6;
/// The oracle is asked about cases at least up to this length and magnitude.
const ALWAYS_ASKED: (usize, Int) = (3, 15);

struct Shrinker<'a, 'p, 's> {
    generator: Generator<'p>,
    lab: &'a mut Lab<'s>,
    job: &'a Job,
    tries: &'a mut Tries<'p>,
    best: Feedback<'p>,
    /// The length and the magnitude up to which the oracle is asked, where nothing else answers.
    asked: (usize, Int),
    /// Whether only a second solution says that the answer is wrong.
    is_disputed: bool,
    /// Cases on which the solution is right by themselves.
    passed: FxHashSet<Case>,
}

pub fn shrink<'p>(
    generator: Generator<'p>,
    lab: &mut Lab,
    job: &Job,
    failed: Feedback<'p>,
    tries: &mut Tries<'p>,
) -> Result<Feedback<'p>> {
    let format = &generator.problem.statement.format;
    let mut asked = ALWAYS_ASKED;
    let is_disputed = failed.weakest_evidence() == Evidence::Reference;
    for answered in failed.input.batch().iter().filter(|it| it.evidence <= Evidence::Theory) {
        asked.0 = asked.0.max(format.length(&answered.case));
        asked.1 = asked.1.max(format.magnitude(&answered.case));
    }
    let mut shrinker = Shrinker {
        generator,
        lab,
        job,
        tries,
        best: failed,
        asked,
        is_disputed,
        passed: FxHashSet::default(),
    };
    shrinker.leap()?;
    format.shrink(shrinker.best.cases(), |candidates| {
        Ok(shrinker.first_failing(candidates)?.then(|| shrinker.best.cases()))
    })?;
    Ok(shrinker.best)
}

impl<'p> Shrinker<'_, 'p, '_> {
    /// Tries the likeliest small input before any search.
    fn leap(&mut self) -> Result<()> {
        let cases = self.best.cases();
        let leap = match self.best.trial.fault.as_ref().and_then(|fault| fault.case) {
            // Some failures need an earlier case, because state leaks between cases.
            Some(index) => Some(cases[..=index].to_vec()),
            None => Screen::new(self.generator.problem).smallest()?.map(|smallest| vec![smallest]),
        };
        if let Some(leap) = leap.filter(|leap| *leap != cases && !self.tries.is_over()) {
            self.fails(leap)?;
        }
        Ok(())
    }

    /// Keeps the first candidate that fails, and says whether there was one. Small ones of one case
    /// are run together, which clears most of them for the price of one process.
    fn first_failing(&mut self, candidates: &mut dyn Iterator<Item = Candidate>) -> Result<bool> {
        let mut pack: Vec<Case> = Vec::new();
        let mut room = self.generator.room();
        let best = self.best.cases();
        while let Some(mut cases) = self.tries.next_legal(candidates, &best)? {
            let is_packable = cases.len() == 1 && cases[0].size() <= PACKED_SIZE;
            if is_packable && (self.passed.contains(&cases[0]) || pack.contains(&cases[0])) {
                continue;
            }
            if !is_packable || pack.len() == PACK || !room.fits(&cases[0]) {
                room = self.generator.room();
                if self.any_fails(std::mem::take(&mut pack))? {
                    return Ok(true);
                }
            }
            if is_packable {
                room.admit(&cases[0]);
                pack.append(&mut cases);
            } else if !self.tries.is_over() && self.fails(cases)? {
                return Ok(true);
            }
        }
        self.any_fails(pack)
    }

    fn any_fails(&mut self, mut pack: Vec<Case>) -> Result<bool> {
        if pack.len() > 1 && !self.tries.is_over() {
            let Feedback { input, trial, .. } = self.attempt(pack.clone())?;
            // A case that was not checked may only have come after one that is out of reach.
            let checked =
                input.batch().iter().take_while(|answered| answered.answer.is_some()).count();
            let is_plain = input.is_played()
                || (self.generator.problem.has_plain_answers()
                    && self.lab.submission.checker.is_none());
            // With an answer too few or too many, the first that differs may be a later case's.
            let is_shifted = !input.is_played()
                && tokens(&trial.run.stdout).count() != tokens(&input.expected_text()).count();
            let cleared = match trial.fault {
                Some(_) if is_shifted => 0,
                Some(fault) => fault.case.unwrap_or(0),
                None if is_plain || self.best.trial.verdict() != Verdict::WrongAnswer => pack.len(),
                None => checked,
            };
            self.passed.extend(pack.drain(..cleared));
        }
        for case in pack {
            if self.tries.is_over() {
                break;
            }
            if self.fails(vec![case.clone()])? {
                return Ok(true);
            }
            self.passed.insert(case);
        }
        Ok(false)
    }

    /// Keeps the candidate if it earns the same verdict.
    fn fails(&mut self, cases: Vec<Case>) -> Result<bool> {
        let attempted = self.attempt(cases)?;
        let fails = attempted.trial.fails_like(&self.best.trial);
        if fails {
            self.best = attempted;
        }
        Ok(fails)
    }

    fn attempt(&mut self, cases: Vec<Case>) -> Result<Feedback<'p>> {
        let problem = self.generator.problem;
        // A case that is out of reach must leave time for the next.
        problem.clock.allow(self.tries.timer.left() / TRIES_OUT_OF_REACH);
        // Only a wrong answer needs the right one.
        let is_needed = self.best.trial.verdict() == Verdict::WrongAnswer;
        let answer = |case: Case| {
            let moves = self.moves_for(&case);
            problem.answer(case, &mut Budget::timed(moves))
        };
        let mut batch: Batch = if problem.has_brute_force() {
            problem.answer_all(cases, &mut Budget::timed(if is_needed { SEARCH / 2 } else { 0 }))?
        } else {
            cases.into_iter().map(answer).collect::<Result<_>>()?
        };
        let later = [(Kind::Search, SEARCH), (Kind::Program, 2 * SEARCH)];
        for (kind, moves) in later.into_iter().take(1 + usize::from(self.is_disputed)) {
            if is_needed && batch.iter().any(|answered| answered.answer.is_none()) {
                problem.complete(&mut batch, kind, &mut Budget::timed(moves))?;
            }
        }
        let mut input = Input::of(problem, batch).against(&self.best.input.opponent);
        let trial = self.lab.attempt_as(self.job, &mut input)?;
        self.tries.count(1 + input.text.len() / BYTES_A_RUN);
        Ok(Feedback::new(input, trial))
    }

    /// A reference that needs no budget is quick, and the oracle has the last word anyway when the
    /// failure is explained.
    fn moves_for(&self, case: &Case) -> Work {
        let problem = self.generator.problem;
        let format = &problem.statement.format;
        let is_near = format.length(case) <= self.asked.0 && format.magnitude(case) <= self.asked.1;
        if is_near && !problem.references.reaches_all() { SEARCH } else { 0 }
    }
}
