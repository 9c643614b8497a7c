//! Exploring a take-and-break game, whose period can be proved.

use std::time::Duration;

use super::{Axes, Axis, Cell, Exploration, Measure, out_of_time};
use crate::clock::Timer;
use crate::grundy::{Period, Table, TakeAndBreak};
use crate::text::grouped;

/// With no last heap given, the table doubles until a period is proved or one of these runs out.
const FIRST_HEAPS: usize = 100;
const MOST_HEAPS: usize = 1 << 22;
const SEARCH_WORK: u64 = 1_500_000_000;
/// The moves tried between two looks at the clock.
const STRIDE: u64 = 10_000_000;
/// Enough to show the last known losing heap of Grundy's game, which no theorem settles.
const UNPROVABLE_HEAPS: usize = 2000;

/// Some games cost the square of the last heap, so even a given one is pursued only for `time`.
pub fn explore_heap(
    name: &str,
    game: &TakeAndBreak,
    up_to: Option<usize>,
    time: Duration,
) -> Exploration {
    let proved = |values: &[u32]| Period::find(values, |period| game.proves(period, values.len()));
    let mut table = Table::new(game.clone());
    let up_to = up_to.or((!game.has_periodicity_theorem()).then_some(UNPROVABLE_HEAPS));
    let (timer, mut work) = (Timer::of(time), STRIDE);
    while !table.extend(up_to.unwrap_or(FIRST_HEAPS), work) && !timer.is_over() {
        work += STRIDE;
    }
    let mut proof = proved(&table.values);
    while up_to.is_none()
        && proof.is_none()
        && table.values.len() < MOST_HEAPS
        && table.extend(2 * (table.values.len() - 1), SEARCH_WORK)
    {
        proof = proved(&table.values);
    }

    let values = table.values;
    let cells = values.iter().map(|&value| Cell::of_grundy(value)).collect();
    let axis = Axis { name: "n".into(), first: 0, count: values.len() };
    let mut found = Exploration::new(name, Axes::Line(axis), cells, Measure::Grundy);
    found.period = proof.or_else(|| Period::observed(&values));
    found.is_proved = proof.is_some();
    found.is_sum = true;
    if up_to.is_some_and(|last| values.len() <= last) {
        let last = grouped(values.len() - 1);
        found.stop(format!("The table stops at {last}, as {}", out_of_time(time)));
    }
    found
}
