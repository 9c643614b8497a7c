//! Holding an output against the answers of a batch, case by case.

use anyhow::Result;
use serde::Deserialize;

use super::Problem;
use super::label::Unlabelled;
use crate::budget::{Budget, DEEP_SEARCH};
use crate::check::{Comparison, Fault, Verdict, tokens};
use crate::format::Int;
use crate::reference::{Answer, Answered, Evidence, Outcome, Output};
use crate::text::{clip, counted, lossless};

/// Tells a right output from a wrong one, where many are right.
pub trait Acceptor: Send + Sync {
    /// Reads the cases' answers in turn from the start of `output`.
    fn accept(
        &self,
        problem: &Problem,
        cases: &[Answered],
        output: &[u8],
        budget: &mut Budget,
    ) -> Result<Acceptance>;
}

#[derive(Default, Deserialize)]
pub struct Acceptance {
    /// How many cases in a row are right.
    pub cases: usize,
    /// How many tokens those took.
    pub tokens: usize,
    /// What is wrong with the next case. With none, it is out of reach or there is no next case.
    pub complaint: Option<String>,
    /// Whether the complaint stands only if a second solution is right.
    pub is_disputed: bool,
}

const DISPUTED: &str = "accept_output went by the second solution's answer here.";

impl Problem {
    /// Whether each answer is a word or a number, so that it can be found in an output without
    /// knowing the answers before it.
    pub fn has_plain_answers(&self) -> bool {
        match self.statement.output {
            Output::Words(_) | Output::Total => true,
            Output::Value => {
                self.statement.is_scoring() && self.statement.comparison.tolerance.is_none()
            }
            Output::Text => false,
        }
    }

    /// Cases that turn out not to be checked lose their answers.
    pub fn grade(&self, batch: &mut [Answered], output: &[u8]) -> Result<Option<Fault>> {
        let is_known = |answered: &Answered| answered.answer.is_some();
        if self.acceptor.is_none()
            && batch.iter().all(is_known)
            && self.expected(batch).as_bytes() == output
        {
            return Ok(None);
        }
        let Some(Unlabelled { output: answers, starts }) = self.unlabelled(output) else {
            return self.grade_answers(batch, output);
        };
        if starts.len() < batch.len() {
            return Ok(Some(self.missing_label(starts.len())));
        }
        let fault = self.grade_answers(batch, &answers)?;
        Ok(fault.or_else(|| self.misplaced_label(batch, output)))
    }

    /// `output` has no labels.
    fn grade_answers(&self, batch: &mut [Answered], output: &[u8]) -> Result<Option<Fault>> {
        let is_known = |answered: &Answered| answered.answer.is_some();
        let mut checked = batch.len();
        if !self.has_plain_answers() {
            checked = batch.iter().take_while(|answered| is_known(answered)).count();
        }
        let fault = match &self.acceptor {
            None => self.compare(batch, checked, output),
            Some(acceptor) => {
                // It mostly asks about positions that are in the memo already.
                let budget = &mut Budget::timed(DEEP_SEARCH);
                let acceptance = acceptor.accept(self, &batch[..checked], output, budget)?;
                match acceptance.complaint {
                    Some(complaint) => {
                        let place = place(acceptance.cases, batch.len());
                        let fault = wrong(Some(acceptance.cases), format!("{place}, {complaint}"));
                        let is_disputed = acceptance.is_disputed && rests_on_a_second(batch);
                        Some(if is_disputed { fault.doubted(DISPUTED) } else { fault })
                    }
                    None => {
                        checked = acceptance.cases;
                        let extra = tokens(output)
                            .nth(acceptance.tokens)
                            .filter(|_| checked == batch.len());
                        let fault = extra.map(|extra| too_many(extra, batch.len()));
                        // How many tokens the hook reads may depend on the values.
                        match rests_on_a_second(batch) {
                            true => fault.map(|fault| fault.doubted(DISPUTED)),
                            false => fault,
                        }
                    }
                }
            }
        };
        for answered in &mut batch[checked..] {
            answered.answer = None;
            answered.evidence = Evidence::None;
        }
        Ok(fault)
    }

    /// A second solution may be off by as much as the first, the other way.
    fn comparison(&self, batch: &[Answered]) -> Comparison {
        let mut comparison = self.statement.comparison;
        if rests_on_a_second(batch) {
            comparison.tolerance = comparison.tolerance.map(|error| 2.0 * error);
        }
        comparison
    }

    /// Compares the answers to the first `checked` cases.
    fn compare(&self, batch: &[Answered], checked: usize, output: &[u8]) -> Option<Fault> {
        let comparison = &self.comparison(batch);
        let is_joined = batch.iter().any(|answered| answered.answer == Some(Answer::Joined));
        if is_joined || (self.statement.output == Output::Text && batch.len() == 1 && checked == 1)
        {
            return self.compare_whole(batch, output);
        }
        let mut given = tokens(output);
        let mut wanted = String::new();
        for (index, answered) in batch[..checked].iter().enumerate() {
            let before = given.clone();
            wanted.clear();
            self.statement.output.write(answered.answer.as_ref(), &mut wanted);
            let is_right = match answered.answer {
                Some(_) => first_wrong(comparison, &wanted, &mut given).is_none(),
                None => self.next_answer(&mut given).is_some(),
            };
            if !is_right {
                let wanted = answered.answer.as_ref().map(|_| wanted.trim_end());
                return Some(self.describe_fault(index, batch.len(), wanted, before));
            }
        }
        given.next().filter(|_| checked == batch.len()).map(|extra| too_many(extra, batch.len()))
    }

    fn compare_whole(&self, batch: &[Answered], output: &[u8]) -> Option<Fault> {
        let mut expected = String::new();
        for answered in batch {
            self.statement.output.write(answered.answer.as_ref(), &mut expected);
        }
        let comparison = &self.comparison(batch);
        let fault = comparison.check(expected.as_bytes(), output)?;
        let token = first_wrong(comparison, &expected, &mut tokens(output));
        Some(Fault { case: (batch.len() == 1).then_some(0), token, ..fault })
    }

    /// `given` is the output from where this case's answer begins.
    fn describe_fault<'a>(
        &self,
        index: usize,
        cases: usize,
        wanted: Option<&str>,
        given: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Fault {
        let comparison = self.statement.comparison;
        let place = place(index, cases);
        let token = wanted.and_then(|wanted| first_wrong(&comparison, wanted, &mut given.clone()));
        let found = given.clone().nth(token.unwrap_or(0)).map(|token| clip(&lossless(token), 40));
        let folding = Comparison { ignore_case: true, ..comparison };
        let message = match (wanted, found) {
            (_, None) if given.clone().next().is_none() => format!(
                "It printed too little, with too few answers: {index} for {}, so case {} has none.",
                counted(cases, "case"),
                index + 1
            ),
            (None, found) => {
                format!("{place}, \"{}\" is no possible answer.", found.unwrap_or_default())
            }
            (Some(wanted), _) if first_wrong(&folding, wanted, &mut given.clone()).is_none() => {
                format!("{place}, only the letter case differs from \"{}\".", clip(wanted, 80))
            }
            (Some(wanted), _) if self.statement.output == Output::Text => {
                let token = token.unwrap_or(0);
                let right = clip(wanted.split_whitespace().nth(token).unwrap_or_default(), 80);
                format!("{place}, token {} of the answer should be \"{right}\".", token + 1)
            }
            (Some(wanted), _) if cases > 1 => {
                format!("{place}, the answer should be \"{}\".", clip(wanted, 80))
            }
            // The report shows both answers anyway.
            (Some(_), _) => String::new(),
        };
        Fault { token, ..wrong(Some(index), message) }
    }

    /// The answers that an output gives, as far as they are plain and well formed.
    pub fn answers_in(&self, output: &[u8]) -> Vec<Answer> {
        let unlabelled = self.unlabelled(output);
        let mut given = tokens(unlabelled.as_ref().map_or(output, |it| &it.output));
        std::iter::from_fn(|| self.next_answer(&mut given)).collect()
    }

    fn next_answer<'a>(
        &self,
        given: &mut (impl Iterator<Item = &'a [u8]> + Clone),
    ) -> Option<Answer> {
        let Output::Words(words) = &self.statement.output else {
            let token = std::str::from_utf8(given.next()?).ok()?;
            let is_number =
                token.parse::<Int>().is_ok() || token.parse::<f64>().is_ok_and(f64::is_infinite);
            return is_number.then(|| Answer::of_token(token));
        };
        let comparison = &self.statement.comparison;
        let matching = Outcome::ALL
            .into_iter()
            .zip(words)
            .filter(|(_, word)| first_wrong(comparison, word, &mut given.clone()).is_none());
        let (outcome, word) = matching.max_by_key(|(_, word)| word.len())?;
        first_wrong(comparison, word, given);
        Some(Answer::Word(outcome))
    }
}

fn rests_on_a_second(batch: &[Answered]) -> bool {
    batch.iter().any(|answered| answered.evidence == Evidence::Reference)
}

/// Takes the tokens of `wanted` from `given`, and gives the index of the first that differs.
fn first_wrong<'a>(
    comparison: &Comparison,
    wanted: &str,
    given: &mut impl Iterator<Item = &'a [u8]>,
) -> Option<usize> {
    tokens(wanted.as_bytes())
        .position(|wanted| !given.next().is_some_and(|token| comparison.same(wanted, token)))
}

fn place(index: usize, cases: usize) -> String {
    if cases > 1 { format!("In case {} of {cases}", index + 1) } else { "For this case".into() }
}

fn wrong(case: Option<usize>, message: String) -> Fault {
    Fault { case, ..Fault::new(Verdict::WrongAnswer, message) }
}

fn too_many(extra: &[u8], cases: usize) -> Fault {
    let extra = clip(&lossless(extra), 40);
    wrong(
        None,
        format!(
            "It printed too many answers: \"{extra}\" follows the answer to case {cases}, the last."
        ),
    )
}
