//! Sprague-Grundy theory: tables of values, and their periods.

mod golden;
mod period;
mod positions;
mod take_and_break;
#[cfg(test)]
mod tests;

pub use golden::{fibonacci, times_golden_ratio};
pub use period::Period;
pub use positions::Values;
pub use take_and_break::{Table, TakeAndBreak};
