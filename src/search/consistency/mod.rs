//! The `consistency` stage, for large positions that no reference reaches.
//!
//! Their answers are unknown, but they must agree with each other: a position is worth the best of
//! its moves. So the solution is asked about a position and about some that follow it.

mod bounds;
mod crossings;
mod message;
mod tree;

use std::cmp::Ordering;

use anyhow::Result;

use super::plan::Plan;
use super::stage::{Inputs, Stage};
use crate::budget::{Budget, RUN, SEARCH, Work};
use crate::check::{Fault, Verdict};
use crate::format::{Case, Rng};
use crate::game::Goal;
use crate::inputs::{Generator, Ladder, Level, Reach};
use crate::lab::{
    Examiner, Expected, Feedback, Finding, Input, Lab, Stop, Submission, Test, describe_size,
    shrink,
};
use crate::problem::{Problem, Screen};
use crate::reference::{Answer, Answered, Evidence, Output};
use bounds::Scale;
use message::{Contradiction, QUOTED};
use tree::{Grower, Tree};

pub const STAGE: Stage = Stage {
    weight: 7,
    evidence: Evidence::Rules,
    is_needed: |plan, lab| {
        lab.report.unchecked > 0
            && lab.stop == Stop::AtFirstFailure
            && lab.submission.checker.is_none()
            && applies(plan.generator.problem)
    },
    ..Stage::new("consistency", Inputs::Guided(search))
};

/// For the cases just past round numbers, which even a short run has; and for all the others.
const AT_ROUND_NUMBERS: Work = 400_000;
const EFFORT: Work = 1_000_000;
/// For a position that does not come from the ladder: one that failed before, and any other.
const SAVED_GRANT: Work = 600_000;
const GRANT: Work = 30_000;
/// On top of those, for each value of a case.
const GRANT_A_VALUE: Work = 30;
/// If this many positions lead to none that an input can state, the game is taken to have none.
const VAIN_POSITIONS: usize = 300;
/// The longest cases among which the solution's own boundaries are looked for.
const BISECTED_LENGTH: usize = 301;
/// How many cases between two others share a run.
const BISECTED_CASES: usize = 255;
/// One position's tree may take this many runs.
const RUNS_A_POSITION: usize = 24;
/// Positions wait to share a run, until their cases fill an input or hold this many values.
const WAITING_VALUES: usize = 2000;

/// Whether the answers tell the values of positions, as this check needs.
fn applies(problem: &Problem) -> bool {
    let statement = &problem.statement;
    let Ok(oracle) = problem.oracle() else { return false };
    let tells_values = match statement.output {
        Output::Words(_) => true,
        Output::Value => {
            statement.comparison.tolerance.is_none() && oracle.has_numbers_for_values()
        }
        Output::Total | Output::Text => false,
    };
    // Endless play wipes out the points, so a move's worth is not its points and the rest.
    tells_values && !(statement.is_scoring() && statement.convention.endless.is_some())
}

fn search(plan: &Plan, lab: &mut Lab) -> Result<()> {
    let generator = plan.generator;
    let saved = std::mem::take(&mut plan.learned().contradicted);
    let mut consistency = Consistency::new(generator, lab, plan.budget(EFFORT));
    consistency.run(saved, plan.reach()?)?;
    match consistency.found.take() {
        None => Ok(()),
        Some(Found::Fault(failed)) => {
            Examiner(generator).reject(lab, failed, &|| generator.largest())
        }
        Some(Found::Contradiction(failed, side, grant)) => {
            let finding = consistency.shrink(failed, side, grant)?;
            Examiner(generator).reject_as_it_is(lab, finding)
        }
    }
}

enum Found<'p> {
    /// One run failed by itself, as by a crash.
    Fault(Feedback<'p>),
    /// The value of the input's first case lies to this side of the solution's answer, as a look
    /// with this grant shows.
    Contradiction(Feedback<'p>, Ordering, Work),
}

struct Consistency<'a, 'p, 's> {
    generator: Generator<'p>,
    lab: &'a mut Lab<'s>,
    screen: Screen<'p>,
    scale: Scale,
    budget: Budget,
    rng: Rng,
    /// How many positions have been examined, while none has led to a claim.
    vain_positions: Option<usize>,
    /// The positions that wait for a run, and all the cases of their trees.
    waiting: Vec<Examined>,
    cases: Vec<Case>,
    has_quick_claims: bool,
    found: Option<Found<'p>>,
    /// The runs of shrinking are not counted.
    is_shrinking: bool,
}

struct Examined {
    /// The index of its own case.
    index: usize,
    tree: Tree,
    grant: Work,
    /// Whether the position that its best move leads to gets a look as well.
    is_followed: bool,
}

impl<'a, 'p, 's> Consistency<'a, 'p, 's> {
    fn new(generator: Generator<'p>, lab: &'a mut Lab<'s>, budget: Budget) -> Self {
        Self {
            generator,
            lab,
            screen: Screen::new(generator.problem),
            scale: Scale::of(&generator.problem.statement),
            budget,
            rng: generator.rng(STAGE.name),
            vain_positions: Some(0),
            waiting: Vec::new(),
            cases: Vec::new(),
            has_quick_claims: false,
            found: None,
            is_shrinking: false,
        }
    }

    /// `saved` are cases that failed on earlier runs.
    fn run(&mut self, saved: Vec<Case>, reach: &Reach) -> Result<()> {
        for case in saved {
            self.follow(case, SAVED_GRANT)?;
        }
        self.check_waiting()?;
        self.at_round_numbers(reach)?;
        self.at_its_own_boundaries()?;
        self.up_the_ladder(reach)?;
        self.check_waiting()
    }

    /// Looks for a smaller position that contradicts its followers in the same way.
    fn shrink(
        mut self,
        mut best: Feedback<'p>,
        side: Ordering,
        grant: Work,
    ) -> Result<Finding<'p>> {
        let problem = self.generator.problem;
        /// What one test counts as, since it shares no run with others.
        const RUNS_A_TEST: usize = 25;
        let first = best.input.batch()[..1].to_vec();
        self.is_shrinking = true;
        let note = shrink::by_test(problem, vec![first[0].case.clone()], RUNS_A_TEST, |cases| {
            (self.waiting, self.cases, self.vain_positions) = Default::default();
            self.budget = problem.budget_apart(SEARCH + grant);
            self.examine(cases[0].clone(), grant, false)?;
            self.check_waiting()?;
            match self.found.take() {
                Some(Found::Contradiction(failed, own_side, _)) if own_side == side => {
                    best = failed
                }
                _ => return Ok(false),
            }
            Ok(true)
        })?;
        self.lab.note(note);
        let is_smaller = best.input.batch()[0].case != first[0].case;
        Ok(Finding {
            shrunk_from: is_smaller.then(|| describe_size(&problem.statement.format, &first)),
            ..best.into()
        })
    }

    fn is_over(&mut self) -> bool {
        self.found.is_some()
            || self.budget.is_spent()
            || self.vain_positions >= Some(VAIN_POSITIONS)
            || (!self.is_shrinking && self.lab.is_late())
    }

    fn at_round_numbers(&mut self, reach: &Reach) -> Result<()> {
        let rest = std::mem::replace(&mut self.budget, Budget::timed(AT_ROUND_NUMBERS));
        for case in self.generator.crossings(reach, &mut self.screen)? {
            if !self.follow(case, GRANT)? {
                break;
            }
        }
        self.budget = rest;
        Ok(())
    }

    /// Where the solution changes its answer, a threshold that is slightly off shows.
    fn at_its_own_boundaries(&mut self) -> Result<()> {
        let end = self.budget.moves() / 2;
        let format = self.screen.format();
        let cap = format.max_magnitude();
        let length = BISECTED_LENGTH.min(*format.length_span().end());
        let long = if length > 4 { vec![Level { length, cap }] } else { Vec::new() };
        let mut bisector = self.generator.bisector(BISECTED_CASES.min(self.generator.room().cases));
        for level in self.generator.boundary_levels(Some(Level { length, cap }), long) {
            let mut ask = |cases: Vec<Case>| {
                if self.is_over() || self.budget.moves() < end {
                    return Ok(Vec::new());
                }
                let answers = self.ask(&cases)?;
                let claimed =
                    |(case, answer)| Answered { answer: Some(answer), ..Answered::unknown(case) };
                Ok(cases.into_iter().zip(answers).map(claimed).collect())
            };
            for answered in bisector.pair(level, &mut ask)?.into_iter().flatten() {
                self.follow(answered.case, GRANT)?;
            }
            if self.is_over() || self.budget.moves() < end {
                break;
            }
        }
        Ok(())
    }

    fn up_the_ladder(&mut self, reach: &Reach) -> Result<()> {
        let format = self.screen.format();
        let mut ladder = Ladder::new(format, false);
        while let Some(step) = ladder.next(&mut self.rng).filter(|_| !self.is_over()) {
            let before = self.budget.moves();
            self.budget.spend(self.generator.run_cost());
            let is_reached = match step.family.draw(step.level, step.seed, &mut self.screen)? {
                Some(case) if reach.covers(format, &case) => {
                    // The oracle has seen to these, so they count as dear.
                    ladder.record(step, GRANT, true);
                    continue;
                }
                Some(case) => self.examine(case, step.grant.max(GRANT / 3), true)?,
                None => false,
            };
            ladder.record(step, before - self.budget.moves(), is_reached);
            self.check_if_full()?;
        }
        Ok(())
    }

    /// Says whether the position's moves could be had.
    fn follow(&mut self, case: Case, grant: Work) -> Result<bool> {
        let is_reached = self.examine(case, grant, true)?;
        self.check_if_full()?;
        Ok(is_reached)
    }

    /// Grows a position's tree, which then waits for its run. Says whether the moves could be had.
    fn examine(&mut self, case: Case, grant: Work, is_followed: bool) -> Result<bool> {
        if self.is_over() {
            return Ok(false);
        }
        let problem = self.generator.problem;
        let granted = grant + GRANT_A_VALUE * case.size() as Work;
        let mut budget = Budget::timed(granted);
        let index = self.cases.len();
        self.cases.push(case.clone());
        let mut oracle = problem.oracle()?;
        let grower = Grower {
            oracle: oracle.as_mut(),
            screen: &mut self.screen,
            rng: &mut self.rng,
            budget: &mut budget,
            goal: problem.statement.convention.goal,
            origin: &case,
            most_cases: index + RUNS_A_POSITION * self.generator.room().cases,
            cases: &mut self.cases,
            listings: 0,
        };
        let tree = grower.tree()?;
        self.budget.spend(granted - budget.moves());
        let is_vain = self.cases.len() == index + 1;
        self.vain_positions = self.vain_positions.filter(|_| is_vain).map(|count| count + 1);
        let is_reached = !matches!(tree, Tree::Unknown);
        self.waiting.push(Examined { index, tree, grant, is_followed });
        Ok(is_reached)
    }

    fn check_if_full(&mut self) -> Result<()> {
        let values: usize = self.cases.iter().map(Case::size).sum();
        if self.cases.len() >= self.generator.room().cases || values >= WAITING_VALUES {
            self.check_waiting()?;
        }
        Ok(())
    }

    /// Holds each waiting position's answer against its tree. Most positions are wins, so a loss
    /// is then found by making the best move.
    fn check_waiting(&mut self) -> Result<()> {
        let cases = std::mem::take(&mut self.cases);
        let mut answers: Vec<Option<Answer>> = Vec::new();
        let statement = &self.generator.problem.statement;
        let scale = self.scale;
        for Examined { index, tree, grant, is_followed } in std::mem::take(&mut self.waiting) {
            let mut claim = |wanted| self.claim(&cases, &mut answers, wanted);
            if tree.says_nothing() {
                continue;
            }
            let Some(own) = claim(index)? else { continue };
            let bounds = tree.bounds(scale, &mut claim)?;
            if let Some((side, bound)) = bounds.beyond(&scale.claimed(&own, index)) {
                let said = |&index: &usize| Some((&cases[index], answers[index].as_ref()?));
                let later = bound.claims.iter().filter_map(said).collect();
                let is_one_impartial_move = tree.is_one_impartial_move();
                let own = (&cases[index], &own);
                let contradiction =
                    Contradiction { own, later, side, bound, is_one_impartial_move };
                return self.reject(contradiction, grant);
            }
            let best =
                if statement.convention.goal == Goal::Max { bounds.low } else { bounds.high };
            if let Some(&next) = best.claims.first().filter(|_| is_followed) {
                self.examine(cases[next].clone(), grant, false)?;
            }
        }
        Ok(())
    }

    /// The solution's answer to one of `cases`. Those after it share its run.
    fn claim(
        &mut self,
        cases: &[Case],
        answers: &mut Vec<Option<Answer>>,
        wanted: usize,
    ) -> Result<Option<Answer>> {
        if wanted >= answers.len() && self.found.is_none() {
            let mut room = self.generator.room();
            let end = wanted + cases[wanted..].iter().take_while(|case| room.admit(case)).count();
            answers.resize(wanted, None);
            answers.extend(self.ask(&cases[wanted..end])?.into_iter().map(Some));
            answers.resize(end, None);
        }
        Ok(answers.get(wanted).cloned().flatten())
    }

    /// Runs the solution on cases that fit in one input. Gives nothing unless it answers them all.
    fn ask(&mut self, cases: &[Case]) -> Result<Vec<Answer>> {
        let problem = self.generator.problem;
        let batch = || {
            let by_rules = |case| Answered { evidence: Evidence::Rules, ..Answered::unknown(case) };
            cases.iter().cloned().map(by_rules).collect()
        };
        // Where cases share a run, one of them could not be confirmed by itself.
        let is_lone = self.generator.room().cases == 1;
        let test: Test = if is_lone { &Submission::attempt_quickly } else { &Submission::attempt };
        let mut feedback = self.lab.try_one(Input::of(problem, batch()), test)?;
        self.has_quick_claims |= feedback.trial.run.is_quick;
        self.budget.spend(if is_lone { 2 * RUN } else { 4 * RUN });
        // Grading has marked as unchecked the answers that it cannot tell apart.
        feedback.input.expected = Expected::Cases(problem, batch());
        if !self.is_shrinking {
            self.lab.count(&feedback);
        }
        let answers = problem.answers_in(&feedback.trial.run.stdout);
        if feedback.trial.fault.is_some() {
            self.found = Some(Found::Fault(feedback));
            return Ok(Vec::new());
        }
        Ok(if answers.len() == cases.len() { answers } else { Vec::new() })
    }

    /// Whether plain runs make the same claims.
    fn confirm(&mut self, contradiction: &Contradiction) -> Result<bool> {
        self.lab.submission.quick.give_up();
        for &(case, claim) in std::iter::once(&contradiction.own).chain(&contradiction.later) {
            if self.ask(std::slice::from_ref(case))?.first() != Some(claim) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn reject(&mut self, contradiction: Contradiction, grant: Work) -> Result<()> {
        if self.has_quick_claims && !self.confirm(&contradiction)? {
            return Ok(());
        }
        let problem = self.generator.problem;
        let shown =
            std::iter::once(&contradiction.own).chain(contradiction.later.iter().take(QUOTED));
        let cases = shown.map(|&(case, _)| Ok(Answered::unknown(case.clone())));
        let batch = self.generator.pack(cases).next().transpose()?.unwrap_or_default();
        let mut failed = self.lab.try_one(Input::of(problem, batch), &Submission::attempt)?;
        let message = contradiction.describe(&problem.statement);
        failed.trial.fault = Some(Fault::new(Verdict::WrongAnswer, message));
        self.found = Some(Found::Contradiction(failed, contradiction.side, grant));
        Ok(())
    }
}
