//! From a pile of n take k cards, where 1 ≤ k ≤ n and k AND n = 0.

use std::iter::successors;

use crate::game::{Game, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AndCards(pub u64);

impl Game for AndCards {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let n = self.0;
        // Counts through the numbers that share no bit with n, without visiting the others.
        let disjoint = successors(Some(0), move |k: &u64| Some(((k | n) + 1) & !n));
        disjoint.skip(1).take_while(move |&k| k <= n).map(move |k| Move::to(Self(n - k)))
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}
