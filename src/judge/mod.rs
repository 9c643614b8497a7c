//! Reaching a verdict: on a game problem, on stored tests, or against a user's brute force.

pub mod bench;
mod checker;
mod compare;
mod consistency;
mod contestant;
mod distinct;
mod explain;
mod grade;
mod outcome;
mod pool;
mod reduce;
mod samples;
mod saved;
mod session;
pub mod stored;
pub mod stress;
mod verdict;

pub use checker::{Checker, Convention, Examiner};
pub use compare::{Comparison, Difference};
pub use contestant::{Contestant, Overrides};
pub use explain::{Explanation, explain};
pub use outcome::{Failure, Report, Stage, TestResult};
pub use samples::samples;
pub use session::{Extent, Settings, Watcher, judge};
pub use verdict::Verdict;
