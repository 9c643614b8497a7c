//! A set of the sample's rows.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub const MOST_ROWS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask([u64; MOST_ROWS / 64]);

impl Mask {
    /// One truth for each row.
    #[inline(always)]
    pub fn of(truths: impl Iterator<Item = bool>) -> Self {
        /// Multiplying by this brings the lowest bits of eight bytes together in the top one.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut bytes = [0; MOST_ROWS];
        for (byte, truth) in bytes.iter_mut().zip(truths) {
            *byte = truth.into();
        }
        let (eights, _) = bytes.as_chunks();
        let mut words = [0; MOST_ROWS / 64];
        for (place, &eight) in eights.iter().enumerate() {
            let bits = u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
            words[place / 8] |= bits << (8 * (place % 8));
        }
        Self(words)
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn has(self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn avoids(self, other: Self) -> bool {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        a & e == 0 && (b & f | c & g | d & h) == 0
    }

    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        other.avoids(!self)
    }

    /// The same for both parts into which it splits `rows`.
    pub fn either_side(self, rows: Self) -> Self {
        let (inside, outside) = (rows & self, rows & !self);
        if inside.0 < outside.0 { inside } else { outside }
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([join(a, e), join(b, f), join(c, g), join(d, h)])
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |word, _| !word)
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Mask {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

#[test]
fn each_row_has_its_own_bit() {
    let is_set = |row: usize| row % 7 == 3 || row == 64;
    let mask = Mask::of((0..200).map(is_set));
    assert!((0..MOST_ROWS).all(|row| mask.has(row) == (row < 200 && is_set(row))));
    assert_eq!(mask.count(), 30);
}
