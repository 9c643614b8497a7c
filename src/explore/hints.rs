//! Help for the eye, where no formula fits: the rarer outcome, and the classes that it keeps to.

use super::{Axes, Cell, Exploration};
use crate::format::Int;
use crate::text::join;

/// A remainder is named only if it has enough members, and few exceptions both in number and in share.
const LEAST_MEMBERS: usize = 8;
const MOST_EXCEPTIONS: usize = 12;
const MEMBERS_AN_EXCEPTION: usize = 5;
const MODULI: [Int; 4] = [2, 3, 4, 5];

pub struct Hints {
    /// Such as "The first player wins for all odd n up to 400, except 1 and 9."
    pub sentences: Vec<String>,
    /// The outcome that is rarer where those sentences do not apply, and its cells there.
    pub rarer: Option<(&'static str, Vec<usize>)>,
}

impl Exploration {
    pub fn hints(&self) -> Hints {
        let mut left: Vec<usize> = self.legal().collect();
        let mut sentences = Vec::new();
        if !self.has_outcomes() {
            return Hints { sentences, rarer: None };
        }
        if let Axes::Line(axis) = &self.axes {
            let number = |index: usize| axis.first + index as Int;
            let last = left.last().map_or(0, |&index| number(index));
            let (overall, _) = self.commonest(&left);
            let classes =
                MODULI.into_iter().flat_map(|by| (0..by).map(move |residue| (by, residue)));
            for (by, residue) in classes {
                let is_member = |index: &usize| number(*index).rem_euclid(by) == residue;
                let members: Vec<usize> = self.legal().filter(is_member).collect();
                let (outcome, exceptions) = self.commonest(&members);
                // A class says something only if it differs from what is left.
                let (_, others) = self.commonest(&left);
                let is_telling =
                    outcome != overall || 2 * by as usize * exceptions.len() < others.len();
                if members.len() < LEAST_MEMBERS
                    || exceptions.len() > MOST_EXCEPTIONS.min(members.len() / MEMBERS_AN_EXCEPTION)
                    || !members.iter().all(|member| left.binary_search(member).is_ok())
                    || !is_telling
                {
                    continue;
                }
                let name = &axis.name;
                let class = match (by, residue) {
                    (2, 0) => format!("even {name} up to {last}"),
                    (2, _) => format!("odd {name} up to {last}"),
                    _ => format!("{name} up to {last} with {name} % {by} == {residue}"),
                };
                let except = if exceptions.is_empty() { "" } else { ", except " };
                let exceptions = join(exceptions.into_iter().map(number), ", ");
                sentences.push(format!(
                    "The first player {outcome} for all {class}{except}{exceptions}."
                ));
                left.retain(|index| !is_member(index));
            }
        }
        let mut by_outcome = self.by_outcome(&left);
        by_outcome.retain(|(_, cells)| !cells.is_empty());
        if let ([(outcome, _)], true) = (&by_outcome[..], sentences.is_empty()) {
            sentences.push(format!(
                "The first player {outcome} throughout this table, so only larger cases can show a pattern."
            ));
        }
        let rarer = (by_outcome.len() > 1).then(|| by_outcome.remove(0));
        Hints { sentences, rarer }
    }

    /// Some cells by their outcome, the rarest first.
    fn by_outcome(&self, cells: &[usize]) -> Vec<(&'static str, Vec<usize>)> {
        let having = |outcome| {
            (
                outcome,
                cells.iter().copied().filter(|&it| self.cells[it].outcome() == outcome).collect(),
            )
        };
        let mut groups: Vec<(_, Vec<usize>)> = Cell::OUTCOMES.map(having).into();
        groups.sort_by_key(|(_, cells)| cells.len());
        groups
    }

    /// The commonest outcome of some cells, and those that have another.
    fn commonest(&self, cells: &[usize]) -> (&'static str, Vec<usize>) {
        let (outcome, _) = self.by_outcome(cells).pop().expect("three outcomes");
        (outcome, cells.iter().copied().filter(|&it| self.cells[it].outcome() != outcome).collect())
    }
}
