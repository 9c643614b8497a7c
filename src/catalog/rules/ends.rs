//! Take the number at either end of a row into your score.

use smallvec::SmallVec;

use crate::format::Int;
use crate::game::{Game, Move};
use crate::text::join;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ends(SmallVec<[i32; 6]>);

impl Ends {
    pub fn new(row: &[Int]) -> Self {
        Self(row.iter().map(|&number| number as i32).collect())
    }
}

impl Game for Ends {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let choices = [self.0.split_first(), self.0.split_last()].into_iter().flatten();
        choices.map(|(&taken, rest)| Move { to: Self(rest.into()), gain: taken.into() })
    }

    fn show(&self) -> String {
        format!("[{}]", join(&self.0, " "))
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}
