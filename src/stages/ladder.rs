//! The positions of the `consistency` stage.

use super::Generator;
use crate::format::{Case, Fill, Int, Shape};
use crate::problem::Reach;

/// Where narrow integers wrap and doubles round. A solution that truncates agrees with itself
/// everywhere but across one of these.
const WIDTHS: [u32; 7] = [15, 16, 24, 31, 32, 53, 63];

impl Generator<'_> {
    /// Cases beyond the oracle's reach, in rising order. Most are short, so that all their moves
    /// can be tried.
    pub fn ladder(self, reach: &Reach) -> Vec<Case> {
        let (format, mut rng) = (&self.problem.statement.format, self.rng(5));
        let (most, longest) = (format.max_magnitude(), *format.length_span().end());
        let uniform = |length, cap| Shape::new(length, cap, Fill::Uniform, Fill::Uniform);

        let long = [longest.min(20), longest.min(100)]
            .map(|length| uniform(length - length / 4..=length, 15));
        let caps = std::iter::successors(Some(15), |&cap: &Int| {
            (cap < most).then_some(cap * if cap < 1 << 20 { 4 } else { 64 })
        });
        let rungs = caps.flat_map(|cap| [1..=1, 2..=2, 1..=3].map(|length| uniform(length, cap)));
        let crossings =
            WIDTHS.into_iter().flat_map(|bits| [0, 1, 2].map(|past| (1 << bits) + past));
        let landmarks = crossings.filter(|&value| value < most).chain([Int::MAX]).map(|value| {
            Shape::new(1..=1, most, Fill::Among(vec![value]), Fill::Among(vec![value]))
        });

        let shapes = long.into_iter().chain(rungs).chain(landmarks);
        let mut cases: Vec<Case> = shapes
            .filter_map(|shape| format.random(&shape, &mut rng))
            .filter(|case| !reach.covers(format, case))
            .collect();
        cases.sort_by_key(|case| format.magnitude(case));
        cases
    }
}
