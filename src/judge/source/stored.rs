//! `judge test`: stored tests of any problem.

use std::sync::Mutex;

use anyhow::{Context, Result};

use super::{Source, Stage, ready};
use crate::check::{Fault, Trial, Verdict, tidy};
use crate::files::{Suite, plain_spaces};
use crate::judge::pool::Stop;
use crate::judge::{Input, Overrides, Report, Submission, advice};
use crate::reference::Evidence;
use crate::run::Runner;
use crate::text::{decode, is_garbled, some_of};

const SPACING: &str = "It passes once the test's blank lines, tabs, and extra or unusual spaces are taken out. If the \
    contest's tests have those, add --verbatim. If not, tidy the file.";

pub struct StoredTests {
    name: String,
    suite: Mutex<Suite>,
    /// Whether files are used byte for byte, instead of as their clean forms.
    is_verbatim: bool,
    /// Whether every test runs, however many have timed out.
    is_full: bool,
    /// Whether an interactor reads them, and not the solution.
    pub is_interactive: bool,
    /// The limits that are the user's, and not just the usual ones.
    pub given: Overrides,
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
            given: Overrides::default(),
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

    /// Blank lines and spacing can be part of an input, or slips of whoever typed it. A jury's are meant.
    fn attempt_or_tidy(
        &self,
        submission: &Submission,
        runner: &mut dyn Runner,
        input: &mut Input,
    ) -> Result<Trial> {
        let trial = submission.attempt(runner, input)?;
        if self.is_verbatim
            || self.is_interactive
            || self.suite.lock().expect("no read panicked").is_jurys
            || !matches!(trial.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        {
            return Ok(trial);
        }
        let plain = |bytes: &[u8]| {
            str::from_utf8(bytes).map_or(bytes.into(), |it| plain_spaces(it).into_bytes())
        };
        let expected = input.expected_text();
        let (text, answer) = (tidy(&plain(&input.text)), plain(&expected));
        if text == input.text && answer == expected {
            return Ok(trial);
        }
        let again = submission.attempt(runner, &mut Input::named(String::new(), text, answer))?;
        if again.fault.is_some() {
            return Ok(trial);
        }
        Ok(Trial { fault: trial.fault.map(|fault| fault.doubted(SPACING)), ..trial })
    }

    /// What a package says, and the judge has not applied.
    fn unread(&self, verdict: Verdict) -> Option<String> {
        let suite = self.suite.lock().expect("no read panicked");
        let limit = match verdict {
            Verdict::WrongAnswer => return suite.own_checker.clone(),
            Verdict::TimeLimit if suite.is_jurys && self.given.time.is_none() => "time",
            Verdict::MemoryLimit if suite.is_jurys && self.given.memory_mb.is_none() => "memory",
            _ => return None,
        };
        Some(format!("The package's own {limit} limit was not read. Give it with --{limit}-limit."))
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
        let mut trial = self.attempt_or_tidy(submission, runner, input).with_context(|| {
            format!("on the test {}", input.name.as_deref().unwrap_or_default())
        })?;
        // Each test has its own doubts, so that a proof on a later one comes first.
        if trial.fault.is_some() && !trial.is_doubtful() {
            let doubt = self.unread(trial.verdict()).or_else(|| advice::doubt(submission, &trial));
            trial.fault = trial.fault.map(|fault| Fault { doubt, ..fault });
        }
        Ok(trial)
    }

    fn notes(&self, report: &Report) -> Vec<String> {
        let suite = self.suite.lock().expect("no read panicked");
        let mut notes = suite.notes.clone();
        notes.extend(suite.own_checker.clone());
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
        notes
    }
}
