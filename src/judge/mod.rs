//! Reaching a verdict. One [`session`] runs a [`Submission`] on the inputs of any [`Source`].

mod advice;
mod confinement;
mod consistency;
mod culprit;
mod deadline;
mod distinct;
mod head_start;
mod pool;
mod report;
mod saved;
mod session;
mod shortfall;
mod shrinker;
mod sizes;
mod slowness;
mod source;
mod submission;
#[cfg(test)]
mod tests;
mod time_out;
mod witness;

pub use head_start::HeadStart;
pub use pool::Pool;
pub use report::{Failure, Report, StageReport, TestResult, UndefinedBehaviour};
pub use session::{judge, judge_after};
pub use shortfall::Shortfall;
pub use sizes::{Size, Sizes};
pub use source::{
    Games, GivenInputs, Helper, ProblemStages, Settings, Source, StoredTests, StressTest,
};
pub use submission::{Input, Overrides, Submission};
pub use witness::Witness;
