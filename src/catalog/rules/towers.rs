//! Lower one tower to a proper divisor of its height.

use crate::game::{Heap, HeapGame, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Towers;

impl HeapGame for Towers {
    fn moves(&self, height: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        let small = (1..=height.isqrt()).filter(move |divisor| height % divisor == 0);
        let divisors = small.flat_map(move |divisor| [divisor, height / divisor]);
        divisors.filter(move |&divisor| divisor < height).map(|divisor| Move::to([divisor]))
    }
}
