//! How the judge's side of an interactive game chooses among its moves.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use rand::{RngExt, SeedableRng};

use crate::format::Rng;
use crate::text::join;

/// Where the right moves are known, it chooses only among the best ones. `host/opponent.py` has the
/// same ways for rules in Python.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Opponent {
    First,
    #[default]
    Last,
    /// The next three have a seed.
    Random(u32),
    /// The first, the last or any, anew for each choice.
    Mixed(u32),
    /// Always the same way down the list.
    Steady(u32),
    /// One line of play: these options, and then the first ones.
    Line(Vec<u64>),
}

/// An opponent in the course of one game.
pub struct Chooser<'a> {
    pub opponent: &'a Opponent,
    rng: Rng,
    /// In a line of play, how many options each choice has had.
    pub forks: Vec<u64>,
}

impl Opponent {
    pub fn any(rng: &mut Rng) -> Self {
        match rng.random_range(0..8) {
            0 => Self::First,
            1 => Self::Last,
            2 => Self::Steady(rng.random()),
            3 | 4 => Self::Mixed(rng.random()),
            _ => Self::Random(rng.random()),
        }
    }

    /// Each game begins afresh, so a case goes the same way in any input.
    pub fn chooser(&self) -> Chooser<'_> {
        let seed = match *self {
            Self::Random(seed) | Self::Mixed(seed) | Self::Steady(seed) => seed,
            Self::First | Self::Last | Self::Line(_) => 0,
        };
        Chooser { opponent: self, rng: Rng::seed_from_u64(seed.into()), forks: Vec::new() }
    }
}

impl Chooser<'_> {
    /// One of `count` options, of which there must be some.
    pub fn index(&mut self, count: u64) -> u64 {
        match self.opponent {
            Opponent::First => 0,
            Opponent::Last => count - 1,
            Opponent::Random(_) => self.rng.random_range(0..count),
            Opponent::Mixed(_) => {
                [0, count - 1, self.rng.random_range(0..count)][self.rng.random_range(0..3)]
            }
            Opponent::Steady(seed) => ((u128::from(*seed) * u128::from(count)) >> u32::BITS) as u64,
            Opponent::Line(choices) => {
                self.forks.push(count);
                choices.get(self.forks.len() - 1).map_or(0, |choice| choice % count)
            }
        }
    }
}

impl Display for Opponent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::First => write!(formatter, "first"),
            Self::Last => write!(formatter, "last"),
            Self::Random(seed) => write!(formatter, "random {seed}"),
            Self::Mixed(seed) => write!(formatter, "mixed {seed}"),
            Self::Steady(seed) => write!(formatter, "steady {seed}"),
            Self::Line(choices) => {
                formatter.write_str(format!("line {}", join(choices, " ")).trim_end())
            }
        }
    }
}

impl FromStr for Opponent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["first"] => Self::First,
            ["last"] => Self::Last,
            ["random", seed] => Self::Random(seed.parse()?),
            ["mixed", seed] => Self::Mixed(seed.parse()?),
            ["steady", seed] => Self::Steady(seed.parse()?),
            ["line", ref choices @ ..] => {
                Self::Line(choices.iter().map(|it| it.parse()).collect::<Result<_, _>>()?)
            }
            _ => bail!("it names no opponent"),
        })
    }
}

#[test]
fn an_opponent_reads_back_as_itself_and_keeps_to_its_options() {
    let rng = &mut Rng::seed_from_u64(1);
    let lines = [Opponent::Line(Vec::new()), Opponent::Line(vec![7, 0, 2])];
    for opponent in (0..50).map(|_| Opponent::any(rng)).chain(lines) {
        assert_eq!(opponent.to_string().parse::<Opponent>().unwrap(), opponent);
        let mut chooser = opponent.chooser();
        assert!([1, 2, 3, u64::MAX].into_iter().all(|count| chooser.index(count) < count));
    }
}
