//! Reading and answering the inputs that people bring.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

use super::{Problem, Screen};
use crate::budget::{Budget, DEEP_SEARCH, GLANCE, SEARCH, Work};
use crate::format::Case;
use crate::reference::{Answered, Evidence};
use crate::text::{clip, join};

const ASKED_AGAIN: usize = 1000;

#[derive(Default, Serialize)]
pub struct Solved {
    pub output: String,
    pub by_oracle: usize,
    pub by_theory: usize,
    pub by_tables: usize,
    pub by_brute: usize,
    /// The positions in the oracle's memo at the end.
    pub states: usize,
}

impl Problem {
    /// The cases of a contest input, each held to the format and to the rules' promises.
    pub fn cases<'a>(&'a self, input: &'a str) -> impl Iterator<Item = Result<Case>> + 'a {
        self.statement.format.cases(input).zip(1..).map(|(case, number)| {
            let case = case?;
            self.ensure_promised(&case).with_context(|| format!("in case {number}"))?;
            Ok(case)
        })
    }

    /// An input that the judge generated earlier. Where `repair_input` is all that states a
    /// promise, a case that it would change may date from before that hook.
    pub fn read_saved(&self, input: &str) -> Result<Vec<Case>> {
        let cases: Vec<Case> = self.cases(input).collect::<Result<_>>()?;
        if self.promises.as_ref().is_some_and(|promises| !promises.can_check()) {
            let repaired = Screen::within(self, Budget::unlimited()).admit_all(cases.clone())?;
            ensure!(repaired == cases, "repair_input changes it");
        }
        Ok(cases)
    }

    /// One case as a flag gives it, with `/` for its line breaks.
    pub fn read_inline(&self, text: &str) -> Result<Case> {
        let format = &self.statement.format;
        let case = format.read_inline(text).map_err(|error| {
            let example = self.samples.iter().find_map(|it| format.cases(&it.input).next()?.ok());
            let example = example.map(|case| clip(&format.inline(&case), 80));
            let hint = example.map(|case| format!("\nA case is written as in '{case}'."));
            anyhow!("{error:#}{}", hint.unwrap_or_default())
        })?;
        self.ensure_promised(&case)?;
        Ok(case)
    }

    fn ensure_promised(&self, case: &Case) -> Result<()> {
        self.broken_promise(case)?.map_or(Ok(()), |broken| bail!(broken))
    }

    fn broken_promise(&self, case: &Case) -> Result<Option<String>> {
        let Some(promises) = &self.promises else { return Ok(None) };
        let verdicts = promises.check(std::slice::from_ref(case), &mut Budget::unlimited())?;
        let shown = || clip(&self.statement.format.inline(case), 80);
        match verdicts[..] {
            [true] => Ok(None),
            [false] => Ok(Some(format!("valid_input turns down \"{}\"", shown()))),
            _ => bail!("valid_input takes too long over \"{}\"", shown()),
        }
    }

    /// Why a text is no legal input, if it is none. An error says that this could not be decided.
    pub fn validate(&self, input: &str) -> Result<Option<String>> {
        for (case, number) in self.statement.format.cases_by_line(input).zip(1..) {
            let flaw = match case {
                Ok(case) => self.broken_promise(&case)?.map(|it| format!("case {number}: {it}")),
                Err(error) => Some(error.to_string()),
            };
            if flaw.is_some() {
                return Ok(flaw);
            }
        }
        Ok(None)
    }

    /// Answers a person's cases in turn. Where a later reference answers all of them anyway, the
    /// oracle only glances at the first ones, unless it is given an `effort` for each.
    pub fn answerer(
        &self,
        effort: Option<Work>,
    ) -> impl FnMut(Case, &mut Budget) -> Result<Answered> {
        let mut glances = SEARCH;
        move |case, budget| {
            let is_glance = effort.is_none() && self.references.reaches_all();
            let granted =
                if is_glance { glances.min(GLANCE) } else { effort.unwrap_or(DEEP_SEARCH) };
            let before = budget.moves();
            let answered = budget.lend(granted, |budget| self.answer_by_rules(case, budget));
            glances = glances.saturating_sub(before - budget.moves());
            answered
        }
    }

    /// The right output for a contest input.
    pub fn solve(&self, input: &str, effort: Option<Work>) -> Result<Solved> {
        let mut solved = Solved::default();
        let mut answerer = self.answerer(effort);
        let mut first_ones = Vec::new();
        for (case, number) in self.cases(input).zip(1..) {
            let budget = &mut Budget::unlimited();
            let answered = answerer(case?, budget)?;
            first_ones.extend((self.is_users && number <= ASKED_AGAIN).then(|| answered.clone()));
            let answer = answered.answer.with_context(|| {
                if self.has_brute_force() {
                    let crash = join(self.references.notes(), " ");
                    return format!("the brute force does not finish case {number} (--effort sets its time, in microseconds). {crash}");
                }
                format!(
                    "case {number} is beyond the oracle, and this problem has no theory: {} (--effort sets the budget)",
                    budget.shortfall(effort.unwrap_or(DEEP_SEARCH))
                )
            })?;
            ensure!(
                answer.is_spelled(),
                "{} has many right outputs, and its rules can only check one; add expected_output to build one",
                self.name
            );
            self.write_answer(number, Some(&answer), &mut solved.output);
            match answered.evidence {
                Evidence::Oracle => solved.by_oracle += 1,
                Evidence::Theory => solved.by_theory += 1,
                Evidence::Brute => solved.by_brute += 1,
                _ => solved.by_tables += 1,
            }
        }
        solved.states = self.oracle().map_or(0, |oracle| oracle.states());
        if first_ones.len() > 1 {
            self.ask_again(first_ones.iter(), SEARCH / 2)?;
        }
        Ok(solved)
    }
}
