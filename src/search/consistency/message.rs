//! A contradiction in words.

use std::cmp::Ordering;

use super::bounds::Bound;
use crate::format::Case;
use crate::game::{Goal, Player};
use crate::manifest::Statement;
use crate::reference::{Answer, Output};
use crate::text::{clip, counted, join};

/// How many of the solution's other answers are quoted.
pub const QUOTED: usize = 4;

pub struct Contradiction<'a> {
    /// What the solution says of a position, and of those after it that the bound rests on.
    pub own: (&'a Case, &'a Answer),
    pub later: Vec<(&'a Case, &'a Answer)>,
    /// The position's value lies to this side of its own answer.
    pub side: Ordering,
    pub bound: &'a Bound,
    pub is_one_impartial_move: bool,
}

impl Contradiction<'_> {
    pub fn describe(&self, statement: &Statement) -> String {
        let said = |&(case, answer): &(&Case, &Answer)| {
            let case = clip(&statement.format.inline(case), 120);
            format!("{} for \"{case}\"", statement.output.spell(answer))
        };
        let is_about_winning =
            matches!(statement.output, Output::Words(_)) && !statement.is_scoring();
        let is_plain = is_about_winning
            && self.is_one_impartial_move
            && statement.convention.goal == Goal::Max;
        let result = match is_about_winning {
            true => self.winner(statement),
            false => format!("the value is {}", self.bound.describe(self.side)),
        };
        let rest = match &self.later[..] {
            [] => format!(", but by the rules alone {result}."),
            [next] if is_plain && self.side.is_gt() => format!(
                ", and {}, which is one move away. But a move to a losing position wins.",
                said(next)
            ),
            all if is_plain => format!(
                ". But by its own answers for all {} one move away, every move hands the other player a win.",
                counted(all.len(), "position")
            ),
            all => {
                let quoted = join(all.iter().take(QUOTED).map(said), "; ");
                let more = all.len().saturating_sub(QUOTED);
                let more = if more > 0 { format!("; and {more} more") } else { String::new() };
                format!(
                    ". Of positions that follow from it, it says {quoted}{more}. If that is so, {result}."
                )
            }
        };
        format!("Its answers contradict each other. It says {}{rest}", said(&self.own))
    }

    fn winner(&self, statement: &Statement) -> String {
        let [first, second] = [Player::First, Player::Second].map(|it| statement.players.name(it));
        match (self.side.is_gt(), self.bound.sign() == self.side) {
            (true, true) => format!("{first} wins"),
            (true, false) => format!("{first} does not lose"),
            (false, true) => format!("{second} wins"),
            (false, false) => format!("{first} cannot win"),
        }
    }
}
