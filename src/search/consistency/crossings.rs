//! Short cases just past the numbers at which a program may change its ways.

use anyhow::Result;

use crate::format::{Case, Fill, Int, Shape};
use crate::inputs::{Generator, Reach, numbers};
use crate::problem::Screen;

/// Where narrow integers wrap and floating point rounds.
const WIDTHS: [u32; 7] = [15, 16, 24, 31, 32, 53, 63];
/// People pad the bounds of their tables, as in 100005.
const PADDINGS: [Int; 3] = [0, 5, 10];

impl Generator<'_> {
    /// In rising order, and beyond the reach. A solution that truncates, or whose table ends, agrees
    /// with itself everywhere but across one of these.
    pub fn crossings(self, reach: &Reach, screen: &mut Screen) -> Result<Vec<Case>> {
        let format = self.format();
        let most = format.max_magnitude();
        let [_, decimal, _] = numbers::round_series(most);
        let is_power_of_ten = |value: &&Int| 10_i128.pow(value.ilog10()) == **value;
        let padded =
            decimal.iter().filter(is_power_of_ten).flat_map(|power| PADDINGS.map(|it| power + it));
        let bounds = WIDTHS.into_iter().map(|bits| 1 << bits).chain(decimal.clone()).chain(padded);
        let mut values: Vec<Int> = bounds.flat_map(|bound| [bound, bound + 1, bound + 2]).collect();
        values.retain(|&value| value < most);
        values.push(most);
        values.sort_unstable();
        values.dedup();

        let mut rng = self.rng("crossings");
        let mut cases = Vec::new();
        for value in values {
            let fill = Fill::Among(vec![value]);
            let case = format.random(&Shape::new(1..=1, most, fill.clone(), fill), &mut rng);
            cases.extend(case.filter(|case| !reach.covers(format, case) && !cases.contains(case)));
        }
        screen.admit_all(cases)
    }
}
