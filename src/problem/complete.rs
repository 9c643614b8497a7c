//! The references after the first. They answer what it could not, and are on trial where it could.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, bail};

use super::Problem;
use crate::budget::{Budget, Pace};
use crate::check::{Checker, CheckerStyle, Fault};
use crate::format::Case;
use crate::reference::{Answer, Answered, Evidence, Kind, Reference, SecondSolution};
use crate::run::{Spawner, Toolchain};
use crate::text::clip;

/// The user's own way to compare outputs, with what it takes to run it.
pub type UsersChecker = Mutex<(Checker, Spawner)>;

impl Problem {
    /// The checker stands in for the problem's own check of stored outputs and other programs'.
    pub fn set_checker(&mut self, checker: Option<Checker>) -> Result<()> {
        if let Some(checker) = checker {
            self.checker = Some(Mutex::new((checker, Spawner::new()?)));
        }
        Ok(())
    }

    /// Builds the folder's `checker.*`, if it has one.
    pub fn own_checker(&self, toolchain: &Toolchain) -> Result<Option<Checker>> {
        let Some(path) = &self.checker_file else { return Ok(None) };
        Ok(Some(Checker::program(
            toolchain.helper("checker", path)?,
            CheckerStyle::Testlib,
            Vec::new(),
        )))
    }

    /// Builds a second solution, and adds it to the references.
    pub fn add_second_solution(&mut self, path: &Path, toolchain: &Toolchain) -> Result<()> {
        let program = self.toolchain(toolchain).helper("second solution", path)?;
        let name = path.display().to_string();
        let format = self.statement.format.clone();
        let second = SecondSolution::new(
            name,
            program,
            format,
            self.statement.files.clone(),
            Box::new(Spawner::new()?),
        );
        self.references.0.push(Box::new(second));
        Ok(())
    }

    /// Puts a whole input to the later references of one kind.
    pub fn complete(&self, batch: &mut [Answered], kind: Kind, budget: &mut Budget) -> Result<()> {
        self.references.later(kind).try_for_each(|reference| self.consult(reference, batch, budget))
    }

    /// What one reference says of a case.
    pub fn ask(
        &self,
        reference: &dyn Reference,
        case: Case,
        budget: &mut Budget,
    ) -> Result<Answered> {
        let mut batch = [Answered::unknown(case)];
        self.consult(reference, &mut batch, budget)?;
        let [answered] = batch;
        Ok(answered)
    }

    /// The best answer that the rules give, by the oracle or else by a later search. Each gets half
    /// of the time, and all of the moves.
    pub fn answer_by_rules(&self, case: Case, budget: &mut Budget) -> Result<Answered> {
        if self.references.later(Kind::Search).next().is_none() {
            return self.answer(case, budget);
        }
        let mut share = Budget::new(budget.moves(), budget.time() / 2);
        let mut batch = [budget.lend_up_to(&share, |budget| self.answer(case, budget))?];
        if batch[0].answer.is_none() {
            self.complete(&mut batch, Kind::Search, &mut share)?;
        }
        let [answered] = batch;
        Ok(answered)
    }

    fn consult(
        &self,
        reference: &dyn Reference,
        batch: &mut [Answered],
        budget: &mut Budget,
    ) -> Result<()> {
        if batch.is_empty() || (budget.is_spent() && reference.kind() != Kind::Formula) {
            return Ok(());
        }
        let cases: Vec<Case> = batch.iter().map(|answered| answered.case.clone()).collect();
        let answers = reference.answer(&cases, budget)?;
        match (reference.kind(), &answers[0]) {
            (Kind::Program, Some((evidence, Answer::Text { text, .. }))) => {
                if self.passes_trial(reference, batch, text)? {
                    self.adopt(batch, *evidence, text);
                }
                Ok(())
            }
            _ => (batch.iter_mut().zip(answers))
                .try_for_each(|(answered, found)| answered.learn(found))
                .map_err(|error| self.spell_out(error)),
        }
    }

    /// A program's output is graded as a solution's would be. A wrong answer is an error, and an
    /// output that is only malformed is of no use.
    fn passes_trial(
        &self,
        program: &dyn Reference,
        batch: &[Answered],
        output: &str,
    ) -> Result<bool> {
        let Some(fault) = self.fault_in(batch, output.as_bytes())? else { return Ok(true) };
        let culprits = fault.case.and_then(|index| batch.get(index..=index)).unwrap_or(batch);
        let Some(evidence) =
            culprits.iter().map(|it| it.evidence).max().filter(|&it| it != Evidence::None)
        else {
            return Ok(false);
        };
        let inline = |text: &str| clip(&text.trim().replace('\n', " / "), 200);
        let given = match fault
            .case
            .and_then(|index| self.answers_in(output.as_bytes()).get(index).cloned())
        {
            Some(answer) if self.has_plain_answers() => self.statement.output.spell(&answer),
            _ => inline(output),
        };
        let right = match culprits {
            [Answered { answer: Some(answer), .. }] if answer.is_spelled() => {
                format!("the answer is \"{}\"", inline(&self.statement.output.spell(answer)))
            }
            _ => format!("that is not right. {}", fault.message.trim_end_matches('.')),
        };
        bail!(
            "the second solution {} is wrong, so nothing can be judged against it. For \"{}\" it prints \"{given}\", but by the {} {right}",
            program.name(),
            clip(&self.statement.format.inline(&culprits[0].case), 200),
            evidence.name(),
        )
    }

    /// What is wrong with an output that is no solution's.
    pub fn fault_in(&self, batch: &[Answered], output: &[u8]) -> Result<Option<Fault>> {
        let Some(checker) = &self.checker else {
            return self.grade(&mut batch.to_vec(), output, Pace::Timed);
        };
        if !batch.iter().all(|it| it.answer.as_ref().is_some_and(Answer::is_spelled)) {
            return Ok(None);
        }
        let (checker, runner) = &mut *checker.lock().expect("no checker panicked");
        let output = [output.strip_suffix(b"\n").unwrap_or(output), b"\n"].concat();
        checker.check(
            runner,
            self.input(batch).as_bytes(),
            self.expected(batch).as_bytes(),
            &output,
        )
    }

    /// Gives the unknown cases their answers from a program's output.
    fn adopt(&self, batch: &mut [Answered], evidence: Evidence, output: &str) {
        // Where many outputs are right, one of them says nothing of another.
        if self.acceptor.is_some() || batch.iter().all(|answered| answered.answer.is_some()) {
            return;
        }
        let answers = match self.has_plain_answers() {
            true => Some(self.answers_in(output.as_bytes())),
            false => self.labelled_answers(output.as_bytes()),
        };
        let is_whole = answers.is_none();
        let answers = answers.unwrap_or_else(|| {
            let rest = std::iter::repeat_n(Answer::Joined, batch.len() - 1);
            std::iter::once(Answer::text(None, output)).chain(rest).collect()
        });
        for (answered, answer) in batch.iter_mut().zip(answers) {
            if is_whole || answered.answer.is_none() {
                answered.answer = Some(answer);
                answered.evidence = evidence;
            }
        }
    }
}
