//! A collection of heaps in which order does not count. It is the memo's key, so it is kept small.

use smallvec::SmallVec;

pub type Heap = u32;
pub type Heaps = SmallVec<[Heap; 8]>;

/// Each collection has one form only, so equal ones compare and hash alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Bag {
    /// Up to eight heaps below 255. A byte holds a heap plus one, with the largest in the lowest.
    Packed(u64),
    /// More heaps than that, all below eight. A byte holds how many there are of one size, with
    /// the empty ones in the lowest.
    Tally(u64),
    /// Any others, in rising order.
    Wide(Box<[Heap]>),
}

impl Bag {
    pub fn new(heaps: impl IntoIterator<Item = Heap>) -> Self {
        let mut heaps = heaps.into_iter();
        let mut packed = 0;
        while let Some(heap) = heaps.next() {
            let Some(fuller) = insert(packed, heap) else { return Self::wide(packed, heap, heaps) };
            packed = fuller;
        }
        Self::Packed(packed)
    }

    fn wide(packed: u64, next: Heap, rest: impl Iterator<Item = Heap>) -> Self {
        let mut all: SmallVec<[Heap; 64]> = SmallVec::from_slice(&Self::Packed(packed).heaps());
        all.push(next);
        all.extend(rest);
        all.iter()
            .try_fold(0, |tally, &heap| count_in(tally, heap))
            .map(Self::Tally)
            .unwrap_or_else(|| {
                all.sort_unstable();
                Self::Wide(all[..].into())
            })
    }

    #[inline]
    pub fn with(&self, heap: Heap) -> Self {
        let afresh = || Self::new(self.heaps().into_iter().chain([heap]));
        match self {
            &Self::Packed(packed) => insert(packed, heap).map_or_else(afresh, Self::Packed),
            &Self::Tally(tally) => count_in(tally, heap).map_or_else(afresh, Self::Tally),
            Self::Wide(heaps) => {
                let (lower, higher) = heaps.split_at(heaps.partition_point(|&other| other < heap));
                Self::Wide([lower, &[heap], higher].concat().into())
            }
        }
    }

    /// In rising order.
    #[inline]
    pub fn heaps(&self) -> Heaps {
        match self {
            Self::Packed(packed) => {
                let unused = 8 * (8 - self.count() as u32);
                let bytes = packed.unbounded_shl(unused).to_be_bytes();
                let heaps = bytes.map(|byte| Heap::from(byte).wrapping_sub(1));
                Heaps::from_buf_and_len(heaps, self.count())
            }
            Self::Tally(tally) => {
                let mut heaps = Heaps::with_capacity(self.count());
                for (heap, count) in (0..).zip(tally.to_le_bytes()) {
                    heaps.resize(heaps.len() + usize::from(count), heap);
                }
                heaps
            }
            Self::Wide(heaps) => Heaps::from_slice(heaps),
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        match self {
            Self::Packed(packed) => 8 - packed.leading_zeros() as usize / 8,
            Self::Tally(tally) => tally.to_le_bytes().into_iter().map(usize::from).sum(),
            Self::Wide(heaps) => heaps.len(),
        }
    }
}

#[inline]
fn insert(packed: u64, heap: Heap) -> Option<u64> {
    let byte = u8::try_from(heap).ok()?.checked_add(1).filter(|_| packed >> 56 == 0)?;
    let shift = 8 * bytes_above(packed, byte);
    let larger = packed & ((1 << shift) - 1);
    Some(larger | u64::from(byte) << shift | (packed ^ larger) << 8)
}

#[inline]
fn count_in(tally: u64, heap: Heap) -> Option<u64> {
    let count = *tally.to_le_bytes().get(heap as usize)?;
    (count < u8::MAX).then(|| tally + (1 << (8 * heap)))
}

/// All bytes are compared at once: each gets a lane of 16 bits, and carries if it is above.
#[inline]
fn bytes_above(packed: u64, byte: u8) -> u64 {
    const LANES: u64 = 0x0001_0001_0001_0001;
    let carries = |bytes: u64| ((bytes & (0xff * LANES)) + u64::from(!byte) * LANES) >> 8 & LANES;
    (carries(packed) + carries(packed >> 8)).wrapping_mul(LANES) >> 48
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::Bag;
    use crate::format::Rng;

    #[test]
    fn a_bag_is_the_same_however_it_is_filled() {
        let rng = &mut Rng::seed_from_u64(1);
        for round in 0..2000 {
            let mut heaps: Vec<u32> = (0..[round % 12, round % 40, round % 600][round % 7 % 3])
                .map(|_| {
                    *[0, 1, 2, 7, 127, 128, 254, 255, u32::MAX][..round % 9 + 1]
                        .choose(rng)
                        .unwrap()
                })
                .collect();
            let grown = heaps.iter().fold(Bag::new([]), |bag, &heap| bag.with(heap));
            heaps.sort();
            assert!(
                grown == Bag::new(heaps.clone())
                    && grown.heaps()[..] == heaps
                    && grown.count() == heaps.len(),
                "{heaps:?}"
            );
        }
    }
}
