use anyhow::Result;

use super::options::{Input, Subject};
use super::{Status, output};
use crate::judge::explain;
use crate::report::judging;
use crate::text::join;

/// Say who wins each case of an input, with a line of best play
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge explain nim .judge/nim/1.in\n  echo 4 7 | judge explain wythoff"
)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    input: Input,
    /// Print an array of explanations as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = self.subject.open()?;
        let cases = self.input.read(|text| problem.statement.format.read(text))?;
        let explanations =
            cases.iter().map(explain(&problem, self.input.effort)).collect::<Result<Vec<_>>>()?;
        match self.json {
            true => output::json(&explanations),
            false => output::styled(&join(
                (1..).zip(&explanations).map(|(number, case)| judging::explanation(number, case)),
                "\n",
            )),
        }
    }
}
