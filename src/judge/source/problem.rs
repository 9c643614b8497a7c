//! `judge PROBLEM`: the stages of a problem's plan, with shrinking and explanations.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::recheck::{Kept, Recheck};
use super::{Failed, Settings, Source, Stage, ready};
use crate::budget::{Budget, CONSISTENCY, EXPLAINING, SETTLING};
use crate::check::{Trial, Verdict};
use crate::format::Case;
use crate::inputs::{self, Batches, Plan};
use crate::judge::consistency::{self, Consistency};
use crate::judge::session::Session;
use crate::judge::shrinker::isolate_and_shrink;
use crate::judge::submission::Expected;
use crate::judge::{Input, Report, Submission, saved, slowness, time_out};
use crate::problem::{Explainer, Explanation, Problem};
use crate::reference::{Answered, Batch, Evidence, Kind};
use crate::run::Runner;
use crate::text::{counted, grouped, join, read_file};

const SHRINKING_TIME: Duration = Duration::from_secs(5);

pub struct ProblemStages<'a> {
    problem: &'a Problem,
    plan: Plan<'a>,
    remembers: bool,
    patience: Option<f64>,
    /// Saved failures whose answers are unknown. The consistency stage found them, and starts there.
    unanswered: Mutex<Vec<Case>>,
    kept: Mutex<Kept>,
    /// The place of the stage that is running.
    entered: AtomicUsize,
}

impl<'a> ProblemStages<'a> {
    pub fn new(problem: &'a Problem, settings: Settings) -> Self {
        Self {
            problem,
            plan: settings.plan(problem),
            remembers: settings.remembers,
            patience: settings.patience(problem),
            unanswered: Mutex::default(),
            kept: Mutex::default(),
            entered: AtomicUsize::new(0),
        }
    }

    /// Once the stages have passed.
    pub fn recheck(&self) -> Recheck<'a> {
        Recheck {
            generator: self.plan.generator,
            kept: std::mem::take(&mut *self.kept.lock().expect("no stage panicked")),
            folder_for_failures: self.folder_for_failures(),
        }
    }

    /// What to confirm before an input counts as legal. A sample needs nothing.
    fn doubts_on(&self, input: &Input) -> Vec<String> {
        let Problem { samples, statement, .. } = self.problem;
        if self.problem.is_a_sample(&input.text) {
            return Vec::new();
        }
        let misread = samples.iter().find_map(|sample| {
            Some(format!("{}: {}", sample.name, statement.format.line_mismatch(&sample.input)?))
        });
        self.problem.doubts().into_iter().chain(misread).collect()
    }

    /// Where the solution and a second one differ, the rules have the last word if they reach.
    fn settle<'f>(&'f self, failed: Failed<'f>, session: &mut Session) -> Result<Failed<'f>> {
        let problem = self.problem;
        let Some(second) = problem.references.giving(Evidence::Reference) else {
            return Ok(failed);
        };
        if failed.weakest_evidence() != Evidence::Reference {
            return Ok(failed);
        }
        let pace = self.plan.generator.pace;
        let budget = &mut pace.budget(SETTLING);
        let cases = failed.input.batch().iter().map(|answered| answered.case.clone());
        let mut batch: Batch =
            cases.map(|case| problem.answer_by_rules(case, budget)).collect::<Result<_>>()?;
        if batch.iter().all(|answered| answered.answer.is_some()) {
            let mut input = Input::of(problem, batch.clone());
            let trial = session.attempt(&mut input)?;
            if trial.fault.is_some() {
                return Ok(Failed { input, trial, ..failed });
            }
            // The solution is right, so this is where the second one is found out.
            problem.complete(&mut batch, Kind::Program, &mut Budget::unlimited())?;
        }
        let Trial { run, fault } = &failed.trial;
        let fault = fault.as_ref().expect("a failed trial");
        let is_refuted = problem.is_refuted(failed.input.batch(), fault, &run.stdout)?;
        Ok(Failed { against: (!is_refuted).then(|| second.name()), ..failed })
    }

    /// A wrong answer is held to a plain run of the brute force. Other failures were shrunk without
    /// it, and get its answer now, to be saved with them.
    fn with_brute_force<'f>(&'f self, mut failed: Failed<'f>) -> Result<Failed<'f>> {
        let batch = failed.input.batch();
        if failed.trial.verdict() == Verdict::WrongAnswer {
            self.problem.confirm_brute_force(batch)?;
        } else {
            let cases = batch.iter().map(|answered| answered.case.clone()).collect();
            let budget = &mut self.plan.generator.pace.budget(SETTLING);
            failed.input.expected =
                Expected::Cases(self.problem, self.problem.answer_all(cases, budget)?);
        }
        Ok(failed)
    }

    /// The one step that would check more answers.
    fn advice(&self) -> &'static str {
        let problem = self.problem;
        if problem.references.giving(Evidence::Reference).is_none() {
            "To check the rest, add --against FILE with any second solution, even a slow one."
        } else if problem.acceptor.is_some() {
            "To check more, give the second solution and accept_output more time with --time 20. \
             A case counts only where accept_output passes the second solution's output, and asks for no value that this leaves open."
        } else {
            "To check the rest, give the second solution more time with --time 20, or use a faster one."
        }
    }

    fn cut_down<'f>(&'f self, failed: Failed<'f>, session: &mut Session) -> Result<Failed<'f>> {
        let (shrunk, is_finished) =
            isolate_and_shrink(self.plan.generator, session, failed, SHRINKING_TIME)?;
        if !is_finished {
            let note = "Shrinking ran out of tries, so a smaller input may fail too.";
            session.report.notes.push(note.into());
        }
        Ok(shrunk)
    }

    fn earlier_failures(&self) -> Result<Vec<Batch>> {
        let batches: Vec<Batch> =
            saved_failures(&self.plan)?.into_iter().map(|(_, batch)| batch).collect();
        let unanswered =
            batches.iter().filter_map(|batch| batch.first()).filter(|first| first.answer.is_none());
        *self.unanswered.lock().expect("no stage panicked") =
            unanswered.map(|first| first.case.clone()).collect();
        Ok(batches)
    }
}

impl Source for ProblemStages<'_> {
    fn name(&self) -> String {
        self.problem.name.clone()
    }

    fn seed(&self) -> Option<u64> {
        Some(self.plan.generator.seed)
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        let Some(&stage) = inputs::Stage::ALL.get(index) else { return Ok(None) };
        let mut batches: Batches = self.plan.inputs(stage)?;
        if stage == inputs::Stage::Samples && self.remembers {
            let saved = self.plan.stored(self.earlier_failures()?);
            // A failure that may prove nothing must not hide that of a sample.
            batches = match self.problem.doubts().is_empty() {
                true => Box::new(saved.chain(batches)),
                false => Box::new(batches.chain(saved)),
            };
        }
        // The text is written on the worker, since that need not wait for its turn.
        let tasks =
            batches.map(|batch| batch.map(|batch| ready(|| Input::of(self.problem, batch))));
        let whole = Stage::new(stage.name(), self.plan.evidence(stage), Box::new(tasks));
        Ok(Some(Stage { share: stage.share(), ..whole }))
    }

    /// A wrong solution fails in these as a rule, and would then wait for nothing else.
    fn early_stages(&self) -> usize {
        inputs::Stage::Sweep as usize + 1
    }

    fn discount(&self, idle: Duration) {
        self.plan.discount(idle);
    }

    fn is_guessed(&self) -> bool {
        self.problem.statement.is_guessed
    }

    fn is_game(&self) -> bool {
        !self.problem.has_brute_force()
    }

    fn enter(&self, index: usize) {
        self.entered.store(index, Relaxed);
        self.plan.renew_accepting();
    }

    fn patience(&self) -> Option<f64> {
        self.patience
    }

    fn ensure_evidence(&self, report: &Report, _: &Submission) -> Result<()> {
        ensure!(
            report.positions > report.unchecked,
            "no answer to {} could be checked, so nothing can be said. {}",
            self.problem.name,
            self.advice()
        );
        Ok(())
    }

    fn attempt(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        use inputs::Stage::{Limits, Random, Samples, Sweep};
        let stage = inputs::Stage::ALL[self.entered.load(Relaxed)];
        let trial = match stage {
            Samples | Limits => submission.attempt(runner, input)?,
            _ => submission.attempt_quickly(runner, input)?,
        };
        // These are many and small, and the later stages have their like.
        let is_dull =
            matches!(stage, Sweep | Random) && input.batch().iter().all(|it| it.answer.is_some());
        if !is_dull {
            self.kept.lock().expect("no stage panicked").add(self.problem, input);
        }
        Ok(trial)
    }

    fn follow_up(&self, session: &mut Session) -> Result<Option<Failed<'_>>> {
        if session.report.unchecked == 0
            || session.submission.checker.is_some()
            || !consistency::applies(self.problem)
        {
            return Ok(None);
        }
        let started = Instant::now();
        session.begin_stage("consistency", Evidence::Rules);
        if session.deadline.is_past(1.0) {
            session.end_stage(started, true);
            return Ok(None);
        }
        let generator = self.plan.generator;
        let saved = std::mem::take(&mut *self.unanswered.lock().expect("no stage panicked"));
        let effort = self.plan.beyond.effort(CONSISTENCY);
        let failed = Consistency::new(generator, session, effort).run(saved, self.plan.reach()?)?;
        session.end_stage(started, false);
        Ok(failed)
    }

    fn shrink<'a>(&'a self, failed: Failed<'a>, session: &mut Session) -> Result<Failed<'a>> {
        if self.problem.is_users && self.problem.doubts().is_empty() {
            session.report.notes.push(
                "This input is only as legal as problem.toml and any rules say. If the statement rules it \
                 out, add that promise to the bounds or to valid_input."
                    .into(),
            );
        }
        self.problem.limit_accepting(None);
        // A smaller input would be one of ours, and prove less.
        let is_surest =
            !self.problem.doubts().is_empty() && self.doubts_on(&failed.input).is_empty();
        if failed.is_contradiction || is_surest {
            return Ok(failed);
        }
        // What the memo holds depends on how far ahead the other jobs had got.
        if let Ok(mut oracle) = self.problem.oracle() {
            oracle.forget()?;
        }
        let size = describe_size(failed.input.batch());
        let text = failed.input.text.clone();
        let shrunk = match failed.trial.verdict() {
            Verdict::TimeLimit => time_out::cut_down(self.plan.generator, session, failed)?,
            _ => self.cut_down(failed, session)?,
        };
        let shrunk_from =
            (shrunk.input.text != text && shrunk.input.name.is_none()).then_some(size);
        let mut settled = self.settle(Failed { shrunk_from, ..shrunk }, session)?;
        if self.problem.has_brute_force() {
            settled = self.with_brute_force(settled)?;
        }
        Ok(settled)
    }

    fn doubts(&self, failed: &Failed) -> Vec<String> {
        self.doubts_on(&failed.input)
    }

    fn explain(&self, failed: &Failed) -> Result<Option<Explanation>> {
        let fault =
            failed.trial.fault.as_ref().filter(|fault| fault.verdict == Verdict::WrongAnswer);
        let culprit =
            fault.and_then(|fault| Some((failed.input.batch().get(fault.case?)?, fault.token)));
        let is_settled =
            |answered: &Answered| answered.answer.is_some() && failed.against.is_none();
        let Some((answered, token)) = culprit.filter(|(answered, _)| is_settled(answered)) else {
            return Ok(None);
        };
        let allowance = if answered.evidence <= Evidence::Theory { EXPLAINING } else { SETTLING };
        let budget = &mut self.plan.generator.pace.budget(allowance);
        self.problem.ask_again(std::iter::once(answered), &mut budget.clone())?;
        let explanation = Explainer::new(self.problem, Some(budget.moves())).explain(
            &answered.case,
            token,
            budget,
        )?;
        // A stored answer, or one found with a warmer memo, stands without a line of play.
        Ok(Some(explanation).filter(|explanation| explanation.evidence != Evidence::None))
    }

    fn folder_for_failures(&self) -> Option<String> {
        self.remembers.then(|| self.problem.name.clone())
    }

    fn notes(&self, report: &Report) -> Vec<String> {
        let mut notes = self.plan.take_notes();
        notes.extend(slowness::note(report, &self.problem.timesheet));
        notes.extend(self.problem.doubts());
        if report.verdict == Verdict::Accepted && report.unchecked > 0 {
            notes.push(self.advice().into());
        }
        notes
    }
}

/// Inputs that failed on earlier runs and are still legal, each with its file.
pub(super) fn saved_failures(plan: &Plan) -> Result<Vec<(PathBuf, Batch)>> {
    let problem = plan.generator.problem;
    let mut inputs = Vec::new();
    for path in saved::inputs(&problem.name) {
        match read_file(&path).and_then(|text| problem.read_saved(&text)) {
            Ok(cases) => inputs.push((path, cases)),
            Err(error) => plan.note(format!(
                "{} was skipped, as it is not a valid input: {error:#}.",
                path.display()
            )),
        }
    }
    let (paths, inputs): (Vec<_>, _) = inputs.into_iter().unzip();
    Ok(paths.into_iter().zip(plan.generator.answer_stored(inputs)?).collect())
}

pub(super) fn describe_size(batch: &[Answered]) -> String {
    match batch {
        [only] if only.case.columns.is_empty() => join(&only.case.numbers, " "),
        [only] => format!("a case of {} values", grouped(only.case.size())),
        _ => counted(batch.len(), "case"),
    }
}
