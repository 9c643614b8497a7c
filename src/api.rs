//! The library's public face. It passes only text and numbers, so the inside stays free to change.

use anyhow::{Context, Result};

use crate::grundy::TakeAndBreak;
use crate::inputs::Generator;
use crate::search::Size;
use crate::{catalog, problem};

/// A problem of the catalogue, with an oracle whose memo lasts as long as it does.
pub struct Problem(problem::Problem);

impl Problem {
    /// The names that [`Self::named`] takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        catalog::names()
    }

    /// The problem with this name, and an empty memo.
    pub fn named(name: &str) -> Result<Self> {
        catalog::find(name).map(Self).with_context(|| format!("there is no problem \"{name}\""))
    }

    /// Whether a solution plays against the judge. An input is then only the cases, and its answers
    /// name the side that wins.
    pub fn is_interactive(&self) -> bool {
        self.0.statement.is_interactive
    }

    /// One valid contest input. Within a release, the same seed gives the same input.
    pub fn generate(&self, size: Size, seed: u64) -> Result<String> {
        Generator::new(&self.0, seed).one(size)
    }

    /// The right output for a contest input, or an error that names the line at fault.
    pub fn solve(&self, input: &str) -> Result<String> {
        Ok(self.0.solve(input, None)?.output)
    }

    /// The output by the game's closed form or table alone.
    pub fn by_theory(&self, input: &str) -> Result<String> {
        Ok(self.0.solve(input, Some(0))?.output)
    }

    /// The output by brute force, unless some case takes more than `effort` moves.
    pub fn search(&self, input: &str, effort: u64) -> Result<Option<String>> {
        let solved = self.0.solve(input, Some(effort))?;
        Ok((solved.by_theory == 0).then_some(solved.output))
    }
}

/// The Grundy values of the heaps from 0 to `last`, in a game such as `subtract:1,3,4`,
/// `octal:0.137` or `grundy`.
pub fn grundy_values(game: &str, last: usize) -> Result<Vec<u32>> {
    Ok(game.parse::<TakeAndBreak>()?.values(last))
}
