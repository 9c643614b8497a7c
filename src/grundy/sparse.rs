//! Grundy values of a take-and-break game by the sparse-space method.
//!
//! Call a value *rare* if its bits under some mask have even parity, and *common* otherwise. Two
//! common values XOR to a rare one, so every split with a common value has a rare part. Where few
//! heaps are rare, those splits are soon listed, which gives the least common value not reached.
//! The other splits are then tried only until every rare value below it has turned up.
//!
//! Any mask gives the right values; a good one makes them cheap.

use super::TakeAndBreak;

pub struct Table {
    game: TakeAndBreak,
    pub values: Vec<u32>,
    /// A power of two above every value, and so above every XOR of two.
    ceiling: usize,
    mask: usize,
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

    /// Goes on to heap `last`, unless the moves tried in all pass `budget` first. Says which.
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

    /// The Walsh-Hadamard transform counts, for all masks at once, rare heaps less common ones.
    fn choose_mask(&mut self) {
        let mut excess = vec![0_i64; self.ceiling];
        self.values.iter().for_each(|&value| excess[value as usize] += 1);
        for half in (0..self.ceiling.ilog2()).map(|bit| 1 << bit) {
            for low in (0..self.ceiling).filter(|index| index & half == 0) {
                (excess[low], excess[low + half]) =
                    (excess[low] + excess[low + half], excess[low] - excess[low + half]);
            }
        }
        self.mask = (0..self.ceiling).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let heaps = self.values.iter().copied().enumerate().skip(1);
        self.rare_heaps = heaps.filter(|&(_, value)| self.is_rare(value as usize)).collect();
    }

    fn mex(&mut self, heap: usize) -> usize {
        let stamp = heap as u32;
        let (game, values, reached) = (&self.game, &self.values[..], &mut self.reached[..]);
        if game.leaving_none.contains(&heap) {
            reached[0] = stamp;
        }
        for taken in game.leaving_one.iter().filter(|&&taken| taken < heap) {
            reached[values[heap - taken] as usize] = stamp;
        }
        let rests = || {
            game.leaving_two
                .iter()
                .filter_map(|&taken| heap.checked_sub(taken))
                .filter(|&rest| rest >= 2)
        };
        for rest in rests() {
            let barred = if game.unequal && rest % 2 == 0 { rest / 2 } else { 0 };
            for &(part, value) in self
                .rare_heaps
                .iter()
                .take_while(|rare| rare.0 < rest)
                .filter(|rare| rare.0 != barred)
            {
                reached[(value ^ values[rest - part]) as usize] = stamp;
            }
            self.work += self.rare_heaps.len() as u64;
        }
        self.work += 1 + game.leaving_one.len() as u64;

        let next_open = |reached: &[u32], from: usize| {
            (from..self.ceiling).find(|&value| reached[value] != stamp).unwrap_or(self.ceiling)
        };
        let mut least = next_open(reached, 0);
        // Splits are tried in blocks, so that the inner loop has nothing to test.
        for first in (1..=heap / 2).step_by(32) {
            if least == self.ceiling
                || (least & self.mask).count_ones() % 2 == 1
                || game.leaving_two.is_empty()
            {
                break;
            }
            for rest in rests() {
                let end = (first + 32).min((rest - usize::from(game.unequal)) / 2 + 1).max(first);
                if first < end {
                    for (small, large) in values[first..end]
                        .iter()
                        .zip(values[rest + 1 - end..=rest - first].iter().rev())
                    {
                        reached[(small ^ large) as usize] = stamp;
                    }
                }
                self.work += 32;
            }
            least = next_open(reached, least);
        }
        least
    }
}
