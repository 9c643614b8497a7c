//! The user's own interactor, for an interactive problem that the judge knows nothing about.

use std::fs;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::ruling::{CheckerStyle, Role, Ruling, points};
use super::{Checker, Fault, Trial, Verdict};
use crate::run::cleanup::Scratch;
use crate::run::{End, Job, Limits, Program, Relayed, Run, Runner, ensure_installed, relay};
use crate::text::clip;

pub struct Interactor {
    program: Program,
    style: CheckerStyle,
    /// They follow the usual arguments.
    flags: Vec<String>,
    /// What an acceptance leaves open.
    note: OnceLock<String>,
}

impl Interactor {
    pub fn new(program: Program, style: CheckerStyle, flags: Vec<String>) -> Self {
        Self { program, style, flags, note: OnceLock::new() }
    }

    pub fn note(&self) -> Option<String> {
        self.note.get().cloned()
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
        let complaint = self.complaint(ruling);
        let fault = match (complaint, own_fault) {
            (Some(complaint), _) if was_interactor_first => Some(complaint),
            (_, Some(fault)) | (Some(fault), None) => Some(fault),
            (None, None) => {
                let output = fs::read(output_file).unwrap_or_default();
                if checker.is_none() && !output.trim_ascii().is_empty() {
                    self.note.get_or_init(|| UNREAD_OUTPUT.into());
                }
                checker.map(|it| it.check(runner, input, answer, &output)).transpose()?.flatten()
            }
        };
        Ok(Trial { run, fault })
    }

    fn complaint(&self, ruling: Ruling) -> Option<Fault> {
        let message = match ruling {
            Ruling::Accepted => return None,
            Ruling::Rejected(said) => format!("The interactor rejected it. {said}"),
            Ruling::Points(said) if points(&said).is_some_and(|points| points <= 0.0) => {
                format!("The interactor gave no points: {said}")
            }
            Ruling::Points(said) => {
                self.note.get_or_init(|| {
                    format!("The interactor gives points, and any above 0 pass. It said: {said}")
                });
                return None;
            }
        };
        Some(Fault::new(Verdict::WrongAnswer, message.trim_end().into()))
    }
}

const BOTH_FLUSH: &str = "The interactor has to flush its lines too.";
const UNREAD_OUTPUT: &str = "The interactor wrote an output file, which was not checked. If the problem has a checker for it, add --checker.";
