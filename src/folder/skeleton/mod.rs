//! A brute force to fill in: it reads the input, and leaves the answer to its user.

use crate::format::Format;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Language {
    #[default]
    Python,
    Cpp,
}

/// The file's name and its text.
pub fn write(_format: &Format, language: Language) -> (String, String) {
    let name = if language == Language::Python { "brute.py" } else { "brute.cpp" };
    (name.into(), String::new())
}
