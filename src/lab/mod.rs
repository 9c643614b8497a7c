//! Reaching a verdict. A search puts inputs to the [`Lab`], which runs a [`Submission`] on them and
//! gives [`Feedback`]. Only here is a solution run, and a failure shrunk, explained and saved.

pub mod advice;
mod confinement;
mod distinct;
mod examine;
mod feedback;
mod input;
mod laboratory;
mod patience;
mod pool;
mod report;
pub mod saved;
mod shortfall;
pub mod shrink;
mod sizes;
pub mod slowness;
mod submission;
mod variants;
mod witness;

pub use confinement::trace;
pub use examine::{Examiner, describe_size};
pub use feedback::{Feedback, Finding};
pub use input::{Expected, Input};
pub use laboratory::{Lab, Test, Watcher};
pub use pool::{Pool, Stop, Task, ready};
pub use report::{Costliest, Failure, Report, StageReport, TestResult, UndefinedBehaviour};
pub use shortfall::{Shortfall, short_sizes};
pub use sizes::{Size, Sizes};
pub use submission::{Overrides, Submission};
pub use variants::Variants;
pub use witness::Witness;
