//! A few moves of play from one position, as far as positions that the solution can be asked about.
//!
//! Those are the ones that an input can state. In an impartial game they are one move away; where
//! the players differ, two or more.

use anyhow::Result;
use rand::RngExt;

use super::bounds::{Bounds, Scale};
use crate::budget::{Budget, Work};
use crate::format::{Case, Rng};
use crate::game::{Goal, Player, Score};
use crate::problem::Screen;
use crate::reference::Answer;
use crate::solver::{Oracle, Position, Value};

const MOST_DEPTH: usize = 4;
/// How many positions of one tree have their moves listed.
const MOST_LISTINGS: usize = 40;
/// What it costs to turn a move into a case, beside its length.
const SUCCESSOR_COST: Work = 60;
/// The fewest moves that are taken from a position.
const LEAST_WIDTH: usize = 8;

pub enum Tree {
    Unknown,
    /// The game is over.
    End(Value),
    /// The case with this index. If the players are swapped in it, its value is the second's.
    Case {
        index: usize,
        is_swapped: bool,
    },
    Choice {
        /// Whether the mover wants the least value.
        minimizes: bool,
        /// Each with what it adds to the first player's value.
        moves: Vec<(Score, Tree)>,
        is_whole: bool,
    },
}

pub struct Grower<'g, 'p> {
    pub oracle: &'g mut dyn Oracle,
    pub screen: &'g mut Screen<'p>,
    pub rng: &'g mut Rng,
    pub budget: &'g mut Budget,
    pub goal: Goal,
    pub origin: &'g Case,
    /// The cases at the leaves, after those of earlier trees.
    pub cases: &'g mut Vec<Case>,
    /// How long `cases` may get.
    pub most_cases: usize,
    pub listings: usize,
}

/// Gives the solution's answer to the case with an index, if it has one.
pub type Claim<'a> = &'a mut dyn FnMut(usize) -> Result<Option<Answer>>;

impl Tree {
    /// Of the first player's value. It asks for no more claims than it needs.
    pub fn bounds(&self, scale: Scale, claim: Claim) -> Result<Bounds> {
        Ok(match *self {
            Self::Unknown => scale.unknown(),
            Self::End(ref value) => scale.exactly(value),
            Self::Case { index, is_swapped } => match claim(index)? {
                Some(answer) => scale.claimed(&answer, index).negated_if(is_swapped),
                None => scale.unknown(),
            },
            Self::Choice { minimizes, ref moves, is_whole } => {
                let mut best = if is_whole { scale.least() } else { scale.unknown() };
                for (gain, next) in moves {
                    best.raise_to(next.bounds(scale, claim)?.plus(*gain).negated_if(minimizes));
                    if scale.is_greatest(&best) {
                        break;
                    }
                }
                best.negated_if(minimizes)
            }
        })
    }

    /// Whether it has no leaf that could tell anything.
    pub fn says_nothing(&self) -> bool {
        match self {
            Self::Unknown => true,
            Self::End(_) | Self::Case { .. } => false,
            Self::Choice { moves, .. } => moves.iter().all(|(_, next)| next.says_nothing()),
        }
    }

    /// Whether each move leads straight to a case with the players swapped, or to none at all.
    pub fn is_one_impartial_move(&self) -> bool {
        let is_leaf = |(_, next): &(Score, Self)| match next {
            Self::Case { is_swapped, .. } => *is_swapped,
            Self::Unknown | Self::End(_) => true,
            Self::Choice { .. } => false,
        };
        matches!(self, Self::Choice { moves, .. } if moves.iter().all(is_leaf))
    }
}

impl Grower<'_, '_> {
    pub fn tree(mut self) -> Result<Tree> {
        match self.oracle.start(self.origin, self.budget)? {
            Some(opening) => self.grow(opening, 1),
            None => Ok(Tree::Unknown),
        }
    }

    fn grow(&mut self, at: Position, depth: usize) -> Result<Tree> {
        if depth > MOST_DEPTH || self.listings == MOST_LISTINGS || self.is_full() {
            return Ok(Tree::Unknown);
        }
        self.listings += 1;
        let (width, seed) = (self.width(depth), self.rng.random());
        let Some(sample) = self.oracle.sampled_moves(at, width, seed, self.budget)? else {
            return Ok(Tree::Unknown);
        };
        if sample.moves.is_empty() && sample.is_whole {
            return Ok(self.oracle.value(at, self.budget)?.map_or(Tree::Unknown, Tree::End));
        }
        // The nearest cases come first, in case the budget runs out. So the leaves lie in the
        // order of their indices.
        let mut moves = Vec::new();
        let mut deeper = Vec::new();
        for next in sample.moves {
            let gain = at.mover.sign(next.gain);
            match self.leaf(next.to)? {
                Some(leaf) => moves.push((gain, leaf)),
                None => deeper.push((gain, next.to)),
            }
        }
        for (gain, next) in deeper {
            moves.push((gain, self.grow(next, depth + 1)?));
        }
        let minimizes = (at.mover == Player::First) == (self.goal == Goal::Min);
        Ok(Tree::Choice { minimizes, moves, is_whole: sample.is_whole })
    }

    fn is_full(&self) -> bool {
        self.budget.is_spent() || self.cases.len() >= self.most_cases
    }

    fn successor_cost(&self) -> Work {
        SUCCESSOR_COST + self.origin.size() as Work
    }

    /// How many moves there is budget and room for. Where two plies are needed, each gets the root.
    fn width(&self, depth: usize) -> usize {
        let affordable = (self.budget.moves() / self.successor_cost() / 2) as usize;
        let most = affordable.min(self.most_cases - self.cases.len());
        let width = if depth == 1 && self.oracle.is_symmetric() { most } else { most.isqrt() };
        width.max(LEAST_WIDTH)
    }

    fn leaf(&mut self, at: Position) -> Result<Option<Tree>> {
        if self.is_full() {
            return Ok(None);
        }
        self.budget.spend(self.successor_cost());
        let format = self.screen.format();
        let Some(case) = self.oracle.as_case(at, format, self.origin, self.budget)? else {
            return Ok(None);
        };
        if !self.screen.allows(&case)? || !self.oracle.opens(&case, at, self.budget)? {
            return Ok(None);
        }
        self.cases.push(case);
        let is_swapped = self.oracle.is_symmetric() && at.mover == Player::Second;
        Ok(Some(Tree::Case { index: self.cases.len() - 1, is_swapped }))
    }
}
