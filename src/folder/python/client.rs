//! Requests to the Python host. `host/server.py` is the other side, and describes them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::budget::{Budget, DEEP_SEARCH, Obstacle, REQUEST, Work};
use crate::clock::{Timer, Who};
use crate::folder::process::{Launch, Process, Silence};
use crate::format::{Case, Format};
use crate::run::Dialogue;
use crate::solver::cycle_error;
use crate::text::{clip, join};

/// The host sends a line five times a second, unless the rules are within one long call of a
/// built-in such as `sum`. Silence this long ends it, or the shorter one once the budget is spent.
const SILENCE: Duration = Duration::from_secs(6);
const SILENCE_WHEN_LATE: Duration = Duration::from_secs(1);
/// More moves than any search makes, and few enough for Python's fast integers.
const MOST_MOVES: u64 = 1 << 59;
/// Writing and reading this much of a request or a reply takes about as long as a move.
const BYTES_A_MOVE: usize = 4;

#[derive(Clone)]
pub struct Host {
    state: Arc<Mutex<State>>,
    pub format: Arc<Format>,
    /// Whose time its requests take.
    who: Who,
}

struct State {
    launch: Launch,
    setup: Value,
    process: Option<Process>,
    /// The positions in the host's memo, as of its last reply.
    states: usize,
}

#[derive(Deserialize)]
struct Reply<T> {
    result: Option<T>,
    /// The rest of a sentence that begins with the rules file's name.
    error: Option<String>,
    cycle: Option<Vec<String>>,
    obstacle: Option<Obstacle>,
    #[serde(default)]
    moves: u64,
    #[serde(default)]
    states: usize,
}

/// The hooks that the rules define, by name.
pub type Hooks = BTreeMap<String, Hook>;

#[derive(Clone, Deserialize)]
pub struct Hook {
    pub line: usize,
    /// The fields that it takes.
    fields: Vec<String>,
}

impl Host {
    pub fn start(launch: Launch, format: Arc<Format>, setup: Value) -> Result<(Self, Hooks)> {
        let mut state = State { launch, setup, process: None, states: 0 };
        let hooks = state.load()?;
        Ok((Self { state: Arc::new(Mutex::new(state)), format, who: Who::Rules }, hooks))
    }

    /// The same process, for one of its hooks.
    pub fn charging(&self, who: Who) -> Self {
        Self { who, ..self.clone() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no request panicked")
    }

    pub fn name(&self) -> String {
        self.state().launch.name.clone()
    }

    pub fn states(&self) -> usize {
        self.state().states
    }

    /// The next request starts the rules afresh.
    pub fn stop(&self) {
        let mut state = self.state();
        state.process = None;
        state.states = 0;
    }

    pub fn case(&self, case: &Case) -> String {
        let mut json = String::new();
        self.format.write_values(case, &mut json);
        json
    }

    pub fn cases<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> String {
        let cases: Vec<String> = cases.into_iter().map(|case| self.case(case)).collect();
        format!("[{}]", cases.join(","))
    }

    /// Only what one hook takes, since a long list costs more to hand over than most checks do.
    pub fn cases_for(&self, hook: &Hook, cases: &[Case]) -> String {
        let is_taken = |name: &str| hook.fields.iter().any(|field| field == name);
        let values = cases.iter().map(|case| {
            let mut json = String::new();
            self.format.write_some_values(case, is_taken, &mut json);
            json
        });
        format!("[{}]", join(values, ","))
    }

    /// For requests about positions that have been searched already.
    pub fn recall<T: DeserializeOwned>(&self, verb: &str, arguments: &str) -> Result<Option<T>> {
        self.ask(verb, arguments, &mut Budget::of_moves(DEEP_SEARCH))
    }

    /// `arguments` are JSON values with commas between them. Gives nothing past the budget.
    pub fn ask<T: DeserializeOwned>(
        &self,
        verb: &str,
        arguments: &str,
        budget: &mut Budget,
    ) -> Result<Option<T>> {
        self.converse(verb, arguments, budget, None)
    }

    /// The same for a request in which the rules may talk to a solution.
    pub fn converse<T: DeserializeOwned>(
        &self,
        verb: &str,
        arguments: &str,
        budget: &mut Budget,
        dialogue: Option<&mut Dialogue>,
    ) -> Result<Option<T>> {
        let mut state = self.state();
        let Some(time) = state.launch.time_for(self.who, budget) else { return Ok(None) };
        if state.process.is_none() {
            state.load()?;
        }
        let clock = state.launch.clock.clone();
        // A game that has begun is played to its end, unless that takes as long as a whole run.
        let mut timer = Timer::of(if dialogue.is_some() { clock.whole() } else { time });
        let result = state.exchange(verb, arguments, budget, &mut timer, dialogue);
        clock.charge(self.who, timer.spent());
        if timer.is_over() {
            state.launch.cut(self.who, budget);
        }
        result
    }
}

impl State {
    fn load(&mut self) -> Result<Hooks> {
        self.process = Some(self.launch.spawn()?);
        let hooks = self.exchange(
            "load",
            &self.setup.to_string(),
            &mut Budget::unlimited(),
            &mut Timer::start(),
            None,
        )?;
        hooks.with_context(|| {
            format!("{} takes too long, or too much memory, to load", self.launch.name)
        })
    }

    fn exchange<T: DeserializeOwned>(
        &mut self,
        verb: &str,
        arguments: &str,
        budget: &mut Budget,
        timer: &mut Timer,
        mut dialogue: Option<&mut Dialogue>,
    ) -> Result<Option<T>> {
        let granted = budget.moves().min(MOST_MOVES);
        let seconds = timer.left().as_secs_f64();
        let comma = if arguments.is_empty() { "" } else { "," };
        // It goes back only after a whole reply, so that a broken exchange starts afresh.
        let mut process = self.process.take().context("the host has not started")?;
        let name = &self.launch.name;
        process.send(&format!("[\"{verb}\",{granted},{seconds}{comma}{arguments}]"));
        let line = loop {
            let left = timer.left();
            // A search keeps to its time, but a game would go on to its end.
            if left.is_zero() && dialogue.is_some() {
                return Ok(None);
            }
            let patience = SILENCE.min(left.saturating_add(SILENCE_WHEN_LATE));
            match process.line(Timer::of(patience), &mut { u64::MAX }) {
                Ok(heartbeat) if heartbeat.is_empty() => {}
                Ok(line) => match (line.split_at_checked(1), &mut dialogue) {
                    // As `host/wire.py` describes.
                    (Some(("<", text)), Some(dialogue)) => dialogue.say(&format!("{text}\n"))?,
                    (Some(("!", remark)), Some(dialogue)) => dialogue.mark(remark.into()),
                    (Some((">", "")), Some(dialogue)) => {
                        // A wait for the solution costs the rules nothing.
                        process.send(&timer.pause(|| dialogue.tokens())?.join(" "));
                    }
                    _ => break line,
                },
                Err(Silence::TimedOut) => {
                    budget.meet(Obstacle::SlowRules);
                    return Ok(None);
                }
                Err(Silence::Ended) => bail!("{name} ended without a reply"),
            }
        };
        let reply: Reply<T> = serde_json::from_str(&line).with_context(|| {
            format!("{name} printed \"{}\"; send debug text to standard error", clip(&line, 80))
        })?;
        self.process = Some(process);
        self.states = reply.states;
        let handing_over = REQUEST + ((arguments.len() + line.len()) / BYTES_A_MOVE) as Work;
        budget.spend(granted.saturating_sub(reply.moves) + handing_over);
        if let Some(obstacle) = reply.obstacle {
            budget.meet(obstacle);
        }
        match (reply.error, reply.cycle) {
            (Some(error), _) => bail!("{name}{}", clip(&error, 600)),
            (_, Some(positions)) => Err(cycle_error(positions)),
            _ => Ok(reply.result),
        }
    }
}
