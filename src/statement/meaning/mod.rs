//! From a claim in the statement's names to facts about the fields of a layout.

mod conditions;
mod facts;
mod indices;
mod letters;
mod names;
mod places;
mod subjects;

pub use facts::Fact;
pub use names::Names;
