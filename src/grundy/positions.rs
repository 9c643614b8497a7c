//! Grundy values of a symmetric game's positions, from its legal moves.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::game::Player;
use crate::solver::{Oracle, Position, cycle_error};

/// The nodes of a position's independent parts.
type Parts = SmallVec<[usize; 2]>;

#[derive(Default)]
pub struct Values {
    /// Of the nodes that are not sums; `None` while one is being worked out.
    known: FxHashMap<usize, Option<u32>>,
    parts: FxHashMap<usize, Parts>,
}

/// Each node comes off the stack twice.
enum Visit {
    List(usize),
    /// With what each of its moves leaves.
    TakeMex(usize, Vec<Parts>),
}

/// Who is to move makes no difference here.
fn position(node: usize) -> Position {
    Position { node, mover: Player::First }
}

impl Values {
    /// The Grundy value, unless `budget` runs out.
    pub fn of(
        &mut self,
        oracle: &mut dyn Oracle,
        at: Position,
        budget: &mut Budget,
    ) -> Result<Option<u32>> {
        let whole = self.parts_of(oracle, at.node)?;
        let mut stack: Vec<Visit> = whole.iter().map(|&part| Visit::List(part)).collect();
        while let Some(visit) = stack.pop() {
            let node = match visit {
                Visit::List(node) => node,
                Visit::TakeMex(node, options) => {
                    let reached: FxHashSet<u32> =
                        options.iter().map(|option| self.sum(option)).collect();
                    self.known.insert(node, (0..).find(|value| !reached.contains(value)));
                    continue;
                }
            };
            match self.known.get(&node) {
                Some(Some(_)) => continue,
                Some(None) => return Err(cycle_error(cycle(oracle, &stack, node)?)),
                None => {}
            }
            // A user's rules answer a small request however late it comes.
            let moves =
                if budget.is_spent() { None } else { oracle.moves(position(node), budget)? };
            let Some(moves) = moves else {
                for visit in stack {
                    if let Visit::TakeMex(unfinished, _) = visit {
                        self.known.remove(&unfinished);
                    }
                }
                return Ok(None);
            };
            let options: Vec<Parts> = moves
                .iter()
                .map(|next| self.parts_of(oracle, next.to.node))
                .collect::<Result<_>>()?;
            let is_unsolved = |part: &&usize| !matches!(self.known.get(part), Some(Some(_)));
            let unsolved: Vec<Visit> = options
                .iter()
                .flatten()
                .filter(is_unsolved)
                .map(|&part| Visit::List(part))
                .collect();
            self.known.insert(node, None);
            stack.push(Visit::TakeMex(node, options));
            stack.extend(unsolved);
        }
        Ok(Some(self.sum(&whole)))
    }

    pub fn knows(&self, node: usize) -> bool {
        self.known.contains_key(&node)
    }

    fn parts_of(&mut self, oracle: &mut dyn Oracle, node: usize) -> Result<Parts> {
        if let Some(parts) = self.parts.get(&node) {
            return Ok(parts.clone());
        }
        let Some(parts) = oracle.parts(position(node))? else {
            return Ok(Parts::from_slice(&[node]));
        };
        Ok(self.parts.entry(node).or_insert(parts.iter().map(|part| part.node).collect()).clone())
    }

    fn sum(&self, parts: &[usize]) -> u32 {
        parts.iter().fold(0, |xor, part| xor ^ self.known[part].expect("solved before its parent"))
    }
}

fn cycle(oracle: &mut dyn Oracle, stack: &[Visit], again: usize) -> Result<Vec<String>> {
    let open = stack.iter().filter_map(|visit| match visit {
        Visit::TakeMex(node, _) => Some(*node),
        Visit::List(_) => None,
    });
    open.skip_while(|&node| node != again)
        .chain([again])
        .map(|node| oracle.show(position(node)))
        .collect()
}
