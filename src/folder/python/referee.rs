//! The hook `interact` as a problem's referee.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::client::Host;
use crate::budget::Budget;
use crate::problem::{Ending, Opponent, Played, Problem, Referee};
use crate::reference::{Answered, Evidence};
use crate::run::Dialogue;

pub struct PythonReferee {
    host: Host,
    has_given_up: AtomicBool,
}

impl PythonReferee {
    pub fn new(host: Host) -> Self {
        Self { host, has_given_up: AtomicBool::new(false) }
    }
}

/// What the host is to find a game's values by.
pub fn knowledge(game: &Answered) -> &'static str {
    match game.evidence {
        Evidence::Oracle => "search",
        Evidence::Tables => "tables",
        _ => "none",
    }
}

impl Referee for PythonReferee {
    fn play(
        &self,
        _: &Problem,
        game: &Answered,
        opponent: &Opponent,
        dialogue: &mut Dialogue,
        budget: &mut Budget,
    ) -> Result<Played> {
        let case = self.host.case(&game.case);
        let arguments = format!("{case},\"{}\",\"{opponent}\"", knowledge(game));
        let reply = self.host.converse("play", &arguments, budget, Some(dialogue))?;
        let Some((played, unread)) = reply else {
            self.has_given_up.store(true, Relaxed);
            return Ok(Played { ending: Ending::Abandoned, was_perfect: false, forks: Vec::new() });
        };
        dialogue.put_back(unread);
        Ok(played)
    }

    fn note(&self) -> Option<String> {
        self.has_given_up.load(Relaxed).then(|| {
            "Some large games were not played to their end, as interact() takes too much time or memory.".into()
        })
    }
}
