//! What an interactive package has in place of answers.

use crate::folder::python::knowledge;
use crate::problem::Opponent;
use crate::reference::Answered;
use crate::text::join;

/// The opponent, and then for each game what the validator finds its values by.
pub fn answer_file(games: &[Answered], opponent: &Opponent) -> String {
    format!("{opponent}\n{}\n", join(games.iter().map(knowledge), " "))
}
