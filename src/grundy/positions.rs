//! Grundy values of any game's positions, from its legal moves.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::Work;
use crate::oracle::{Oracle, Position, cycle_error};

#[derive(Default)]
pub struct Values {
    /// Of the positions that are not sums; `None` while one is being worked out.
    known: FxHashMap<Position, Option<u32>>,
}

impl Values {
    /// The Grundy value, unless `budget` runs out. After that the table must not be used again.
    pub fn of(
        &mut self,
        oracle: &mut dyn Oracle,
        at: Position,
        budget: &mut Work,
    ) -> Result<Option<u32>> {
        let parts = |oracle: &mut dyn Oracle, at| oracle.parts(at).unwrap_or_else(|| vec![at]);
        let whole = parts(oracle, at);
        // Each part comes off the stack twice: to list its options, and to take their mex.
        let mut stack: Vec<(Position, Option<Vec<Vec<Position>>>)> =
            whole.iter().map(|&part| (part, None)).collect();
        while let Some((part, options)) = stack.pop() {
            match (options, self.known.get(&part)) {
                (Some(options), _) => {
                    let reached: FxHashSet<u32> =
                        options.iter().map(|option| self.sum(option)).collect();
                    self.known.insert(part, (0..).find(|value| !reached.contains(value)));
                }
                (None, Some(Some(_))) => {}
                (None, Some(None)) => {
                    let open = stack.iter().filter(|frame| frame.1.is_some()).map(|frame| frame.0);
                    let around =
                        open.skip_while(|&at| at != part).chain([part]).map(|at| oracle.show(at));
                    return Err(cycle_error(around));
                }
                (None, None) => {
                    let Some(moves) = oracle.moves(part, budget)? else { return Ok(None) };
                    let options: Vec<_> =
                        moves.iter().map(|option| parts(oracle, option.to)).collect();
                    let unsolved: Vec<_> = options
                        .iter()
                        .flatten()
                        .filter(|at| !matches!(self.known.get(at), Some(Some(_))))
                        .map(|&at| (at, None))
                        .collect();
                    self.known.insert(part, None);
                    stack.push((part, Some(options)));
                    stack.extend(unsolved);
                }
            }
        }
        Ok(Some(self.sum(&whole)))
    }

    fn sum(&self, parts: &[Position]) -> u32 {
        parts.iter().fold(0, |xor, part| xor ^ self.known[part].expect("solved before its parent"))
    }
}
