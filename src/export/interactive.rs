//! What an interactive package has in place of answers.

use super::data::Test;
use crate::folder::python::knowledge;
use crate::problem::Opponent;
use crate::reference::Answered;
use crate::text::join;

/// The opponent, and then for each game what the validator finds its values by.
pub fn answer_file(games: &[Answered], opponent: &Opponent) -> String {
    format!("{opponent}\n{}\n", join(games.iter().map(knowledge), " "))
}

/// A statement shows these in place of a sample's input and answer.
pub fn sample_files(samples: &[Test]) -> impl Iterator<Item = (String, String)> {
    samples.iter().filter_map(|test| {
        Some((format!("data/sample/{}.interaction", test.name), test.transcript.clone()?))
    })
}
