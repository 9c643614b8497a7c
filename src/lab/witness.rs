//! An answer is only as sure as the brute force or the second solution that gave it.

use std::path::PathBuf;

use anyhow::Result;

use super::Report;
use crate::check::{Verdict, sanitizer};
use crate::run::{Job, Limits, Spawner, Toolchain, output_file};
use crate::text::clip;

/// A program whose answers a solution is held against.
pub struct Witness<'a> {
    /// Such as "brute force".
    pub role: &'a str,
    pub path: PathBuf,
    pub toolchain: &'a Toolchain,
    /// It gets the same files.
    pub solution: &'a Job,
}

impl Witness<'_> {
    /// What overflow and bounds checks find in it on this input, if its language has them.
    pub fn fault_on(&self, input: &str) -> Result<Option<String>> {
        let toolchain = Toolchain { language: None, sanitize: false, ..self.toolchain.clone() };
        let Some(Ok(program)) = toolchain.sanitized(&self.path) else { return Ok(None) };
        let mut job = Job { files: self.solution.files.clone(), ..program.job(Limits::GENEROUS) };
        output_file::offer(&mut job);
        let run = output_file::run(&mut Spawner::new()?, &job, input.as_bytes())?;
        Ok(sanitizer::finding(&run.stderr).map(|fault| {
            format!(
                "On this input the {} {} has a fault of its own, so its answer may be wrong: {}. Mend that.",
                self.role,
                self.path.display(),
                clip(&fault, 200)
            )
        }))
    }

    /// Doubts a wrong answer that rests on such a fault.
    pub fn examine(&self, report: &mut Report) -> Result<()> {
        if let Some(failure) = &report.failure
            && report.verdict == Verdict::WrongAnswer
            && let Some(fault) = self.fault_on(&failure.input)?
        {
            report.doubt([fault]);
        }
        Ok(())
    }
}
