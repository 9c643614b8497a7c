//! The samples as facts. They often hold a case far beyond the rules' reach.

use std::time::Duration;

use anyhow::Result;

use super::probe::{Micros, Probe};
use super::question::Topic;
use crate::format::Case;
use crate::reference::Answer;

/// The smallest of their cases are put to the rules: so many, each with this effort.
const ASKED: usize = 20;
const GRANT: Micros = 10_000;

impl Probe<'_> {
    /// Adds none if the rules contradict one, and gives a note on that.
    pub fn add_samples(&mut self) -> Result<Option<String>> {
        let problem = self.question.problem;
        if self.question.topic != Topic::Answer
            || !problem.has_plain_answers()
            || problem.is_interactive()
        {
            return Ok(None);
        }
        let mut stored = Vec::new();
        for sample in &problem.samples {
            let cases = problem.cases(&sample.input).map_while(Result::ok);
            let answers = problem.answers_in(sample.output.as_bytes());
            stored.extend(cases.zip(answers).map(|(case, answer)| (sample, case, answer)));
        }
        stored.sort_by_key(|(_, case, _)| (self.question.format().magnitude(case), case.size()));
        self.begin(Duration::from_micros(ASKED as Micros * GRANT));
        for (_, case, _) in stored.iter().take(ASKED) {
            if !self.learn(case.clone(), GRANT)? {
                break;
            }
        }
        let output = &problem.statement.output;
        stored.retain(|(.., answer)| {
            answer.outcome().is_some() || matches!(answer, Answer::Number(_))
        });
        let is_contradicted = |(_, case, answer): &&(_, Case, Answer)| {
            self.facts.get(case).is_some_and(|it| output.spell(it) != output.spell(answer))
        };
        if let Some((sample, ..)) = stored.iter().find(is_contradicted) {
            let (sample, name) = (&sample.name, &problem.name);
            return Ok(Some(format!(
                "The rules disagree with {sample}, so the statement may be misread. Judging {name} shows where."
            )));
        }
        self.facts.extend(stored.into_iter().map(|(_, case, answer)| (case, answer)));
        Ok(None)
    }
}
