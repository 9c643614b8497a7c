//! From the numbers 1 to n, delete a remaining prime with all its multiples.

use crate::game::{Game, Move};
use crate::text::join;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sieve(pub Vec<u32>);

impl Game for Sieve {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        let primes =
            self.0.iter().filter(|&&n| n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0));
        primes.map(|prime| {
            Move::to(Self(self.0.iter().copied().filter(|n| n % prime != 0).collect()))
        })
    }

    fn show(&self) -> String {
        format!("{{{}}}", join(&self.0, " "))
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}
