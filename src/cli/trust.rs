use std::path::Path;

use anyhow::Result;

use super::{Status, output};
use crate::run::{LOCAL_CONFIG, trust};
use crate::text::read_file;

/// Let the commands in this folder's judge.toml run, until the file changes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  less judge.toml && judge trust")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status> {
        let path = Path::new(LOCAL_CONFIG);
        trust::grant(path, &read_file(path)?)?;
        output::styled(&format!("This folder's {LOCAL_CONFIG} is trusted until it changes.\n"))
    }
}
