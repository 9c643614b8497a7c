//! What a solution is given in one run, and what it should print.

use anyhow::Result;

use crate::check::{Checker, Fault, Verdict};
use crate::clock::Who;
use crate::problem::{Course, Opponent, Problem};
use crate::reference::{Answer, Answered, Batch, Evidence};
use crate::run::Runner;

#[derive(Clone)]
pub struct Input<'a> {
    /// The test or the seed that it comes from, where it has a name of its own.
    pub name: Option<String>,
    pub text: Vec<u8>,
    pub expected: Expected<'a>,
    /// It matters only where the problem is interactive.
    pub opponent: Opponent,
    /// Once its games have been played.
    pub course: Course,
}

#[derive(Clone)]
pub enum Expected<'a> {
    /// The cases that the text spells, with their answers.
    Cases(&'a Problem, Batch),
    /// A whole output, for a problem that the judge knows nothing about.
    Text(Vec<u8>),
}

impl<'a> Input<'a> {
    pub fn of(problem: &'a Problem, batch: Batch) -> Self {
        Self::new(problem.input(&batch).into(), Expected::Cases(problem, batch))
    }

    pub fn named(name: String, text: Vec<u8>, output: Vec<u8>) -> Self {
        Self { name: Some(name), ..Self::new(text, Expected::Text(output)) }
    }

    fn new(text: Vec<u8>, expected: Expected<'a>) -> Self {
        Self {
            name: None,
            text,
            expected,
            opponent: Opponent::default(),
            course: Course::default(),
        }
    }

    pub fn against(self, opponent: &Opponent) -> Self {
        Self { opponent: opponent.clone(), ..self }
    }

    /// Whether its cases are games that the judge plays against the solution.
    pub fn is_played(&self) -> bool {
        matches!(self.expected, Expected::Cases(problem, _) if problem.is_interactive())
    }

    /// None for an input that is only text.
    pub fn batch(&self) -> &[Answered] {
        match &self.expected {
            Expected::Cases(_, batch) => batch,
            Expected::Text(_) => &[],
        }
    }

    /// With `?` for an answer that has no text.
    pub fn expected_text(&self) -> Vec<u8> {
        match &self.expected {
            Expected::Cases(problem, batch) => problem.expected(batch).into(),
            Expected::Text(output) => output.clone(),
        }
    }

    pub(super) fn check(
        &self,
        checker: &Checker,
        runner: &mut dyn Runner,
        output: &[u8],
    ) -> Result<Option<Fault>> {
        let mut check = || checker.check(runner, &self.text, &self.expected_text(), output);
        let Expected::Cases(problem, batch) = &self.expected else { return check() };
        match problem.clock.time(Who::Checker, check) {
            // A testlib checker fails on an output that is better than its answer file.
            Err(error) if batch.iter().any(|it| it.evidence == Evidence::Reference) => {
                let doubt = format!("With the second solution's answer file, {error:#}");
                Ok(Some(Fault::new(Verdict::WrongAnswer, String::new()).doubted(doubt)))
            }
            fault => fault,
        }
    }

    /// Whether the expected text is a whole right output.
    pub fn is_answered(&self) -> bool {
        self.batch().iter().all(|answered| answered.answer.as_ref().is_some_and(Answer::is_spelled))
    }
}
