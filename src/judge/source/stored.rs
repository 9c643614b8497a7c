//! `judge test`: stored tests of any problem.

use std::sync::Mutex;

use anyhow::{Context, Result};

use super::{Source, Stage, ready};
use crate::check::{Trial, Verdict, tokens};
use crate::files::Suite;
use crate::judge::pool::Stop;
use crate::judge::{Input, Report, Submission};
use crate::reference::Evidence;
use crate::run::Runner;
use crate::text::{decode, is_garbled, some_of};

pub struct StoredTests {
    name: String,
    suite: Mutex<Suite>,
    /// Whether files are used byte for byte, instead of as their clean forms.
    is_verbatim: bool,
    /// Whether every test runs, however many have timed out.
    is_full: bool,
    /// Whether an interactor reads them, and not the solution.
    pub is_interactive: bool,
    /// The tests that passed only without their blank lines and extra spaces.
    tidied: Mutex<Vec<String>>,
    /// The expected outputs that hold nothing, as a failed program's redirected output does.
    empty: Mutex<Vec<String>>,
}

impl StoredTests {
    pub fn new(name: String, suite: Suite, is_verbatim: bool, is_full: bool) -> Self {
        Self {
            name,
            suite: Mutex::new(suite),
            is_verbatim,
            is_full,
            is_interactive: false,
            tidied: Mutex::default(),
            empty: Mutex::default(),
        }
    }

    /// Undoes what an editor or a shell did to a file, where that cannot change its meaning.
    fn read(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.suite.lock().expect("no read panicked").read(name)?;
        let text = decode(&bytes);
        if self.is_verbatim || is_garbled(&text) {
            return Ok(bytes);
        }
        Ok(if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }.into())
    }

    /// Blank lines and spacing can be part of an input, so they go only if the input fails with them.
    fn attempt_or_tidy(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let trial = submission.attempt(runner, input)?;
        if self.is_verbatim
            || self.is_interactive
            || !matches!(trial.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        {
            return Ok(trial);
        }
        let lines = input.text.split(|&byte| byte == b'\n');
        let lines = lines.map(|line| tokens(line).collect::<Vec<_>>().join(&b' '));
        let tidy: Vec<u8> = (lines.filter(|line| !line.is_empty()))
            .flat_map(|line| line.into_iter().chain([b'\n']))
            .collect();
        if tidy == input.text {
            return Ok(trial);
        }
        let again = submission
            .attempt(runner, &mut Input::named(String::new(), tidy, input.expected_text()))?;
        if again.fault.is_some() {
            return Ok(trial);
        }
        self.tidied.lock().expect("no run panicked").extend(input.name.clone());
        Ok(again)
    }
}

impl Source for StoredTests {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn patience(&self) -> Option<f64> {
        (!self.is_full).then_some(1.0)
    }

    fn stage(&self, index: usize) -> Result<Option<Stage<'_>>> {
        let tests = self.suite.lock().expect("no read panicked").tests.clone();
        let tasks = tests.into_iter().map(|(input, output)| {
            let text = self.read(&input)?;
            let expected =
                output.as_ref().map(|name| self.read(name)).transpose()?.unwrap_or_default();
            if expected.trim_ascii().is_empty() && !self.is_interactive {
                self.empty.lock().expect("no read panicked").extend(output);
            }
            Ok(ready(|| Input::named(input, text, expected)))
        });
        let stage = Stage {
            stop: Stop::AfterAll,
            ..Stage::new("tests", Evidence::Stored, Box::new(tasks))
        };
        Ok((index == 0).then_some(stage))
    }

    fn attempt(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let trial = self.attempt_or_tidy(submission, runner, input);
        trial.with_context(|| format!("on the test {}", input.name.as_deref().unwrap_or_default()))
    }

    fn notes(&self, report: &Report) -> Vec<String> {
        let suite = self.suite.lock().expect("no read panicked");
        let mut notes = suite.notes.clone();
        let left_out = &suite.tests[report.tests.len()..];
        if !left_out.is_empty() {
            notes.push(format!(
                "Not run, as the verdict was clear and the solution is slow: {}. To run every test, add --full.",
                some_of(left_out.iter().map(|(input, _)| input))
            ));
        }
        let mut empty = self.empty.lock().expect("no read panicked");
        if !empty.is_empty() {
            notes.push(format!("These expected outputs are empty: {}.", some_of(empty.drain(..))));
        }
        let mut tidied = self.tidied.lock().expect("no run panicked");
        tidied.sort();
        if !tidied.is_empty() {
            notes.push(format!(
                "Passed only without the input's blank lines, tabs and extra spaces: {}. If those are meant, use --verbatim.",
                some_of(tidied.iter())
            ));
        }
        notes
    }
}
