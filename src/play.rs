//! `judge play`: a game between the user and the oracle.

use std::cmp::Ordering;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, DEEP_SEARCH, SEARCH};
use crate::format::{Case, Rng, Shape};
use crate::game::{Goal, Move, Player, Score};
use crate::manifest::Statement;
use crate::problem::{Problem, Screen};
use crate::reference::Output;
use crate::solver::{Oracle, Position, Spot, Value, View};

const TOO_LARGE: &str = "this position is beyond the oracle; try a smaller one";
/// How many random openings of each size are tried for a good game.
const OPENINGS: usize = 8;
/// Play is taken to be endless when a position comes up this often.
const REPETITIONS: usize = 3;

pub struct Match<'a> {
    statement: &'a Statement,
    oracle: &'a mut dyn Oracle,
    pub spot: Spot,
    pub user: Player,
    /// The points of the first player and of the second.
    scores: [Score; 2],
    visits: FxHashMap<Position, usize>,
}

/// How the game stands, or has ended, for the user.
pub enum Standing {
    /// Whether the user is ahead, in a game that is won or lost.
    Winner(Ordering),
    /// The first player's value, in a game that is about the value itself.
    Value(Value),
}

/// The longest game among a few small ones, from those that the user can win if there are any.
pub fn opening(problem: &Problem, user: Player, seed: u64) -> Result<Case> {
    let format = &problem.statement.format;
    let has_heaps = format.value_fields().any(|field| field.is_column() && *field.widest.end() > 9);
    let is_wide = format.fields.iter().filter(|field| field.is_column()).count() > 1
        || format.sizes().count() > 1;
    let shape =
        if has_heaps || is_wide { Shape::uniform(3..=4, 6) } else { Shape::uniform(7..=9, 20) };
    let mut screen = Screen::new(problem);
    let rng = &mut Rng::seed_from_u64(seed);
    let mut oracle = problem.oracle()?;
    for shape in [shape, Shape::uniform(2..=4, 3)] {
        let mut playable = Vec::new();
        let budget = &mut problem.budget_apart(SEARCH);
        for _ in 0..OPENINGS {
            if let Some(case) = screen.random(&shape, rng)?
                && let Some(at) = oracle.start(&case, budget)?
                && let Some(value) = oracle.value(at, budget)?
            {
                let length = oracle.line(at)?.moves.len();
                playable.push((
                    (length > 0, favours(&problem.statement, user, value.sign()), length),
                    case,
                ));
            }
        }
        if let Some((_, case)) = playable.into_iter().max_by_key(|(merit, _)| *merit) {
            return Ok(case);
        }
    }
    screen
        .smallest()?
        .context("every small position tried is beyond the oracle; give one with --case")
}

/// Whether a first player's value with this sign is good for `player`.
fn favours(statement: &Statement, player: Player, sign: Ordering) -> Ordering {
    let wants_more = (player == Player::First) == (statement.convention.goal == Goal::Max);
    if wants_more { sign } else { sign.reverse() }
}

impl<'a> Match<'a> {
    pub fn new(
        statement: &'a Statement,
        oracle: &'a mut dyn Oracle,
        case: &Case,
        user: Player,
    ) -> Result<Self> {
        let at = oracle.start(case, &mut Budget::of_moves(DEEP_SEARCH))?.context(TOO_LARGE)?;
        let spot = View::new().open(oracle, at, case)?;
        let mut game =
            Self { statement, oracle, spot, user, scores: [0; 2], visits: FxHashMap::default() };
        game.value()?;
        Ok(game)
    }

    pub fn is_users_turn(&self) -> bool {
        self.spot.at.mover == self.user
    }

    pub fn is_endless(&self) -> bool {
        self.visits.get(&self.spot.at).is_some_and(|&visits| visits + 1 >= REPETITIONS)
    }

    pub fn moves(&mut self) -> Result<Vec<Move<Spot>>> {
        let moves = self.oracle.moves(self.spot.at, &mut Budget::of_moves(DEEP_SEARCH))?;
        View::new().ways(self.oracle, &self.spot, &moves.context(TOO_LARGE)?)
    }

    /// Nothing once the game is over.
    pub fn best(&mut self) -> Result<Option<Move<Spot>>> {
        self.value()?;
        let best = self.oracle.best(self.spot.at, self.lead())?;
        best.map(|best| View::new().follow(self.oracle, &self.spot, best)).transpose()
    }

    pub fn make(&mut self, next: Move<Spot>) {
        *self.visits.entry(self.spot.at).or_default() += 1;
        let score = &mut self.scores[self.spot.at.mover.index()];
        *score = score.saturating_add(next.gain);
        self.spot = next.to;
    }

    pub fn score(&self, player: Player) -> Score {
        self.scores[player.index()]
    }

    fn lead(&self) -> Score {
        self.score(Player::First).saturating_sub(self.score(Player::Second))
    }

    /// What the rest of the game is worth to the first player.
    pub fn value(&mut self) -> Result<Value> {
        self.oracle.value(self.spot.at, &mut Budget::of_moves(DEEP_SEARCH))?.context(TOO_LARGE)
    }

    /// With best play from here on.
    pub fn standing(&mut self) -> Result<Standing> {
        let value = match self.value()? {
            Value::Number(rest) => Value::Number(rest.saturating_add(self.lead())),
            other => other,
        };
        let statement = self.statement;
        let is_unit = value.number().is_some_and(|number| number.abs() <= 1);
        let has_winner = match statement.output {
            Output::Words(_) => true,
            _ if statement.is_scoring() => statement.convention.goal == Goal::Max,
            Output::Text => is_unit,
            Output::Value | Output::Total => false,
        };
        Ok(if has_winner {
            Standing::Winner(favours(statement, self.user, value.sign()))
        } else {
            Standing::Value(value)
        })
    }

    pub fn show(&mut self, spot: &Spot) -> Result<String> {
        spot.show(self.oracle)
    }

    pub fn label(&mut self, next: &Move<Spot>) -> Result<Option<String>> {
        if next.to.is_written() { Ok(None) } else { self.oracle.label(self.spot.at, next.to.at) }
    }

    /// The move to the position that the user has typed, with or without its fields' names.
    pub fn find(&mut self, typed: &str, moves: &[Move<Spot>]) -> Result<Option<usize>> {
        let typed = values_in(typed);
        let shown: Vec<_> =
            moves.iter().map(|next| Ok(values_in(&self.show(&next.to)?))).collect::<Result<_>>()?;
        if let Some(index) = shown.iter().position(|values| *values == typed) {
            return Ok(Some(index).filter(|_| !typed.is_empty()));
        }
        // Heaps may also be typed in any order, and without the empty ones.
        let as_heaps = |values: &[String]| {
            let mut heaps: Vec<String> = values.iter().filter(|it| *it != "0").cloned().collect();
            heaps.sort();
            heaps
        };
        let is_unordered = self.oracle.summands(self.spot.at).is_some()
            || self.oracle.show(self.spot.at)?.starts_with('{');
        let index = shown.iter().position(|values| as_heaps(values) == as_heaps(&typed));
        Ok(index.filter(|_| is_unordered && !typed.is_empty()))
    }
}

/// The words of a position, less any that stand before an `=`.
fn values_in(text: &str) -> Vec<String> {
    let spaced = text.replace('=', " = ");
    let is_gap = |mark: char| mark.is_whitespace() || ",[](){}".contains(mark);
    let words: Vec<&str> = spaced.split(is_gap).filter(|word| !word.is_empty()).collect();
    let is_value = |&index: &usize| words[index] != "=" && words.get(index + 1) != Some(&"=");
    (0..words.len()).filter(is_value).map(|index| words[index].to_lowercase()).collect()
}
