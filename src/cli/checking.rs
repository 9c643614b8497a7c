//! The flags that say how an output is checked: by a comparison, a checker or an interactor.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::options::{Words, words};
use crate::check::{Checker, CheckerStyle, Comparison, Interactor};
use crate::run::Toolchain;

fn tolerance(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|error| (0.0..f64::INFINITY).contains(error))
        .context("give a number that is not negative, such as 1e-6")
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Comparison (by tokens, unless one of these is given)")]
pub struct Compare {
    /// Compare the text with all its white space
    #[arg(long, conflicts_with = "tolerance")]
    exact: bool,
    /// Take upper and lower case as the same
    #[arg(long)]
    ignore_case: bool,
    /// Allow numbers this absolute or relative error
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// A testlib checker: `checker input output answer`
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["exact", "ignore_case", "tolerance", "validator"])]
    checker: Option<PathBuf>,
    /// A Kattis output validator: `validator input answer feedback_dir/ < output`
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["exact", "ignore_case", "tolerance"])]
    validator: Option<PathBuf>,
    /// More arguments for the validator, such as "float_tolerance 1e-6"
    #[arg(long, value_name = "WORDS", requires = "validator", allow_hyphen_values = true, value_parser = words)]
    validator_flags: Option<Words>,
}

impl Compare {
    /// Nothing if no flag was given.
    pub fn checker(&self, toolchain: &Toolchain) -> Result<Option<Checker>> {
        let (path, style) = match (&self.checker, &self.validator) {
            (Some(path), _) => (path, CheckerStyle::Testlib),
            (_, Some(path)) => (path, CheckerStyle::Kattis),
            _ => {
                let comparison = Comparison {
                    exact: self.exact,
                    ignore_case: self.ignore_case,
                    tolerance: self.tolerance,
                };
                let is_given = self.exact || self.ignore_case || self.tolerance.is_some();
                return Ok(is_given.then_some(Checker::Comparison(comparison)));
            }
        };
        Ok(Some(Checker::program(
            toolchain.helper("checker", path)?,
            style,
            self.validator_flags.clone().unwrap_or_default().0,
        )))
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Interactive problems")]
pub struct Interaction {
    /// A testlib interactor: `interactor input output answer`. A checker may read its output
    #[arg(long, value_name = "PROGRAM", conflicts_with = "validator")]
    interactor: Option<PathBuf>,
    /// The validator is an interactive one, and talks to the solution
    #[arg(long, requires = "validator")]
    interactive: bool,
}

impl Interaction {
    /// An interactive validator is taken out of `compare`, as it checks no output.
    pub fn interactor(
        &self,
        compare: &mut Compare,
        toolchain: &Toolchain,
    ) -> Result<Option<Interactor>> {
        let (path, style) =
            match (&self.interactor, compare.validator.take_if(|_| self.interactive)) {
                (Some(path), _) => (path.clone(), CheckerStyle::Testlib),
                (_, Some(path)) => (path, CheckerStyle::Kattis),
                _ => return Ok(None),
            };
        let flags = compare.validator_flags.take().unwrap_or_default().0;
        Ok(Some(Interactor::new(toolchain.helper("interactor", &path)?, style, flags)))
    }
}
