use anyhow::Result;
use serde_json::json;

use super::options::{Seed, Subject};
use super::{Status, output};
use crate::folder;
use crate::inputs::Generator;
use crate::lab::{Shortfall, short_sizes};
use crate::search::Size;

/// Print one valid contest input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge gen nim\n  judge gen game-on-tree --size max --seed 7 > big.in"
)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// A few cases to work out by hand, or as much as the contest allows
    #[arg(long, default_value = "small", value_parser = ["small", "max"])]
    size: String,
    #[command(flatten)]
    seed: Seed,
    /// Print the input and its seed as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = self.subject.open_layout_by(folder::load_without_samples)?;
        let seed = self.seed.get();
        let size = if self.size == "max" { Size::Max } else { Size::Small };
        let batch = Generator::new(&problem, seed).one_batch(size)?;
        let input = problem.input(&batch);
        if size == Size::Max {
            for Shortfall { name, reached, bound, .. } in
                short_sizes(&problem.statement.format, &batch)
            {
                eprintln!("Note: {name} reached only {reached} of {bound}.");
            }
        }
        if self.json {
            return output::json(&json!({"problem": problem.name, "seed": seed, "input": input}));
        }
        output::raw(&input)?;
        // Beside a pipe or a file, it would only get in the way of scripts.
        if self.seed.seed.is_none() && std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            eprintln!("(seed {seed})");
        }
        Ok(Status::Done)
    }
}
