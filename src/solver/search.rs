//! The oracle for a game in Rust: a memo of positions, and a solver that fills it.

use std::cmp::Ordering;

use anyhow::Result;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::array::Array;
use super::{Oracle, Position, Value};
use crate::budget::{Budget, Work};
use crate::format::{Case, Format};
use crate::game::{Game, Move, Player, Score, Summands};

/// How a case becomes a position.
pub trait Opening<G>: Send + 'static {
    fn start(&self, case: &Case, budget: &mut Budget) -> Result<Option<G>>;

    /// What the rules hold beside the memo, to be counted and dropped with it.
    fn footprint(&self) -> usize {
        0
    }

    fn forget(&self) {}
}

impl<G: 'static> Opening<G> for fn(&Case) -> G {
    fn start(&self, case: &Case, _budget: &mut Budget) -> Result<Option<G>> {
        Ok(Some(self(case)))
    }
}

/// Stands for a value that endless play makes infinite.
pub const INFINITY: Score = Score::MAX;

pub trait Solver<G>: Send {
    /// What it keeps for each position.
    type State: Default + Send;
    const ALWAYS_ENDS: bool;

    /// See [`Oracle::value`].
    fn value(
        &mut self,
        memo: &mut Memo<G, Self::State>,
        at: Position,
        budget: &mut Budget,
    ) -> Result<Option<Score>>;

    /// See [`Oracle::best`].
    fn best(
        &mut self,
        memo: &mut Memo<G, Self::State>,
        at: Position,
        lead: Score,
    ) -> Result<Option<Move<Position>>>;
}

pub struct Memo<G, S> {
    pub states: IndexMap<G, S, FxBuildHasher>,
    footprint: usize,
}

/// What a move to this position costs, in time and in memory.
pub fn cost(game: &impl Game) -> Work {
    1 + game.size() as Work / 8
}

/// Who moves in `game`, if `usual` would when turns alternate.
pub fn mover<G: Game>(game: &G, usual: Player) -> Player {
    if G::IS_IMPARTIAL { usual } else { game.mover() }
}

impl<G: Game, S: Default> Memo<G, S> {
    pub fn game(&self, node: usize) -> &G {
        self.states.get_index(node).expect("a position of this memo").0
    }

    pub fn intern(&mut self, game: G) -> usize {
        let size = cost(&game) as usize;
        let entry = self.states.entry(game);
        let node = entry.index();
        entry.or_insert_with(|| {
            self.footprint += size;
            S::default()
        });
        node
    }

    fn position(&mut self, game: G, usual_mover: Player) -> Position {
        Position { mover: mover(&game, usual_mover), node: self.intern(game) }
    }

    /// See [`Oracle::moves`].
    pub fn moves(
        &mut self,
        at: Position,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move<Position>>>> {
        let game = self.game(at.node).clone();
        if !game.fetch(budget)? {
            return Ok(None);
        }
        let mut moves = Vec::new();
        let mut seen = FxHashSet::default();
        for Move { to, gain } in game.moves() {
            if !budget.spend(cost(&to)) {
                return Ok(None);
            }
            let to = self.position(to, at.mover.other());
            moves.extend(seen.insert((to, gain)).then_some(Move { to, gain }));
        }
        Ok(Some(moves))
    }
}

pub struct Search<G, S: Solver<G>> {
    opening: Box<dyn Opening<G>>,
    memo: Memo<G, S::State>,
    solver: S,
    array: Array,
}

impl<G, S: Solver<G>> Search<G, S> {
    pub fn new(opening: Box<dyn Opening<G>>, solver: S) -> Self {
        let memo = Memo { states: IndexMap::default(), footprint: 0 };
        Self { opening, memo, solver, array: Array::default() }
    }
}

impl<G: Game, S: Solver<G>> Oracle for Search<G, S> {
    fn start(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<Position>> {
        Ok(self.opening.start(case, budget)?.map(|game| self.memo.position(game, Player::First)))
    }

    fn value(&mut self, at: Position, budget: &mut Budget) -> Result<Option<Value>> {
        let infinite = |text: &str, sign| Value::Other { text: text.into(), sign };
        Ok(self.solver.value(&mut self.memo, at, budget)?.map(|value| match value {
            INFINITY if !S::ALWAYS_ENDS => infinite("inf", Ordering::Greater),
            _ if !S::ALWAYS_ENDS && value == -INFINITY => infinite("-inf", Ordering::Less),
            _ => Value::Number(value),
        }))
    }

    fn best(&mut self, at: Position, lead: Score) -> Result<Option<Move<Position>>> {
        self.solver.best(&mut self.memo, at, lead)
    }

    fn moves(&mut self, at: Position, budget: &mut Budget) -> Result<Option<Vec<Move<Position>>>> {
        self.memo.moves(at, budget)
    }

    fn parts(&mut self, at: Position) -> Result<Option<Vec<Position>>> {
        let parts = self.memo.game(at.node).parts();
        Ok(parts.map(|parts| {
            parts.into_iter().map(|part| self.memo.position(part, at.mover)).collect()
        }))
    }

    fn summands(&mut self, at: Position) -> Option<Box<dyn Summands>> {
        self.memo.game(at.node).summands()
    }

    fn show(&mut self, at: Position) -> Result<String> {
        Ok(self.memo.game(at.node).show())
    }

    fn label(&mut self, from: Position, to: Position) -> Result<Option<String>> {
        Ok(self.memo.game(from.node).label(self.memo.game(to.node)))
    }

    fn as_case(
        &mut self,
        at: Position,
        format: &Format,
        _origin: &Case,
        budget: &mut Budget,
    ) -> Result<Option<Case>> {
        // An input always gives the first player the turn.
        if at.mover == Player::Second && !self.is_symmetric() {
            return Ok(None);
        }
        let text = self.memo.game(at.node).as_input(budget)?;
        Ok(text.and_then(|text| format.read_bare(&text).ok()))
    }

    fn grundy_by_array(&mut self, at: Position) -> Option<u32> {
        self.array.grundy(self.memo.game(at.node))
    }

    fn is_symmetric(&self) -> bool {
        G::IS_IMPARTIAL && S::ALWAYS_ENDS
    }

    fn states(&self) -> usize {
        self.memo.states.len()
    }

    fn footprint(&self) -> usize {
        self.memo.footprint + self.opening.footprint()
    }

    fn forget(&mut self) -> Result<()> {
        self.memo.states.clear();
        self.memo.footprint = 0;
        self.opening.forget();
        Ok(())
    }
}
