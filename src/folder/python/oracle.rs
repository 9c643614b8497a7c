//! The Python host as an [`Oracle`], for the commands that walk a game position by position.

use std::cell::OnceCell;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::client::Host;
use crate::budget::Budget;
use crate::format::{Case, Changes, Format};
use crate::game::{Heap, Move, Player, Score, Summands};
use crate::solver::{Oracle, Position, Sample, Value};

pub struct PythonOracle {
    host: Host,
    traits: OnceCell<Traits>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Traits {
    is_symmetric: bool,
    is_sum: bool,
    has_start: bool,
}

/// A position's node and its mover, as the host numbers them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Handle(usize, usize);

#[derive(Deserialize)]
struct Spelled {
    sign: i8,
    text: String,
}

impl From<Handle> for Position {
    fn from(Handle(node, mover): Handle) -> Self {
        Self { node, mover: if mover == 0 { Player::First } else { Player::Second } }
    }
}

fn handle(at: Position) -> String {
    json!(Handle(at.node, at.mover.index())).to_string()
}

fn to_move((gain, to): (Score, Handle)) -> Move<Position> {
    Move { to: to.into(), gain }
}

impl PythonOracle {
    pub fn new(host: Host) -> Self {
        Self { host, traits: OnceCell::new() }
    }

    /// Rules too broken to say will be reported by the next request.
    fn traits(&self) -> Traits {
        *self
            .traits
            .get_or_init(|| self.host.recall("traits", "").ok().flatten().unwrap_or_default())
    }

    fn lost(&self) -> String {
        format!(
            "{} is too slow on a position, or gave different moves when asked again",
            self.host.name()
        )
    }
}

impl Oracle for PythonOracle {
    fn start(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<Position>> {
        Ok(self.host.ask::<Handle>("start", &self.host.case(case), budget)?.map(Into::into))
    }

    fn value(&mut self, at: Position, budget: &mut Budget) -> Result<Option<Value>> {
        Ok(self.host.ask("value", &handle(at), budget)?.map(|Spelled { sign, text }| {
            match text.parse() {
                Ok(number) if sign == Score::signum(number) as i8 && number.to_string() == text => {
                    Value::Number(number)
                }
                _ => Value::Other { text, sign: sign.cmp(&0) },
            }
        }))
    }

    fn best(&mut self, at: Position, lead: Score) -> Result<Option<Move<Position>>> {
        let best: Option<Vec<_>> = self.host.recall("best", &format!("{},{lead}", handle(at)))?;
        Ok(best.with_context(|| self.lost())?.pop().map(to_move))
    }

    fn moves(&mut self, at: Position, budget: &mut Budget) -> Result<Option<Vec<Move<Position>>>> {
        let moves: Option<Vec<_>> = self.host.ask("moves", &handle(at), budget)?;
        Ok(moves.map(|moves| moves.into_iter().map(to_move).collect()))
    }

    fn sampled_moves(
        &mut self,
        at: Position,
        most: usize,
        seed: u32,
        budget: &mut Budget,
    ) -> Result<Option<Sample>> {
        let arguments = format!("{},{most},{seed}", handle(at));
        let sample: Option<(Vec<_>, bool)> = self.host.ask("sampled_moves", &arguments, budget)?;
        Ok(sample.map(|(moves, is_whole)| Sample {
            moves: moves.into_iter().map(to_move).collect(),
            is_whole,
        }))
    }

    fn opens(&mut self, case: &Case, at: Position, budget: &mut Budget) -> Result<bool> {
        Ok(!self.traits().has_start
            || self.start(case, budget)?.is_some_and(|it| it.node == at.node))
    }

    fn has_numbers_for_values(&self) -> bool {
        self.host.recall("has_numbers_for_values", "").ok().flatten().unwrap_or(false)
    }

    fn parts(&mut self, at: Position) -> Result<Option<Vec<Position>>> {
        if !self.traits().is_sum {
            return Ok(None);
        }
        let parts: Vec<Handle> =
            self.host.recall("parts", &handle(at))?.with_context(|| self.lost())?;
        Ok(Some(parts.into_iter().map(Into::into).collect()))
    }

    fn summands(&mut self, at: Position) -> Option<Box<dyn Summands>> {
        let sum = PythonSum { host: self.host.clone(), at: handle(at) };
        self.traits().is_sum.then(|| Box::new(sum) as _)
    }

    fn show(&mut self, at: Position) -> Result<String> {
        self.host.recall("show", &handle(at))?.with_context(|| self.lost())
    }

    fn label(&mut self, from: Position, to: Position) -> Result<Option<String>> {
        self.host.recall("label", &format!("{},{}", handle(from), handle(to)))
    }

    fn as_case(
        &mut self,
        at: Position,
        format: &Format,
        origin: &Case,
        budget: &mut Budget,
    ) -> Result<Option<Case>> {
        let fields: Option<Changes> = self.host.ask("as_fields", &handle(at), budget)?;
        Ok(fields.and_then(|fields| format.with_values(origin, &fields).ok()))
    }

    fn is_symmetric(&self) -> bool {
        self.traits().is_symmetric
    }

    fn states(&self) -> usize {
        self.host.states()
    }

    fn footprint(&self) -> usize {
        // A position takes several times the memory in Python.
        4 * self.states()
    }

    fn restart(&mut self) -> Result<()> {
        self.host.stop();
        Ok(())
    }

    fn forget(&mut self) -> Result<()> {
        self.host.recall::<()>("forget", "").map(drop)
    }
}

/// Its heaps are the nodes of positions of one heap.
struct PythonSum {
    host: Host,
    at: String,
}

impl PythonSum {
    fn recall<T: DeserializeOwned>(&self, verb: &str, arguments: &str) -> Result<T> {
        let reply = self.host.recall(verb, arguments)?;
        reply.with_context(|| format!("{} is too slow on a position", self.host.name()))
    }
}

impl Summands for PythonSum {
    fn heaps(&self) -> Result<Vec<Heap>> {
        self.recall("heaps", &self.at)
    }

    fn written(&self, case: &Case) -> Result<Vec<Heap>> {
        self.recall("written_heaps", &self.host.case(case))
    }

    fn moves_in(
        &self,
        heap: Heap,
        mover: Player,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move<Vec<Heap>>>>> {
        let arguments = format!("{heap},{},{most}", mover.index());
        let moves: Option<Vec<_>> = self.host.ask("moves_in", &arguments, budget)?;
        Ok(moves.map(|moves| moves.into_iter().map(|(gain, to)| Move { to, gain }).collect()))
    }

    fn spell(&self, heaps: &[Heap]) -> Result<String> {
        self.recall("spell_heaps", &json!(heaps).to_string())
    }
}
