//! Deciding whether a run was right: by how it ended, and by a comparison, a checker or an
//! interactor.

mod checker;
mod compare;
mod interactor;
mod ruling;
pub mod sanitizer;
mod verdict;

pub use checker::Checker;
pub use compare::{Comparison, tidy, tokens};
pub use interactor::Interactor;
pub use ruling::CheckerStyle;
pub use verdict::{Difference, Fault, Trial, Verdict};
