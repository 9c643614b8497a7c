//! Shrinking a failure: which of the format's smaller inputs to run, and when to stop.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Input;
use super::culprit::isolate;
use super::session::Session;
use super::source::Failed;
use crate::budget::{Budget, SHRUNK_CASE, Work};
use crate::check::{Verdict, tokens};
use crate::format::{Candidate, Case, Int};
use crate::inputs::Generator;
use crate::problem::Screen;
use crate::reference::{Batch, Evidence, Kind};
use crate::run::Job;

const MAX_RUNS: usize = 3000;
/// An input counts as one more run for each so many of its bytes.
const BYTES_A_RUN: usize = 64 << 10;
/// How many candidates share a run, and the most values that each may have.
const PACK: usize = 128;
const PACKED_SIZE: usize = 100;
/// The searches for one run may take this part of the time that is left.
const TRIES_OUT_OF_REACH: u32 = 12;
/// The oracle is asked about cases at least up to this length and magnitude.
const ALWAYS_ASKED: (usize, Int) = (3, 15);

struct Shrinker<'a, 'p, 's> {
    generator: Generator<'p>,
    session: &'a mut Session<'s>,
    job: &'a Job,
    screen: Screen<'p>,
    best: Failed<'p>,
    /// The length and the magnitude up to which the oracle is asked, where nothing else answers.
    asked: (usize, Int),
    /// Whether only a second solution says that the answer is wrong.
    is_disputed: bool,
    /// Cases on which the solution is right by themselves.
    passed: FxHashSet<Case>,
    deadline: Instant,
    runs: usize,
    is_cut_short: bool,
}

/// Cuts a failure down to the case at fault, and then shrinks that for up to `time`.
pub fn isolate_and_shrink<'p>(
    generator: Generator<'p>,
    session: &mut Session,
    failed: Failed<'p>,
    time: Duration,
) -> Result<(Failed<'p>, bool)> {
    let job = &session.submission.job;
    let failed = isolate(&failed, |input| session.attempt_as(job, input))?.unwrap_or(failed);
    shrink(generator, session, job, failed, Instant::now() + generator.pace.time(time))
}

/// Also says whether it stopped because nothing smaller failed, and not for want of time.
pub fn shrink<'p>(
    generator: Generator<'p>,
    session: &mut Session,
    job: &Job,
    failed: Failed<'p>,
    deadline: Instant,
) -> Result<(Failed<'p>, bool)> {
    let format = &generator.problem.statement.format;
    let mut asked = ALWAYS_ASKED;
    let is_disputed = failed.weakest_evidence() == Evidence::Reference;
    for answered in failed.input.batch().iter().filter(|it| it.evidence <= Evidence::Theory) {
        asked.0 = asked.0.max(format.length(&answered.case));
        asked.1 = asked.1.max(format.magnitude(&answered.case));
    }
    let mut shrinker = Shrinker {
        generator,
        session,
        job,
        screen: Screen::new(generator.problem, Budget::unlimited()),
        best: failed,
        asked,
        is_disputed,
        passed: FxHashSet::default(),
        deadline,
        runs: 0,
        is_cut_short: false,
    };
    shrinker.leap()?;
    format.shrink(shrinker.cases(), |candidates| {
        Ok(shrinker.first_failing(candidates)?.then(|| shrinker.cases()))
    })?;
    Ok((shrinker.best, !shrinker.is_cut_short))
}

impl<'p> Shrinker<'_, 'p, '_> {
    fn cases(&self) -> Vec<Case> {
        self.best.input.batch().iter().map(|answered| answered.case.clone()).collect()
    }

    /// Tries the likeliest small input before any search.
    fn leap(&mut self) -> Result<()> {
        let cases = self.cases();
        let leap = match self.best.trial.fault.as_ref().and_then(|fault| fault.case) {
            // Some failures need an earlier case, because state leaks between cases.
            Some(index) => Some(cases[..=index].to_vec()),
            None => self.generator.screen().smallest()?.map(|smallest| vec![smallest]),
        };
        if let Some(leap) = leap.filter(|leap| *leap != cases && !self.is_over()) {
            self.fails(leap)?;
        }
        Ok(())
    }

    fn is_over(&mut self) -> bool {
        self.is_cut_short |= self.runs >= MAX_RUNS || Instant::now() >= self.deadline;
        self.is_cut_short
    }

    /// The next candidate that the rules' promises allow, as they have repaired it.
    fn next_legal(
        &mut self,
        candidates: &mut dyn Iterator<Item = Candidate>,
    ) -> Result<Option<Vec<Case>>> {
        let problem = self.generator.problem;
        while !self.is_over() {
            let Some(Candidate { mut cases, changed }) = candidates.next() else { break };
            let Some(index) = changed.filter(|_| problem.promises.is_some()) else {
                return Ok(Some(cases));
            };
            if let Some(repaired) = self.screen.admit(cases[index].clone())? {
                cases[index] = repaired;
                if problem.statement.format.is_lighter(&cases, &self.cases()) {
                    return Ok(Some(cases));
                }
            }
        }
        Ok(None)
    }

    /// Keeps the first candidate that fails, and says whether there was one. Small ones of one case
    /// are run together, which clears most of them for the price of one process.
    fn first_failing(&mut self, candidates: &mut dyn Iterator<Item = Candidate>) -> Result<bool> {
        let mut pack: Vec<Case> = Vec::new();
        let mut room = self.generator.room();
        while let Some(mut cases) = self.next_legal(candidates)? {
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
            } else if !self.is_over() && self.fails(cases)? {
                return Ok(true);
            }
        }
        self.any_fails(pack)
    }

    fn any_fails(&mut self, mut pack: Vec<Case>) -> Result<bool> {
        if pack.len() > 1 && !self.is_over() {
            let Failed { input, trial, .. } = self.attempt(pack.clone())?;
            // A case that was not checked may only have come after one that is out of reach.
            let checked =
                input.batch().iter().take_while(|answered| answered.answer.is_some()).count();
            let is_plain = input.is_played()
                || (self.generator.problem.has_plain_answers()
                    && self.session.submission.checker.is_none());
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
            if self.is_over() {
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

    fn attempt(&mut self, cases: Vec<Case>) -> Result<Failed<'p>> {
        let problem = self.generator.problem;
        // A case that is out of reach must leave time for the next.
        let time = || self.deadline.saturating_duration_since(Instant::now()) / TRIES_OUT_OF_REACH;
        let mut searching = Budget::new(Work::MAX, time());
        let answer = |case: Case| {
            searching.lend(self.moves_for(&case), |budget| problem.answer(case, budget))
        };
        let mut batch: Batch = if problem.has_brute_force() {
            // Only a wrong answer needs the right one.
            let is_needed = self.best.trial.verdict() == Verdict::WrongAnswer;
            problem.answer_all(
                cases,
                &mut Budget::new(if is_needed { SHRUNK_CASE } else { 0 }, time()),
            )?
        } else {
            cases.into_iter().map(answer).collect::<Result<_>>()?
        };
        for kind in [Kind::Search, Kind::Program] {
            let is_needed = self.best.trial.verdict() == Verdict::WrongAnswer
                && (kind == Kind::Search || self.is_disputed);
            if is_needed && batch.iter().any(|answered| answered.answer.is_none()) {
                let time =
                    if kind == Kind::Program { time() * TRIES_OUT_OF_REACH / 2 } else { time() };
                problem.complete(&mut batch, kind, &mut Budget::new(SHRUNK_CASE, time))?;
            }
        }
        let mut input = Input::of(problem, batch).against(&self.best.input.opponent);
        let trial = self.session.attempt_as(self.job, &mut input)?;
        self.runs += 1 + input.text.len() / BYTES_A_RUN;
        Ok(Failed::new(input, trial))
    }

    /// A reference that needs no budget is quick, and the oracle has the last word anyway when the
    /// failure is explained.
    fn moves_for(&self, case: &Case) -> Work {
        let problem = self.generator.problem;
        let format = &problem.statement.format;
        let is_near = format.length(case) <= self.asked.0 && format.magnitude(case) <= self.asked.1;
        if is_near && !problem.references.reaches_all() { SHRUNK_CASE } else { 0 }
    }
}
