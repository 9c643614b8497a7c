//! What may be known of an input, in the forms that a manifest has.

use crate::manifest::written::Key;
use crate::statement::language::Term;
use crate::statement::layout::FieldId;

#[derive(Clone, PartialEq)]
pub enum Fact {
    /// It becomes bounds if it can.
    Condition(Term),
    Letters(FieldId, String),
    Words(FieldId, Vec<String>),
    /// The least and the most digits after the point.
    Decimals(FieldId, usize, usize),
    /// An entry of `distinct`, `increasing` or `nondecreasing`.
    Listed(Key, Vec<FieldId>),
    DistinctInRow(FieldId),
    Shape(Vec<FieldId>, String),
    /// A shape of the edges, which are found by their bounds, and the sentence of prose that says
    /// so.
    Graph(String, Option<usize>),
    /// The most that a term adds up to in one input.
    Sum(Term, i128),
}
