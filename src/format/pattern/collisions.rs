//! Keys that collide in the hash tables of standard libraries.

use std::sync::Arc;

use crate::format::{Int, Span};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HashTable {
    /// A key's bucket is its remainder. These are the counts of buckets that the table grows through.
    Buckets(Arc<[Int]>),
    /// The same, where the keys are the sums of the values so far.
    BucketsOfSums(Arc<[Int]>),
    PythonDict,
    PythonSet,
}

impl HashTable {
    /// Values to be used in turn, `count` in all. Nothing if the span has no room for them.
    pub fn keys(&self, span: &Span, count: usize) -> Option<Vec<Int>> {
        let (most, count) = (*span.end(), count as Int);
        // A key this small is its own hash, and no higher bit of it steers its probes.
        let victim = *span.start().max(&1);
        let powers = |first: Int, bits| (0..8).map(move |step| first << (bits * step));
        let keys = match self {
            Self::Buckets(sizes) => in_one_bucket(sizes, most, count)?,
            Self::BucketsOfSums(sizes) => {
                vec![*sizes.iter().rfind(|&&size| size <= most.min(count))?]
            }
            // A dict doubles once it is two thirds full.
            Self::PythonDict => {
                let size = powers(1 << 11, 1).take_while(|&it| it < most && it <= count).last()?;
                along_the_probes(victim, size, 1, (2 * size / 3 - 1).min(count / 2), count)
            }
            // A set looks at ten slots in a row, and grows fourfold once it is three fifths full.
            Self::PythonSet => {
                let fits = |&size: &Int| size < most && size <= 2 * count && size < 1 << 18;
                let size = powers(1 << 11, 2).take_while(fits).last()?;
                along_the_probes(victim, size, 10, (3 * size / 5 - 2).min(count / 2), count)
            }
        };
        keys.iter().all(|key| span.contains(key)).then_some(keys)
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Self::Buckets(_) => "keys that share one bucket of an unordered_map or unordered_set",
            Self::BucketsOfSums(_) => "values whose sums share one bucket of an unordered_map",
            Self::PythonDict => "keys that collide in a Python dict",
            Self::PythonSet => "keys that collide in a Python set",
        }
    }
}

/// Multiples of one size, after as many other keys as make the table grow to that size.
fn in_one_bucket(sizes: &[Int], most: Int, count: Int) -> Option<Vec<Int>> {
    let plans = sizes.windows(2).map(|pair| {
        let multiples = (most / pair[1]).min(pair[1] - 1).min(count);
        (pair[1], multiples, (pair[0] + 1 - multiples).max(0))
    });
    // Each key of the bucket walks past half of the others.
    let steps = |&(_, multiples, others): &(Int, Int, Int)| match others + multiples <= count {
        true => multiples * multiples * count / (multiples + others).max(1),
        false => 0,
    };
    let (size, multiples, others) = plans.filter(|plan| steps(plan) > 0).max_by_key(steps)?;
    Some((1..=others).chain((1..=multiples).map(|factor| factor * size)).collect())
}

/// `taken` keys that fill the slots which a search for `victim` looks at, and then the victim
/// again and again. CPython looks at `run` slots from i on, and goes to 5i + 1.
fn along_the_probes(victim: Int, size: Int, run: Int, taken: Int, count: Int) -> Vec<Int> {
    let starts = std::iter::successors(Some(victim), |slot| Some((5 * slot + 1) % size));
    let slots = starts.flat_map(|start| start..start + if start + run <= size { run } else { 1 });
    let mut seen = rustc_hash::FxHashSet::default();
    let chain = slots.filter(|&slot| seen.insert(slot)).take(taken as usize);
    let keys = chain.map(|slot| if slot <= victim { slot + size } else { slot });
    keys.chain(std::iter::repeat(victim)).take(count as usize).collect()
}

#[test]
fn keys_stay_within_the_bounds_and_crowd_one_bucket() {
    let table = HashTable::Buckets([13, 29, 10_273, 20_753, 42_043, 85_229].into());
    let keys = table.keys(&(1..=1_000_000_000), 200_000).unwrap();
    assert!(keys.len() > 20_753 && keys.iter().all(|key| key % 42_043 == 0));
    assert!(HashTable::PythonDict.keys(&(1..=1000), 200_000).is_none());
    assert!(table.keys(&(1..=20), 200_000).is_none());
    let keys = HashTable::PythonDict.keys(&(1..=1_000_000_000), 200_000).unwrap();
    assert_eq!((&keys[..4], keys[199_999]), (&[131_073, 6, 31, 156][..], 1));
}
