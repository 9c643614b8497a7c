//! What the searches make their cases with. Nothing here runs a solution.

mod answerer;
mod asker;
mod bisector;
mod corners;
mod draw;
mod family;
mod generator;
mod ladder;
mod mixer;
pub mod numbers;
mod patterned;
mod reach;
mod schedule;
mod sweep;

pub use asker::Asker;
pub use corners::Corners;
pub use draw::Lanes;
pub use family::{Family, SMALL};
pub use generator::{FULL_BATCH, Generator, flattened};
pub use ladder::Ladder;
pub use mixer::Mixer;
pub use reach::{BRUTE_FORCE_CASE, Level, Reach};
pub use schedule::Schedule;
