use anyhow::Result;

use super::new::as_argument;
use super::{Status, complain, output};
use crate::companion::{Received, Server};
use crate::report::{BOLD, paint};
use crate::text::{counted, escape};

/// Take problems from the browser extension Competitive Companion, each into a new folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge listen\n  judge listen --port 4244")]
pub struct Args {
    /// The port to listen on [default: the first that is free of those that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let server = Server::bind(self.port)?;
        output::styled(&format!(
            "Listening on 127.0.0.1:{}. On a problem's or a contest's page, press Competitive Companion's button. Ctrl-C ends.\n",
            server.port()?
        ))?;
        for received in server.receive() {
            match received {
                Ok(received) => drop(output::styled(&describe(&received))?),
                Err(error) => complain(&error),
            }
        }
        Ok(Status::Done)
    }
}

fn describe(Received { folder, samples, layout, is_interactive }: &Received) -> String {
    let name = as_argument(folder);
    let layout = layout
        .as_ref()
        .map_or("no guess at the layout".into(), |it| format!("guessed as {}", escape(it)));
    let next = match is_interactive {
        true => "It is interactive: add a rules.py with interact(), or use `judge stress` with --interactor.".into(),
        false => format!("judge {name} mine.cpp"),
    };
    format!("\n{}   {}, {layout}\n  {next}\n", paint(BOLD, &name), counted(*samples, "sample"))
}
