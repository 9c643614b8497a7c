use anyhow::Result;

use super::options::{Input, Subject};
use super::{Status, output};

/// Print the right output for a contest input
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge solve nim test.in\n  judge gen nim | judge solve nim")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    input: Input,
    /// Print the output, and what it rests on, as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = self.subject.open()?;
        let solved = self.input.read(|text| problem.solve(text, self.input.effort))?;
        if self.json { output::json(&solved) } else { output::raw(&solved.output) }
    }
}
