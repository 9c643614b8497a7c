//! The label that some contests put before each case's answer, such as `Case #3:`.

use super::Problem;
use crate::check::{Fault, Verdict, tokens};
use crate::reference::{Answer, Answered};
use crate::text::lossless;

/// An output without its labels.
pub struct Unlabelled {
    pub output: Vec<u8>,
    /// Where each label stood. An output that does not start with the first one has none.
    pub starts: Vec<usize>,
}

#[derive(Clone)]
pub struct Labels {
    /// With `{}` for the case's number.
    template: String,
    ignore_case: bool,
}

impl Labels {
    /// Cases count from 1.
    fn of(&self, number: usize) -> String {
        self.template.replace("{}", &number.to_string())
    }

    /// Takes out the labels that start their lines, in order.
    fn remove(&self, output: &[u8]) -> Unlabelled {
        let mut label = self.of(1);
        let mut rest = Vec::new();
        let mut starts = Vec::new();
        for line in output.trim_ascii_start().split_inclusive(|&byte| byte == b'\n') {
            match self.after(&label, line) {
                Some(after) => {
                    starts.push(rest.len());
                    rest.extend(after);
                    label = self.of(starts.len() + 1);
                }
                None if starts.is_empty() => break,
                None => rest.extend(line),
            }
        }
        Unlabelled { output: rest, starts }
    }

    fn after<'a>(&self, label: &str, mut line: &'a [u8]) -> Option<&'a [u8]> {
        for wanted in label.split_whitespace() {
            let given = tokens(line).next()?;
            let is_same = given == wanted.as_bytes()
                || (self.ignore_case && given.eq_ignore_ascii_case(wanted.as_bytes()));
            line = is_same.then(|| &line.trim_ascii_start()[given.len()..])?;
        }
        Some(line.strip_prefix(b" ").unwrap_or(line))
    }

    /// Each case's output; the last one's runs to the end.
    pub fn answers(&self, output: &[u8]) -> Vec<Answer> {
        let Unlabelled { output, starts } = self.remove(output);
        let ends = starts.iter().skip(1).copied().chain([output.len()]);
        let text = |(&start, end)| Answer::text(None, lossless(output[start..end].trim_ascii()));
        starts.iter().zip(ends).map(text).collect()
    }
}

impl Problem {
    pub fn labels(&self) -> Option<Labels> {
        let template = self.statement.case_label.clone()?;
        Some(Labels { template, ignore_case: self.statement.comparison.ignore_case })
    }

    /// Nothing where the problem has no labels.
    pub(super) fn label(&self, number: usize) -> Option<String> {
        Some(self.labels()?.of(number))
    }

    /// Adds the output for the case with this number.
    pub(super) fn write_answer(&self, number: usize, answer: Option<&Answer>, text: &mut String) {
        if let Some(label) = self.label(number) {
            text.push_str(&label);
            text.extend((!label.ends_with(char::is_whitespace)).then_some(' '));
        }
        self.statement.output.write(answer, text);
    }

    pub(super) fn unlabelled(&self, output: &[u8]) -> Option<Unlabelled> {
        Some(self.labels()?.remove(output))
    }

    pub fn without_labels(&self, output: &str) -> String {
        self.unlabelled(output.as_bytes()).map_or_else(|| output.into(), |it| lossless(&it.output))
    }

    pub fn labelled_answers(&self, output: &[u8]) -> Option<Vec<Answer>> {
        Some(self.labels()?.answers(output))
    }

    /// The first case whose label is missing, or stands in the wrong place.
    pub(super) fn misplaced_label(&self, batch: &[Answered], output: &[u8]) -> Option<Fault> {
        let given = self.labelled_answers(output)?;
        let length =
            |answer: &Answer| tokens(self.statement.output.spell(answer).as_bytes()).count();
        let is_whole = |(answered, given): (&Answered, &Answer)| match &answered.answer {
            Some(answer) if self.acceptor.is_none() => length(answer) == length(given),
            _ => true,
        };
        let whole = batch.iter().zip(&given).take_while(|&pair| is_whole(pair)).count();
        (whole < batch.len()).then(|| self.missing_label(whole))
    }

    pub(super) fn missing_label(&self, index: usize) -> Fault {
        let label = self.label(index + 1).unwrap_or_default();
        let message = format!(
            "The answer to case {} should follow \"{}\", at the start of a line.",
            index + 1,
            label.trim()
        );
        Fault { case: Some(index), ..Fault::new(Verdict::WrongAnswer, message) }
    }
}
