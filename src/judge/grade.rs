//! Holding an output against the answers of a batch, case by case.

use super::compare::tokens;
use super::verdict::Fault;
use super::{Comparison, Verdict};
use crate::format::Int;
use crate::problem::{Answer, Output, Problem};
use crate::stages::Item;
use crate::text::{clip, counted, lossless};

pub fn grade(problem: &Problem, batch: &[Item], output: &[u8]) -> Option<Fault> {
    let comparison = comparison(problem);
    let expected = problem.expected(batch);
    if batch.iter().all(|item| item.answer.is_some()) && expected.as_bytes() == output {
        return None;
    }
    if let Output::Text(_) = problem.statement.output {
        return comparison
            .check(expected.as_bytes(), output)
            .map(|fault| Fault { case: Some(0), ..fault });
    }
    let wrong = |case, message| Some(Fault { case, ..Fault::new(Verdict::WrongAnswer, message) });
    let mut given = tokens(output);
    for (index, (item, wanted)) in batch.iter().zip(expected.lines()).enumerate() {
        let mut found = given.clone().peekable();
        let is_right = match item.answer {
            Some(_) => take(&comparison, wanted, &mut given),
            None => next_answer(problem, &mut given).is_some(),
        };
        if is_right {
            continue;
        }
        let place = if batch.len() > 1 {
            format!("In case {} of {}", index + 1, batch.len())
        } else {
            "For this case".into()
        };
        let folding = Comparison { ignore_case: true, ..comparison };
        let message = match found.peek().map(|&token| clip(&lossless(token), 40)) {
            None => format!(
                "It printed too few answers: {index} for {}, so case {} has none.",
                counted(batch.len(), "case"),
                index + 1
            ),
            Some(token) if item.answer.is_none() => {
                format!("{place}, \"{token}\" is no possible answer.")
            }
            Some(_) if take(&folding, wanted, &mut found) => {
                format!("{place}, only the letter case differs from \"{wanted}\".")
            }
            Some(_) if batch.len() > 1 => format!("{place}, the answer should be \"{wanted}\"."),
            Some(_) => String::new(),
        };
        return wrong(Some(index), message);
    }
    let extra = clip(&lossless(given.next()?), 40);
    wrong(
        None,
        format!(
            "It printed too many answers: \"{extra}\" follows the answer to case {}, the last.",
            batch.len()
        ),
    )
}

/// The answers that an output gives, as far as they are well formed.
pub fn answers(problem: &Problem, output: &[u8]) -> Vec<Answer> {
    let mut given = tokens(output);
    std::iter::from_fn(|| next_answer(problem, &mut given)).collect()
}

fn comparison(problem: &Problem) -> Comparison {
    Comparison { ignore_case: problem.statement.ignore_case, ..Comparison::default() }
}

fn take<'a>(
    comparison: &Comparison,
    wanted: &str,
    given: &mut impl Iterator<Item = &'a [u8]>,
) -> bool {
    tokens(wanted.as_bytes())
        .all(|wanted| given.next().is_some_and(|token| comparison.same(wanted, token)))
}

fn next_answer<'a>(
    problem: &Problem,
    given: &mut (impl Iterator<Item = &'a [u8]> + Clone),
) -> Option<Answer> {
    let Output::Words(words) = &problem.statement.output else {
        let text = std::str::from_utf8(given.next()?).ok()?;
        let wide = || {
            text.parse::<Int>().ok().map(|_| Answer::Text { first_wins: None, text: text.into() })
        };
        return text.parse().ok().map(Answer::Score).or_else(wide);
    };
    let matching = (0..words.len())
        .filter(|&index| take(&comparison(problem), &words[index], &mut given.clone()));
    let index = matching.max_by_key(|&index| words[index].len())?;
    take(&comparison(problem), &words[index], given);
    Some(if words.len() == 2 {
        Answer::Winner(index == 0)
    } else {
        Answer::Score([1, -1, 0][index])
    })
}
