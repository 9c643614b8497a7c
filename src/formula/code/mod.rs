//! Formulas as text: for people to read, and as whole solutions. Each language is one TOML file.

mod language;
mod printer;
mod program;

use super::Term;
use crate::format::Format;
pub use language::Language;
use printer::Printer;
pub use program::{Printed, Program};

/// On one line, much as Python would have it.
pub fn describe(format: &Format, term: &Term) -> String {
    Printer::plain(format).whole(term)
}
