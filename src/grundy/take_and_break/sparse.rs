//! Grundy values of a take-and-break game by the sparse-space method.
//!
//! Call a value *rare* if its bits under some mask have even parity, and *common* otherwise. Two
//! common values XOR to a rare one, so every split with a common value has a rare part. Where few
//! heaps are rare, those splits are soon listed, which gives the least common value not reached.
//! The other splits are then tried only until every rare value below it has turned up.
//!
//! Any mask gives the right values; a good one makes them cheap.

use super::TakeAndBreak;

/// Splits are tried in blocks of this many, so that the inner loop has nothing to test.
const BLOCK: usize = 32;

pub struct Table {
    game: TakeAndBreak,
    pub values: Vec<u32>,
    /// A power of two above every value, and so above every XOR of two.
    ceiling: usize,
    mask: usize,
    /// Each heap whose value is rare, with that value.
    rare_heaps: Vec<(usize, u32)>,
    /// For each value, the last heap that had a move to it.
    reached: Vec<u32>,
    /// Moves tried so far.
    work: u64,
}

impl Table {
    pub fn new(game: TakeAndBreak) -> Self {
        Self {
            game,
            values: vec![0],
            ceiling: 1,
            mask: 0,
            rare_heaps: Vec::new(),
            reached: vec![0; 2],
            work: 0,
        }
    }

    /// Computes the values up to heap `last`, and says whether it got there. It stops early once
    /// the table has tried `budget` moves in all.
    pub fn extend(&mut self, last: usize, budget: u64) -> bool {
        while self.values.len() <= last && self.work < budget {
            let heap = self.values.len();
            let value = self.mex(heap);
            self.values.push(value as u32);
            if value >= self.ceiling {
                self.ceiling *= 2;
                self.reached.resize(self.ceiling + 1, 0);
            }
            if self.game.leaving_two.is_empty() {
                continue;
            }
            if heap.is_power_of_two() {
                self.choose_mask();
            } else if self.is_rare(value) {
                self.rare_heaps.push((heap, value as u32));
            }
        }
        self.values.len() > last
    }

    fn is_rare(&self, value: usize) -> bool {
        (value & self.mask).count_ones() % 2 == 0
    }

    /// Picks the mask that makes the fewest heaps rare.
    fn choose_mask(&mut self) {
        let mut excess = vec![0_i64; self.ceiling];
        for &value in &self.values {
            excess[value as usize] += 1;
        }
        // After a Walsh-Hadamard transform, `excess[mask]` is the number of rare heaps minus the
        // number of common ones.
        for bit in (0..self.ceiling.ilog2()).map(|place| 1 << place) {
            for low in (0..self.ceiling).filter(|index| index & bit == 0) {
                let sum = excess[low] + excess[low + bit];
                let difference = excess[low] - excess[low + bit];
                excess[low] = sum;
                excess[low + bit] = difference;
            }
        }
        self.mask = (0..self.ceiling).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let heaps = self.values.iter().copied().enumerate().skip(1);
        self.rare_heaps = heaps.filter(|&(_, value)| self.is_rare(value as usize)).collect();
    }

    /// The least value that no move from `heap` reaches.
    fn mex(&mut self, heap: usize) -> usize {
        self.mark_moves_without_split(heap);
        self.mark_splits_with_a_rare_part(heap);
        let mut least = self.first_unreached(heap, 0);
        if self.game.leaving_two.is_empty() {
            return least;
        }
        // The splits that are left have rare values, so they cannot reach a common `least`.
        for first_part in (1..=heap / 2).step_by(BLOCK) {
            if least == self.ceiling || !self.is_rare(least) {
                break;
            }
            self.mark_block_of_splits(heap, first_part);
            least = self.first_unreached(heap, least);
        }
        least
    }

    fn first_unreached(&self, heap: usize, from: usize) -> usize {
        let is_unreached = |&value: &usize| self.reached[value] != heap as u32;
        (from..self.ceiling).find(is_unreached).unwrap_or(self.ceiling)
    }

    fn mark_moves_without_split(&mut self, heap: usize) {
        if self.game.leaving_none.contains(&heap) {
            self.reached[0] = heap as u32;
        }
        for taken in self.game.leaving_one.iter().filter(|&&taken| taken < heap) {
            self.reached[self.values[heap - taken] as usize] = heap as u32;
        }
        self.work += 1 + self.game.leaving_one.len() as u64;
    }

    fn mark_splits_with_a_rare_part(&mut self, heap: usize) {
        let values = &self.values[..];
        let reached = &mut self.reached[..];
        for rest in self.game.rests_to_split(heap) {
            let mut mark = |rare_parts: &[(usize, u32)]| {
                for &(part, value) in rare_parts {
                    reached[(value ^ values[rest - part]) as usize] = heap as u32;
                }
            };
            // The parts are chosen first, so that the loop has nothing to test.
            let too_large = self.rare_heaps.iter().rev().take_while(|&&(part, _)| part >= rest);
            let parts = &self.rare_heaps[..self.rare_heaps.len() - too_large.count()];
            let half = || parts.binary_search_by_key(&rest, |&(part, _)| 2 * part).ok();
            match self.game.unequal.then(half).flatten() {
                Some(half) => {
                    mark(&parts[..half]);
                    mark(&parts[half + 1..]);
                }
                None => mark(parts),
            }
            self.work += self.rare_heaps.len() as u64;
        }
    }

    /// Tries the splits whose smaller part is one of the [`BLOCK`] sizes from `first_part` on.
    fn mark_block_of_splits(&mut self, heap: usize, first_part: usize) {
        let values = &self.values[..];
        // Masking with this changes no value. It spares the bounds check, so the loop unrolls.
        let greatest = self.ceiling - 1;
        let reached = &mut self.reached[..=greatest];
        for rest in self.game.rests_to_split(heap) {
            let largest_part = if self.game.unequal { (rest - 1) / 2 } else { rest / 2 };
            let last_part = largest_part.min(first_part + BLOCK - 1);
            if first_part <= last_part {
                let smaller = &values[first_part..last_part + 1];
                let larger = &values[rest - last_part..rest - first_part + 1];
                for (small, large) in smaller.iter().zip(larger.iter().rev()) {
                    reached[(small ^ large) as usize & greatest] = heap as u32;
                }
            }
            self.work += BLOCK as u64;
        }
    }
}
