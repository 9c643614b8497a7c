//! A collection of heaps in which order does not count. It is the memo's key, so it is kept small.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

pub type Heap = u32;
pub type Heaps = SmallVec<[Heap; 8]>;

const MOST_PACKED: usize = 8;

/// Each collection has one form only, so equal ones compare and hash alike.
#[derive(Clone, PartialEq, Eq)]
pub enum Bag {
    /// Packed or a tally. They share a variant, as a third would make every key half as large again.
    Word(u64),
    Wide(Box<[Heap]>),
}

enum Form<'a> {
    /// Up to eight heaps below 255. A byte holds a heap plus one, with the largest in the lowest.
    Packed(u64),
    /// More heaps than that, all from 1 to 7. Byte `n` holds how many are of size `n`, so the lowest
    /// is zero, which tells the two forms apart.
    Tally(u64),
    /// Any others, in rising order.
    Wide(&'a [Heap]),
}

impl Bag {
    pub fn new(heaps: impl IntoIterator<Item = Heap>) -> Self {
        let mut heaps = heaps.into_iter();
        if heaps.size_hint().0 > MOST_PACKED {
            return Self::unpacked(heaps);
        }
        let mut packed = 0;
        while let Some(heap) = heaps.next() {
            let Some(fuller) = insert(packed, heap) else {
                let so_far = Self::Word(packed).heaps().into_iter().chain([heap]);
                return Self::unpacked(so_far.chain(heaps));
            };
            packed = fuller;
        }
        Self::Word(packed)
    }

    /// For heaps that are too many or too large to be packed.
    fn unpacked(mut heaps: impl Iterator<Item = Heap>) -> Self {
        let mut tally = 0;
        while let Some(heap) = heaps.next() {
            let Some(fuller) = count_in(tally, heap) else {
                let so_far = Self::Word(tally).heaps().into_iter().chain([heap]);
                let mut all: Box<[Heap]> = so_far.chain(heaps).collect();
                all.sort_unstable();
                return Self::Wide(all);
            };
            tally = fuller;
        }
        Self::Word(tally)
    }

    #[inline]
    fn form(&self) -> Form<'_> {
        match *self {
            Self::Word(word) if word as u8 != 0 || word == 0 => Form::Packed(word),
            Self::Word(word) => Form::Tally(word),
            Self::Wide(ref heaps) => Form::Wide(heaps),
        }
    }

    /// Every move of a sum comes through here, so the rarer work is kept out of line.
    #[inline(always)]
    pub fn with(&self, heap: Heap) -> Self {
        let word = match self.form() {
            Form::Packed(packed) => insert(packed, heap),
            Form::Tally(tally) => count_in(tally, heap),
            Form::Wide(_) => None,
        };
        match word {
            Some(word) => Self::Word(word),
            None => self.rebuilt_with(heap),
        }
    }

    #[inline(never)]
    fn rebuilt_with(&self, heap: Heap) -> Self {
        let Self::Wide(heaps) = self else {
            return Self::unpacked(self.heaps().into_iter().chain([heap]));
        };
        let (lower, higher) = heaps.split_at(heaps.partition_point(|&other| other < heap));
        Self::Wide([lower, &[heap], higher].concat().into())
    }

    /// In rising order.
    #[inline]
    pub fn heaps(&self) -> Heaps {
        match self.form() {
            Form::Packed(packed) => {
                let unused = 8 * (MOST_PACKED - self.count()) as u32;
                let bytes = packed.unbounded_shl(unused).to_be_bytes();
                let heaps = bytes.map(|byte| Heap::from(byte).wrapping_sub(1));
                Heaps::from_buf_and_len(heaps, self.count())
            }
            Form::Tally(tally) => {
                let mut heaps = Heaps::with_capacity(self.count());
                for (heap, count) in (0..).zip(tally.to_le_bytes()) {
                    heaps.resize(heaps.len() + usize::from(count), heap);
                }
                heaps
            }
            Form::Wide(heaps) => Heaps::from_slice(heaps),
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        match self.form() {
            Form::Packed(packed) => MOST_PACKED - packed.leading_zeros() as usize / 8,
            Form::Tally(tally) => tally.to_le_bytes().into_iter().map(usize::from).sum(),
            Form::Wide(heaps) => heaps.len(),
        }
    }
}

/// Written out, as the derived one would hash the variant too.
impl Hash for Bag {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Word(word) => word.hash(hasher),
            Self::Wide(heaps) => heaps.hash(hasher),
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
    let shift = (1..8).contains(&heap).then(|| 8 * heap)?;
    (((tally >> shift) as u8) < u8::MAX).then(|| tally + (1 << shift))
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
    fn a_bag_takes_two_words() {
        assert_eq!(size_of::<Bag>(), 2 * size_of::<u64>());
    }

    #[test]
    fn a_bag_is_the_same_however_it_is_filled() {
        let rng = &mut Rng::seed_from_u64(1);
        for round in 0..2000 {
            let mut heaps: Vec<u32> = (0..[round % 12, round % 40, round % 600][round % 7 % 3])
                .map(|_| {
                    *[1, 2, 7, 0, 8, 127, 128, 254, 255, u32::MAX][..round / 3 % 10 + 1]
                        .choose(rng)
                        .unwrap()
                })
                .collect();
            let grown = heaps.iter().fold(Bag::new([]), |bag, &heap| bag.with(heap));
            let of_unknown_length = Bag::new(heaps.iter().copied().filter(|_| true));
            heaps.sort();
            assert!(
                grown == Bag::new(heaps.clone())
                    && grown == of_unknown_length
                    && grown.heaps()[..] == heaps
                    && grown.count() == heaps.len(),
                "{heaps:?}"
            );
        }
    }
}
