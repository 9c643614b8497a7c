//! Theory as a reference: a closed form or a table, for the problems of the catalogue.

use anyhow::Result;

use super::{Answer, Answers, Evidence, Kind, Reason, Reference};
use crate::budget::Budget;
use crate::format::{Case, Rng};

pub struct Theory {
    pub answer: Box<dyn Fn(&Case) -> Answer + Send + Sync>,
    /// Why the answer is what it is.
    pub idea: String,
    /// See [`Reference::craft`].
    pub craft: Option<fn(&mut Case, &mut Rng)>,
    pub hard_cases: fn() -> Vec<Case>,
}

impl Theory {
    pub fn new<A: Into<Answer> + 'static>(answer: fn(&Case) -> A) -> Self {
        let answer = Box::new(move |case: &Case| answer(case).into());
        Self { answer, idea: String::new(), craft: None, hard_cases: Vec::new }
    }
}

impl Reference for Theory {
    fn evidence(&self) -> Evidence {
        Evidence::Theory
    }

    fn answer(&self, cases: &[Case], _budget: &mut Budget) -> Result<Answers> {
        Ok(cases.iter().map(|case| Some((Evidence::Theory, (self.answer)(case)))).collect())
    }

    fn answer_one(&self, case: &Case, _budget: &mut Budget) -> Result<Option<(Evidence, Answer)>> {
        Ok(Some((Evidence::Theory, (self.answer)(case))))
    }

    fn reason(&self, _case: &Case, _budget: &mut Budget) -> Result<Reason> {
        Ok(Reason::Idea(self.idea.clone()))
    }

    fn kind(&self) -> Kind {
        Kind::Formula
    }

    fn craft(&self, case: &mut Case, rng: &mut Rng) -> bool {
        self.craft.map(|craft| craft(case, rng)).is_some()
    }

    fn hard_cases(&self) -> Vec<Case> {
        (self.hard_cases)()
    }
}
