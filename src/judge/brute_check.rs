//! A wrong answer is only as sure as the brute force that gave the right one.

use std::path::Path;

use anyhow::Result;

use super::Report;
use crate::check::{Verdict, sanitizer};
use crate::run::{Job, Limits, Spawner, Toolchain, output_file};
use crate::text::clip;

impl Report {
    /// Runs the brute force on the failing input with overflow and bounds checks, if its language
    /// has them. It gets the same files as `solution`.
    pub fn check_brute_force(
        &mut self,
        path: &Path,
        toolchain: &Toolchain,
        solution: &Job,
    ) -> Result<()> {
        let Some(failure) = self.failure.as_ref().filter(|_| self.verdict == Verdict::WrongAnswer)
        else {
            return Ok(());
        };
        let toolchain = Toolchain { language: None, sanitize: false, ..toolchain.clone() };
        let Some(Ok(program)) = toolchain.sanitized(path) else { return Ok(()) };
        let mut job = Job { files: solution.files.clone(), ..program.job(Limits::GENEROUS) };
        output_file::offer(&mut job);
        let run = output_file::run(&mut Spawner::new()?, &job, failure.input.as_bytes())?;
        if let Some(fault) = sanitizer::finding(&run.stderr) {
            self.verdict = Verdict::Unsure;
            self.confirm.push(format!(
                "On this input the brute force {} has a fault of its own, so its answer may be the wrong one: {}. Mend that.",
                path.display(),
                clip(&fault, 200)
            ));
        }
        Ok(())
    }
}
