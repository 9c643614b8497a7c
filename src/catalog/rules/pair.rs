//! Games whose position is two numbers.

use crate::format::Int;
use crate::game::{Game, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pair<R>(R, i64, i64);

pub trait PairGame: Copy + Eq + std::hash::Hash + Send + 'static {
    fn moves(a: i64, b: i64) -> impl Iterator<Item = (i64, i64)>;

    fn show(a: i64, b: i64) -> String {
        format!("{a} {b}")
    }
}

impl<R: PairGame> Pair<R> {
    pub fn new(rules: R, (a, b): (Int, Int)) -> Self {
        Self(rules, a as i64, b as i64)
    }
}

impl<R: PairGame> Game for Pair<R> {
    fn moves(&self) -> impl Iterator<Item = Move<Self>> {
        R::moves(self.1, self.2).map(|(a, b)| Move::to(Self(self.0, a, b)))
    }

    fn show(&self) -> String {
        R::show(self.1, self.2)
    }

    #[inline]
    fn coordinates(&self) -> Option<[usize; 2]> {
        Some([self.1 as usize, self.2 as usize])
    }
}

/// Take any amount from one pile, or the same amount from both.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wythoff;

impl PairGame for Wythoff {
    fn moves(a: i64, b: i64) -> impl Iterator<Item = (i64, i64)> {
        let from_both = (1..=a.min(b)).rev().map(move |taken| (a - taken, b - taken));
        from_both.chain((0..a).map(move |left| (left, b))).chain((0..b).map(move |left| (a, left)))
    }
}

/// Subtract a positive multiple of the smaller number from the larger. A zero ends the game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Euclid;

impl PairGame for Euclid {
    fn moves(a: i64, b: i64) -> impl Iterator<Item = (i64, i64)> {
        let most = a.max(b).checked_div(a.min(b)).unwrap_or(0);
        (1..=most)
            .rev()
            .map(move |times| if a < b { (a, b - times * a) } else { (a - times * b, b) })
    }
}

/// Four of a knight's moves, on a board of 15 by 15.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Knight;

impl PairGame for Knight {
    fn moves(x: i64, y: i64) -> impl Iterator<Item = (i64, i64)> {
        let squares = [(x - 2, y + 1), (x - 2, y - 1), (x + 1, y - 2), (x - 1, y - 2)];
        squares.into_iter().filter(|(x, y)| (1..=15).contains(x) && (1..=15).contains(y))
    }
}

/// A pile and the most that may be taken from it. The next player may take twice as much.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FibonacciNim;

impl PairGame for FibonacciNim {
    fn moves(pile: i64, most: i64) -> impl Iterator<Item = (i64, i64)> {
        (1..=most).rev().map(move |taken| (pile - taken, (2 * taken).min(pile - taken)))
    }

    fn show(pile: i64, most: i64) -> String {
        if pile == 0 { "0".into() } else { format!("{pile} (take up to {most})") }
    }
}

/// Multiply the product by 2 to 9. Reaching the target ends the game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Multiplication;

impl PairGame for Multiplication {
    fn moves(product: i64, target: i64) -> impl Iterator<Item = (i64, i64)> {
        (2..=9)
            .rev()
            .filter(move |_| product < target)
            .map(move |factor| (product * factor, target))
    }

    fn show(product: i64, _target: i64) -> String {
        product.to_string()
    }
}
