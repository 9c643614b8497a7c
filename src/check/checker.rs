//! Deciding whether a whole output is right, given the input and one right output.

use std::fs;
use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::{Comparison, Fault, Verdict, tokens};
use crate::run::cleanup::Scratch;
use crate::run::{End, Limits, Program, Runner};
use crate::text::{clip, lossless, tail};

// The exit statuses of testlib.h that are no failure of the checker's own.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;
/// What runtimes print for an uncaught exception. They then exit with 1, as a rejection does.
const CRASHES: [&str; 4] =
    ["Traceback (most recent call last)", "Exception in thread \"", "\nNode.js v", ":in `<main>'"];

pub enum Checker {
    Comparison(Comparison),
    Program(Box<CheckerProgram>),
}

pub struct CheckerProgram {
    program: Program,
    style: CheckerStyle,
    /// They follow the usual arguments.
    flags: Vec<String>,
    /// What it said of the first output that earned full points.
    points: OnceLock<String>,
    /// Whether it accepts an empty output. It is asked once it has accepted an unexpected one.
    is_blind: OnceLock<bool>,
}

/// How a checker is called, and what its exit status means.
#[derive(Clone, Copy)]
pub enum CheckerStyle {
    /// `checker input output answer`
    Testlib,
    /// `validator input answer feedback_dir/ < output`
    Kattis,
}

/// Each with what the checker said.
enum Ruling {
    Accepted,
    Rejected(String),
    Points(String),
}

impl Checker {
    pub fn program(program: Program, style: CheckerStyle, flags: Vec<String>) -> Self {
        Self::Program(Box::new(CheckerProgram {
            program,
            style,
            flags,
            points: OnceLock::new(),
            is_blind: OnceLock::new(),
        }))
    }

    pub fn check(
        &self,
        runner: &mut dyn Runner,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<Fault>> {
        match self {
            Self::Comparison(comparison) => Ok(comparison.check(expected, actual)),
            Self::Program(program) => Ok(program
                .complaint(runner, input, expected, actual)?
                .map(|message| Fault::new(Verdict::WrongAnswer, message.trim_end().into()))),
        }
    }

    pub fn note(&self) -> Option<String> {
        match self {
            Self::Comparison(comparison) => comparison.note(),
            Self::Program(program) if program.is_blind.get() == Some(&true) => Some(
                "The checker accepts even an empty output, so it may check nothing. Only its exit status counts, not what it prints.".into(),
            ),
            Self::Program(program) => program.points.get().map(|said| {
                format!("The checker gives points, and an output passes with as many as the expected one gets. It said: {said}")
            }),
        }
    }
}

impl CheckerProgram {
    fn complaint(
        &self,
        runner: &mut dyn Runner,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Option<String>> {
        let is_expected = !expected.is_empty() && tokens(actual).eq(tokens(expected));
        let said = match self.rule(runner, input, expected, actual)? {
            Ruling::Accepted => {
                if !is_expected && tokens(expected).next().is_some() {
                    let accepts_nothing =
                        || matches!(self.rule(runner, input, expected, b""), Ok(Ruling::Accepted));
                    self.is_blind.get_or_init(accepts_nothing);
                }
                return Ok(None);
            }
            Ruling::Rejected(said) if is_expected => {
                return Ok(Some(format!(
                    "The checker rejected the output. {said}\nThat output is the expected one, so the checker or the test may be at fault."
                )));
            }
            Ruling::Rejected(said) => {
                return Ok(Some(format!("The checker rejected the output. {said}")));
            }
            Ruling::Points(said) => said,
        };
        // Only the checker knows what full points are, so it is asked about the expected output.
        let full = match self.rule(runner, input, expected, expected)? {
            Ruling::Accepted => {
                return Ok(Some(format!("The checker gave only part of the points: {said}")));
            }
            Ruling::Points(full) => points(&full),
            Ruling::Rejected(_) => None,
        };
        let Some((earned, full)) = points(&said).zip(full) else {
            bail!(
                "the checker gave points, but none for the expected output to compare them with: {said}"
            );
        };
        if earned < full {
            return Ok(Some(format!("The checker gave {earned} of {full} points: {said}")));
        }
        self.points.get_or_init(|| said);
        Ok(None)
    }

    fn rule(
        &self,
        runner: &mut dyn Runner,
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
    ) -> Result<Ruling> {
        let folder = Scratch::new()?;
        let file = |name: &str, bytes| {
            let path = folder.path.join(name);
            fs::write(&path, bytes).map(|()| path)
        };
        let input = file("input", input)?;
        let answer = file("answer", expected)?;
        let (arguments, stdin) = match self.style {
            CheckerStyle::Testlib => ([input, file("output", actual)?, answer], &b""[..]),
            CheckerStyle::Kattis => ([input, answer, folder.path.join("")], actual),
        };
        let mut job = self.program.job(Limits::GENEROUS);
        job.command.extend(arguments.map(Into::into));
        job.command.extend(self.flags.iter().map(Into::into));
        let run = runner.run(&job, stdin)?;

        let feedback = fs::read(folder.path.join("judgemessage.txt")).unwrap_or_default();
        let said = lossless(&feedback) + &lossless(&run.stdout) + &run.stderr;
        let brief = clip(said.trim(), 1000);
        let has_crashed = CRASHES.iter().any(|sign| run.stderr.contains(sign));
        match (self.style, run.end) {
            (CheckerStyle::Testlib, End::Exited(0))
            | (CheckerStyle::Kattis, End::Exited(KATTIS_ACCEPTED)) => Ok(Ruling::Accepted),
            (_, End::Exited(1)) if has_crashed => {
                bail!("the checker failed with an exception, which is no verdict:\n{}", tail(&said))
            }
            (_, End::Exited(1 | 2)) if said.to_lowercase().starts_with("usage:") => {
                bail!("the checker does not take the arguments that it is given:\n{}", tail(&said))
            }
            (CheckerStyle::Testlib, End::Exited(TESTLIB_POINTS)) => Ok(Ruling::Points(brief)),
            (CheckerStyle::Testlib, End::Exited(code)) if TESTLIB_REJECTIONS.contains(&code) => {
                Ok(Ruling::Rejected(brief))
            }
            (CheckerStyle::Kattis, End::Exited(KATTIS_REJECTED)) => Ok(Ruling::Rejected(brief)),
            _ => {
                let ending = Fault::of(&run, &job)
                    .map_or("It exited with status 0.".into(), |fault| fault.message);
                bail!("the checker failed. {ending} {}\n{}", self.advice(run.end), tail(&said))
            }
        }
    }

    fn advice(&self, end: End) -> &'static str {
        match (self.style, end) {
            (CheckerStyle::Testlib, End::Exited(KATTIS_ACCEPTED | KATTIS_REJECTED)) => {
                "For a checker that exits with 42 and 43, say --validator."
            }
            (CheckerStyle::Testlib, _) => {
                "A testlib checker exits with 0, 1 or 2, or 7 for points."
            }
            (CheckerStyle::Kattis, _) => "A Kattis validator exits with 42 or 43.",
        }
    }
}

/// `quitp` prints "points 12.5" and then its message.
fn points(said: &str) -> Option<f64> {
    said.split_whitespace().find_map(|word| word.parse().ok().filter(|it: &f64| it.is_finite()))
}
