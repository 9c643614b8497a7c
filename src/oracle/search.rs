//! Negamax on an explicit stack. It serves normal, misère and scoring play alike.

use anyhow::{Error, Result};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Opening, Oracle, Position, cycle_error};
use crate::format::Case;
use crate::game::{Game, Move, Play, Score, Work};

/// Whatever the budget, these keep a pile of a billion stones from filling the memory.
const MAX_BACKLOG: Work = 2_000_000;
const MAX_DEPTH: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unknown,
    /// On the stack, so meeting it again means a cycle.
    Open,
    Known(Score),
}

pub struct Search<G> {
    opening: Box<dyn Opening<G>>,
    play: Play,
    memo: IndexMap<G, State, FxBuildHasher>,
    footprint: usize,
    stack: Vec<Frame>,
    /// The moves that the frames have yet to look into, each frame's above its parent's.
    pending: Vec<Move<G>>,
}

struct Frame {
    at: Position,
    /// The gain of the move that led here.
    gain: Score,
    best: Option<Score>,
    /// Where its part of `pending` begins.
    base: usize,
}

/// What a move to this position costs, in time and in memory.
fn weight(position: &impl Game) -> Work {
    1 + position.size() as Work / 8
}

fn spend(budget: &mut Work, work: Work) -> bool {
    let enough = *budget >= work;
    *budget = budget.saturating_sub(work);
    enough
}

impl<G: Game> Search<G> {
    pub fn new(opening: Box<dyn Opening<G>>, play: Play) -> Self {
        Self {
            opening,
            play,
            memo: IndexMap::default(),
            footprint: 0,
            stack: Vec::new(),
            pending: Vec::new(),
        }
    }

    fn position(&self, at: Position) -> &G {
        self.memo.get_index(at).expect("a position of this memo").0
    }

    fn intern(&mut self, position: G) -> Position {
        let (size, entry) = (weight(&position), self.memo.entry(position));
        let at = entry.index();
        entry.or_insert_with(|| {
            self.footprint += size as usize;
            State::Unknown
        });
        at
    }

    /// Pushes a frame. Moves to known positions are weighed at once, as one of them often wins
    /// and spares the search of the others.
    fn open(&mut self, at: Position, gain: Score, budget: &mut Work) -> Result<bool> {
        self.memo[at] = State::Open;
        self.stack.push(Frame { at, gain, best: None, base: self.pending.len() });
        let (position, _) = self.memo.get_index(at).expect("just indexed");
        let cost = weight(position);
        if self.stack.len() > MAX_DEPTH
            || !position.fetch()?.is_some_and(|work| spend(budget, work + cost))
        {
            return Ok(false);
        }
        let frame = self.stack.last_mut().expect("just pushed");
        let ceiling = Some(self.play.ceiling());
        let mut affordable = true;
        // Internal iteration, which nested `flat_map`s run much faster than `next`.
        position.moves().all(|next| {
            match self.memo.get(&next.to) {
                Some(&State::Known(reply)) if next.gain.checked_sub(reply).is_some() => {
                    frame.best = frame.best.max(Some(next.gain - reply))
                }
                _ => self.pending.push(next),
            }
            affordable = spend(budget, cost) && self.pending.len() as Work * cost <= MAX_BACKLOG;
            affordable && frame.best != ceiling
        });
        self.pending[frame.base..].reverse();
        Ok(affordable)
    }

    fn search(&mut self, root: Position, budget: &mut Work) -> Result<Option<Score>> {
        if !self.open(root, 0, budget)? {
            return Ok(None);
        }
        loop {
            let frame = self.stack.last().expect("the root returns");
            let (gain, reply) =
                if frame.best != Some(self.play.ceiling()) && self.pending.len() > frame.base {
                    let Move { to, gain } = self.pending.pop().expect("above the base");
                    let at = self.intern(to);
                    match self.memo[at] {
                        State::Known(reply) => (gain, reply),
                        State::Open => return Err(self.cycle(at)),
                        State::Unknown => match self.open(at, gain, budget)? {
                            true => continue,
                            false => return Ok(None),
                        },
                    }
                } else {
                    let Frame { at, gain, best, base } = self.stack.pop().expect("looked at above");
                    let value = best.unwrap_or(self.play.stuck());
                    self.pending.truncate(base);
                    self.memo[at] = State::Known(value);
                    (gain, value)
                };
            let Some(parent) = self.stack.last_mut() else {
                return Ok(Some(reply));
            };
            // A score past 64 bits is out of reach too.
            let Some(worth) = gain.checked_sub(reply) else { return Ok(None) };
            parent.best = parent.best.max(Some(worth));
        }
    }

    fn cycle(&self, again: Position) -> Error {
        let around = self.stack.iter().map(|frame| frame.at).skip_while(|&at| at != again);
        cycle_error(around.chain([again]).map(|at| self.show(at)))
    }
}

impl<G: Game> Oracle for Search<G> {
    fn start(&mut self, case: &Case) -> Result<Option<Position>> {
        Ok(self.opening.start(case)?.map(|position| self.intern(position)))
    }

    fn value(&mut self, at: Position, budget: &mut Work) -> Result<Option<Score>> {
        *budget = budget.saturating_sub(self.opening.take_cost());
        if let State::Known(value) = self.memo[at] {
            return Ok(spend(budget, weight(self.position(at))).then_some(value));
        }
        let value = self.search(at, budget);
        if let Ok(None) = value {
            *budget = 0;
        }
        self.pending.clear();
        for abandoned in self.stack.drain(..) {
            self.memo[abandoned.at] = State::Unknown;
        }
        value
    }

    fn best(&mut self, at: Position) -> Result<Option<Move<Position>>> {
        let (position, value) = (self.position(at).clone(), self.memo[at]);
        position.fetch()?;
        let known =
            position.moves().find_map(|Move { to, gain }| match self.memo.get_full(&to)? {
                (to, _, &State::Known(reply))
                    if value == State::Known(gain.saturating_sub(reply)) =>
                {
                    Some(Move { to, gain })
                }
                _ => None,
            });
        if known.is_some() {
            return Ok(known);
        }
        // A sum may since have learnt that a heap is spent, and now names its moves differently.
        let mut budget = Work::MAX;
        for next in self.moves(at, &mut budget)?.unwrap_or_default() {
            if self
                .value(next.to, &mut budget)?
                .is_some_and(|reply| value == State::Known(next.gain.saturating_sub(reply)))
            {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    fn moves(&mut self, at: Position, budget: &mut Work) -> Result<Option<Vec<Move<Position>>>> {
        let position = self.position(at).clone();
        if !position.fetch()?.is_some_and(|work| spend(budget, work)) {
            return Ok(None);
        }
        let (mut moves, mut seen) = (Vec::new(), FxHashSet::default());
        for Move { to, gain } in position.moves() {
            if !spend(budget, weight(&to)) {
                return Ok(None);
            }
            let to = self.intern(to);
            moves.extend(seen.insert((to, gain)).then_some(Move { to, gain }));
        }
        Ok(Some(moves))
    }

    fn parts(&mut self, at: Position) -> Option<Vec<Position>> {
        Some(self.position(at).parts()?.into_iter().map(|part| self.intern(part)).collect())
    }

    fn show(&self, at: Position) -> String {
        self.position(at).show()
    }

    fn as_input(&self, at: Position) -> Result<Option<String>> {
        self.position(at).as_input()
    }

    fn states(&self) -> usize {
        self.memo.len()
    }

    fn footprint(&self) -> usize {
        self.footprint + self.opening.footprint()
    }

    fn forget(&mut self) {
        self.memo.clear();
        self.footprint = 0;
        self.opening.forget();
    }
}
