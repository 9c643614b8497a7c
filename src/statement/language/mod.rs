//! From the text of a statement to terms: one grammar of mathematics, and a table of phrases.

mod matcher;
mod math;
mod relation;
mod sentence;
mod table;
mod term;
mod tex;
mod token;
mod value;

pub use matcher::{MAX_TOKENS, Matcher};
pub use math::Parser;
pub use sentence::{Sentence, pictured, sentences};
pub use term::Term;
pub use tex::tokens as formula;
pub use token::{Kind, Token};
