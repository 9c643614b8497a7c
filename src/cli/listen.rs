use anyhow::Result;

use super::new::as_argument;
use super::{Status, complain, output};
use crate::companion::{Received, Server};
use crate::folder::skeleton::Language;
use crate::report::drafted;

/// Take problems from the browser extension Competitive Companion, each into a new folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge listen\n  judge listen --port 4244")]
pub struct Args {
    /// The port to listen on [default: the first that is free of those that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The language of each brute force to fill in
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    language: Language,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let server = Server::bind(self.port)?;
        output::styled(&format!(
            "Listening on 127.0.0.1:{}. On a problem's or a contest's page, press Competitive Companion's button. Ctrl-C ends.\n",
            server.port()?
        ))?;
        for received in server.receive(self.language) {
            match received {
                Ok(Received { folder, drafted, failure }) => {
                    let name = as_argument(&folder);
                    output::styled(&drafted::arrival(&drafted, &name, failure.as_ref()))?;
                }
                Err(error) => complain(&error),
            }
        }
        Ok(Status::Done)
    }
}
