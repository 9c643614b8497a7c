//! How large the cases were that each kind of evidence covered.

use serde::Serialize;

use crate::format::Format;
use crate::reference::{Answered, Evidence};

#[derive(Clone, Copy, Serialize)]
pub struct Size {
    /// The greatest of its lengths and counts.
    pub length: usize,
    /// About its greatest value.
    pub magnitude: u64,
}

#[derive(Serialize)]
pub struct Sizes {
    pub evidence: Evidence,
    pub longest: Size,
    /// The case with the greatest values.
    pub greatest: Size,
}

/// `all` is in the order of its evidence.
pub fn record(all: &mut Vec<Sizes>, format: &Format, Answered { case, evidence, .. }: &Answered) {
    let magnitude = u64::try_from(format.magnitude(case)).unwrap_or(u64::MAX);
    let size = Size { length: format.length(case), magnitude };
    match all.binary_search_by_key(evidence, |sizes| sizes.evidence) {
        Ok(index) => {
            let Sizes { longest, greatest, .. } = &mut all[index];
            *longest = std::cmp::max_by_key(*longest, size, |it| (it.length, it.magnitude));
            *greatest = std::cmp::max_by_key(*greatest, size, |it| (it.magnitude, it.length));
        }
        Err(index) => {
            all.insert(index, Sizes { evidence: *evidence, longest: size, greatest: size })
        }
    }
}
