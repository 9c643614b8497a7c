//! Positions as the input would write them.
//!
//! The oracle sorts the heaps of a sum and drops those with no move, so that it meets fewer
//! positions. A view follows its moves, and keeps every heap in its place.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{Oracle, Position};
use crate::budget::{Budget, Work};
use crate::format::Case;
use crate::game::{Heap, Move, Player, Summands};

/// Past these, positions are shown as the oracle holds them.
const MOST_MOVES: usize = 3000;
const EFFORT: Work = 5_000_000;

/// A position of the oracle's, and one way to write it.
#[derive(Clone, PartialEq)]
pub struct Spot {
    pub at: Position,
    heaps: Option<Vec<Heap>>,
}

pub struct View {
    has_move: FxHashMap<Heap, bool>,
    budget: Budget,
}

impl Spot {
    fn plain(at: Position) -> Self {
        Self { at, heaps: None }
    }

    pub fn is_written(&self) -> bool {
        self.heaps.is_some()
    }

    pub fn show(&self, oracle: &mut dyn Oracle) -> Result<String> {
        match (&self.heaps, oracle.summands(self.at)) {
            (Some(heaps), Some(sum)) if !heaps.is_empty() => sum.spell(heaps),
            _ => oracle.show(self.at),
        }
    }
}

impl View {
    pub fn new() -> Self {
        Self { has_move: FxHashMap::default(), budget: Budget::of_moves(EFFORT) }
    }

    /// `at` is the opening of `case`, or else a position that its answer rests on.
    pub fn open(&mut self, oracle: &mut dyn Oracle, at: Position, case: &Case) -> Result<Spot> {
        let Some(sum) = oracle.summands(at) else { return Ok(Spot::plain(at)) };
        let held = sum.heaps()?;
        let written = sum.written(case)?;
        let mut others: Vec<Heap> = written.clone();
        others.sort_unstable();
        let is_within = held.iter().all(|heap| others.binary_search(heap).is_ok());
        let is_same =
            is_within && self.live(sum.as_ref(), &written)? == self.live(sum.as_ref(), &held)?;
        Ok(Spot { at, heaps: Some(if is_same { written } else { held }) })
    }

    /// One way to write the position after a move.
    pub fn follow(
        &mut self,
        oracle: &mut dyn Oracle,
        from: &Spot,
        next: Move<Position>,
    ) -> Result<Move<Spot>> {
        Ok(self.ways(oracle, from, &[next])?.swap_remove(0))
    }

    /// Every way to write these moves, heap by heap from the left, and at least one for each.
    pub fn ways(
        &mut self,
        oracle: &mut dyn Oracle,
        from: &Spot,
        moves: &[Move<Position>],
    ) -> Result<Vec<Move<Spot>>> {
        let mut ways = Vec::new();
        let mut is_written = vec![false; moves.len()];
        if let Some((heaps, sum)) = from.heaps.as_ref().zip(oracle.summands(from.at))
            && moves.len() <= MOST_MOVES
        {
            let sum = sum.as_ref();
            let mut wanted: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            for (index, next) in moves.iter().enumerate() {
                let held = oracle.summands(next.to).map(|sum| sum.heaps()).transpose()?;
                let live = self.live(sum, &held.unwrap_or_default())?;
                wanted.entry((live, next.gain)).or_default().push(index);
            }
            for Move { to: heaps, gain } in self.written_moves(sum, heaps, from.at.mover)? {
                let Some(same) = wanted.get(&(self.live(sum, &heaps)?, gain)) else { continue };
                if !self.budget.is_spent() {
                    same.iter().for_each(|&index| is_written[index] = true);
                    ways.push(Move {
                        to: Spot { at: moves[same[0]].to, heaps: Some(heaps) },
                        gain,
                    });
                }
            }
        }
        let rest = moves.iter().zip(is_written).filter(|(_, is_written)| !is_written);
        ways.extend(rest.map(|(next, _)| Move { to: Spot::plain(next.to), gain: next.gain }));
        Ok(ways)
    }

    fn written_moves(
        &mut self,
        sum: &dyn Summands,
        heaps: &[Heap],
        mover: Player,
    ) -> Result<Vec<Move<Vec<Heap>>>> {
        let mut moves = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for (place, &heap) in heaps.iter().enumerate() {
            if self.budget.is_spent() {
                break;
            }
            let within = sum.moves_in(heap, mover, MOST_MOVES, &mut self.budget)?;
            for Move { to: parts, gain } in within.unwrap_or_default() {
                let to = [&heaps[..place], &parts, &heaps[place + 1..]].concat();
                if !self.budget.spend(to.len() as Work) {
                    break;
                }
                moves.extend(seen.insert((to.clone(), gain)).then_some(Move { to, gain }));
            }
        }
        Ok(moves)
    }

    /// The heaps in which someone can move, sorted. Positions with the same are the same game.
    fn live(&mut self, sum: &dyn Summands, heaps: &[Heap]) -> Result<Vec<Heap>> {
        let mut live = Vec::new();
        for &heap in heaps {
            if self.has_move(sum, heap)? {
                live.push(heap);
            }
        }
        live.sort_unstable();
        Ok(live)
    }

    /// In doubt it has, which at worst leaves a move unmatched.
    fn has_move(&mut self, sum: &dyn Summands, heap: Heap) -> Result<bool> {
        if let Some(&known) = self.has_move.get(&heap) {
            return Ok(known);
        }
        let mut has_move = self.budget.is_spent();
        for mover in [Player::First, Player::Second] {
            has_move = has_move
                || sum.moves_in(heap, mover, 1, &mut self.budget)?.is_none_or(|it| !it.is_empty());
        }
        self.has_move.insert(heap, has_move);
        Ok(has_move)
    }
}
