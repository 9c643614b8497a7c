//! The user's own interactor, for an interactive problem that the judge knows nothing about.

use std::fs;

use anyhow::{Context, Result};

use super::ruling::{CheckerStyle, Role, Ruling, points};
use super::{Checker, Fault, Trial, Verdict, tokens};
use crate::run::cleanup::Scratch;
use crate::run::{End, Job, Limits, Program, Relayed, Run, Runner, ensure_installed, relay};
use crate::text::{clip, lossless};

pub struct Interactor {
    program: Program,
    style: CheckerStyle,
    /// They follow the usual arguments.
    flags: Vec<String>,
}

impl Interactor {
    pub fn new(program: Program, style: CheckerStyle, flags: Vec<String>) -> Self {
        Self { program, style, flags }
    }

    /// A checker reads the file that a testlib interactor writes, as if the solution had printed it.
    pub fn attempt(
        &self,
        solution: &Job,
        checker: Option<&Checker>,
        runner: &mut dyn Runner,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Trial> {
        let folder = Scratch::new()?;
        let [input_file, output_file, answer_file, feedback] =
            ["input", "output", "answer", ""].map(|name| folder.path.join(name));
        fs::write(&input_file, input)?;
        fs::write(&answer_file, answer)?;
        let arguments = match self.style {
            CheckerStyle::Testlib => [&input_file, &output_file, &answer_file],
            CheckerStyle::Kattis => [&input_file, &answer_file, &feedback],
        };
        let mut job = self.program.job(Limits::GENEROUS);
        job.allow(&folder.path);
        job.command.extend(arguments.map(Into::into));
        job.command.extend(self.flags.iter().map(Into::into));

        let Relayed { solution: run, interactor, was_interactor_first } =
            relay(solution, &job, |end| self.style.accepts(end))?;
        ensure_installed(&run)?;
        let own_fault = Fault::of(&run, solution);
        if interactor.end == End::Stopped {
            let fault = own_fault.map(|it| Fault { message: it.message + " " + BOTH_FLUSH, ..it });
            return Ok(Trial { run, fault });
        }
        // What it printed went to the solution, and is no message.
        let interactor = Run { stdout: Vec::new(), ..interactor };
        let ruling = self.style.ruling(Role::Interactor, &interactor, &job, &feedback);
        let ruling = match &own_fault {
            _ if was_interactor_first => ruling?,
            Some(Fault { message, .. }) => ruling.with_context(|| {
                let last_words = run.stderr.lines().next_back().map(|line| clip(line, 200));
                let said = last_words.map_or(String::new(), |it| format!(" It said: {it}."));
                format!("the solution failed first. {message}{said} An interactor has to reject an input that ends early")
            })?,
            None => ruling.context("the solution ended first. Then")?,
        };
        let wrong = |message: String| Fault::new(Verdict::WrongAnswer, message.trim_end().into());
        let (complaint, score) = match ruling {
            Ruling::Accepted => (None, None),
            Ruling::Rejected(said) => (Some(format!("The interactor rejected it. {said}")), None),
            Ruling::Points(said) if points(&said).is_some_and(|points| points <= 0.0) => {
                (Some(format!("The interactor gave no points: {said}")), None)
            }
            Ruling::Points(said) => (None, Some(said)),
        };
        let fault = match (complaint.map(wrong), own_fault) {
            (Some(complaint), _) if was_interactor_first => Some(complaint),
            (_, Some(fault)) | (Some(fault), None) => Some(fault),
            (None, None) => {
                let output = fs::read(output_file).unwrap_or_default();
                let fault = match checker {
                    Some(checker) => checker.check(runner, input, answer, &output)?,
                    None if output.trim_ascii().is_empty()
                        || tokens(&output).eq(tokens(answer)) =>
                    {
                        None
                    }
                    None => {
                        let said = clip(lossless(&output).trim(), 200);
                        Some(
                            wrong(format!("The interactor wrote an output file: {said}"))
                                .doubted(UNREAD_OUTPUT),
                        )
                    }
                };
                fault.or(score.map(|said| {
                    wrong(format!("The interactor gave points: {said}")).doubted(POINTS)
                }))
            }
        };
        Ok(Trial { run, fault })
    }
}

const BOTH_FLUSH: &str = "The interactor has to flush its lines too.";
const POINTS: &str =
    "Nothing says how many points are full ones. Compare them with the statement's.";
const UNREAD_OUTPUT: &str =
    "Nothing has checked the interactor's output file. Add --checker with the problem's checker.";
