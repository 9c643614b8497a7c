//! Erase one number. Play stops when the XOR is 0, and the player to move then wins: misère play.

use crate::format::Int;
use crate::game::{Game, Heaps, Move};
use crate::text::join;

/// Sorted, since the order cannot matter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Chalkboard(pub Heaps);

impl Chalkboard {
    pub fn new(numbers: &[Int]) -> Self {
        Self(super::sorted(numbers))
    }
}

impl Game for Chalkboard {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let is_over = self.0.iter().fold(0, |xor, number| xor ^ number) == 0;
        (0..if is_over { 0 } else { self.0.len() }).map(|erased| {
            let mut rest = self.0.clone();
            rest.remove(erased);
            Move::to(Self(rest))
        })
    }

    fn show(&self) -> String {
        format!("{{{}}}", join(&self.0, " "))
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}
