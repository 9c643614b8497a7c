//! Games on one heap, where a move takes some tokens and may break the rest in two.

mod sparse;

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};

use super::Period;
pub use sparse::Table;

const MAX_AMOUNT: usize = 1_000_000;
const MAX_AMOUNTS: usize = 1000;

// The bits of an octal game's digit.
const MAY_LEAVE_NONE: u32 = 1;
const MAY_LEAVE_ONE: u32 = 2;
const MAY_LEAVE_TWO: u32 = 4;

/// For each way of leaving a heap, the amounts that may be taken.
#[derive(Clone, Debug, Default)]
pub struct TakeAndBreak {
    leaving_none: Vec<usize>,
    leaving_one: Vec<usize>,
    leaving_two: Vec<usize>,
    /// The two parts must differ, as in Grundy's game.
    unequal: bool,
}

impl TakeAndBreak {
    /// Digit k says, in its three bits, whether taking k tokens may leave no heap, one or two.
    pub fn octal(digits: &[u32]) -> Self {
        let amounts = |bit| (0..digits.len()).filter(|&taken| digits[taken] & bit != 0).collect();
        Self {
            leaving_none: amounts(MAY_LEAVE_NONE),
            leaving_one: amounts(MAY_LEAVE_ONE),
            leaving_two: amounts(MAY_LEAVE_TWO),
            unequal: false,
        }
    }

    pub fn grundys_game() -> Self {
        Self { leaving_two: vec![0], unequal: true, ..Self::default() }
    }

    /// The Grundy values of the heaps from 0 to `last`.
    pub fn values(&self, last: usize) -> Vec<u32> {
        let mut table = Table::new(self.clone());
        table.extend(last, u64::MAX);
        table.values
    }

    /// What may be left of `heap` by a move that goes on to break it in two.
    fn rests_to_split(&self, heap: usize) -> impl Iterator<Item = usize> {
        let rests = self.leaving_two.iter().filter_map(move |&taken| heap.checked_sub(taken));
        rests.filter(|&rest| rest >= 2)
    }

    pub fn has_periodicity_theorem(&self) -> bool {
        !self.unequal
    }

    /// Whether a table of `length` values that shows this period proves it for all heaps.
    pub fn proves(&self, Period { preperiod, period }: Period, length: usize) -> bool {
        let amounts = self.leaving_none.iter().chain(&self.leaving_one).chain(&self.leaving_two);
        let most = amounts.max().copied().unwrap_or(0);
        // Heap 0 can be part of the period only in a subtraction game, where emptying a heap is
        // a move like any other.
        let is_subtraction = self.leaving_none == self.leaving_one && self.leaving_two.is_empty();
        let start = if is_subtraction { preperiod } else { preperiod.max(1) };
        if self.leaving_two.is_empty() {
            // A value depends only on the `most` before it, so one repeated window repeats for ever.
            length >= start + period + most
        } else {
            // Guy and Smith: past 2·start + 2·period + most, a split's larger part is periodic.
            self.has_periodicity_theorem() && length >= 2 * start + 2 * period + most
        }
    }
}

impl FromStr for TakeAndBreak {
    type Err = Error;

    /// `subtract:1,3,4`, `octal:0.137` or `grundy`.
    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(':') {
            Some(("subtract", list)) => {
                let amounts = parse_amounts(list).with_context(|| {
                    format!("\"{text}\" must list up to {MAX_AMOUNTS} amounts from 1 to {MAX_AMOUNT}, as in subtract:1,3,4")
                })?;
                Ok(Self { leaving_none: amounts.clone(), leaving_one: amounts, ..Self::default() })
            }
            Some(("octal", code)) => {
                let digits = parse_octal_code(code).with_context(|| {
                    format!("\"{text}\" must be 0. or 4. and up to {MAX_AMOUNTS} digits from 0 to 7, as in octal:0.137")
                })?;
                Ok(Self::octal(&digits))
            }
            None if text == "grundy" => Ok(Self::grundys_game()),
            _ => bail!("\"{text}\" is not a game such as subtract:1,3,4 or octal:0.137"),
        }
    }
}

fn parse_amounts(list: &str) -> Option<Vec<usize>> {
    let amount = |word: &str| word.trim().parse().ok().filter(|n| (1..=MAX_AMOUNT).contains(n));
    let amounts: Vec<usize> = list.split(',').map(amount).collect::<Option<_>>()?;
    (amounts.len() <= MAX_AMOUNTS).then_some(amounts)
}

/// The digits of a code such as `0.137`, starting with the one before the point.
fn parse_octal_code(code: &str) -> Option<Vec<u32>> {
    let (before, after) = code.split_once('.')?;
    let first = match before {
        "" | "0" => '0',
        "4" => '4',
        _ => return None,
    };
    if !(1..=MAX_AMOUNTS).contains(&after.len()) {
        return None;
    }
    std::iter::once(first).chain(after.chars()).map(|digit| digit.to_digit(8)).collect()
}
