//! Subtraction games: take an amount that is in a given set.

use std::sync::Arc;

use crate::format::Int;
use crate::game::{Game, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subtraction {
    heap: u32,
    amounts: Arc<[u32]>,
}

impl Subtraction {
    pub fn new(heap: Int, amounts: &[Int]) -> Self {
        Self { heap: heap as u32, amounts: amounts.iter().map(|&amount| amount as u32).collect() }
    }
}

impl Game for Subtraction {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let left = self.amounts.iter().filter_map(|&amount| self.heap.checked_sub(amount));
        left.map(|heap| Move::to(Self { heap, ..self.clone() }))
    }

    fn show(&self) -> String {
        self.heap.to_string()
    }

    fn size(&self) -> usize {
        self.amounts.len()
    }
}
