//! Counting distinct things in bounded memory, by adaptive sampling.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

/// The count is exact up to here, and within about 1% beyond.
const CAPACITY: usize = 100_000;

#[derive(Default)]
pub struct DistinctCounter {
    /// The hashes seen that begin with `level` zero bits.
    kept: FxHashSet<u64>,
    level: u32,
}

impl DistinctCounter {
    pub fn add(&mut self, thing: &impl Hash) {
        // The fast hash leaves its top bits uneven; one more multiplication stirs them.
        let hash = FxBuildHasher.hash_one(thing);
        let hash = (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if hash.leading_zeros() >= self.level
            && self.kept.insert(hash)
            && self.kept.len() > CAPACITY
        {
            self.level += 1;
            self.kept.retain(|hash| hash.leading_zeros() >= self.level);
        }
    }

    pub fn count(&self) -> usize {
        self.kept.len() << self.level
    }

    pub fn is_estimate(&self) -> bool {
        self.level > 0
    }
}

#[cfg(test)]
mod tests {
    use super::DistinctCounter;
    use crate::format::Case;

    #[test]
    fn exact_when_few_and_close_when_many() {
        let mut distinct = DistinctCounter::default();
        (0..3000).for_each(|n| distinct.add(&Case::new([n % 1000], [])));
        assert_eq!((distinct.count(), distinct.is_estimate()), (1000, false));
        (0..1_000_000)
            .for_each(|n| distinct.add(&Case::new([], [vec![n % 100, n / 100 % 100, n / 10_000]])));
        assert!(
            distinct.is_estimate() && distinct.count().abs_diff(1_001_000) < 20_000,
            "{}",
            distinct.count()
        );
    }
}
