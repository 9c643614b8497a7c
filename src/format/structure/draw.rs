//! Random choices that several structures make alike.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Dice;
use crate::format::pattern::{Order, Weave};
use crate::format::{Field, Fill, Int, Role, Span, clamp, size_of};

/// A case of this size tests limits.
const LARGE: usize = 1000;

/// One of `forms`, the first of which is the plain random one. The largest inputs come once with
/// each fill, so there the fill decides, and each form is sure to come up.
pub fn form<T: Copy>(dice: &mut Dice, size: usize, forms: &[T]) -> T {
    use Fill::*;
    let fills = [Uniform, Top, Magnitudes, Tiny, Constant, Paired, Ascending, Descending];
    match fills.iter().position(|fill| *fill == dice.shape.columns) {
        Some(place) if size >= LARGE => forms[place % forms.len()],
        _ if dice.rng.random_ratio(1, 3) => forms[0],
        _ => *forms.choose(dice.rng).expect("not empty"),
    }
}

/// What each vertex of a form is called in the input. The first `fixed` keep their numbers.
pub fn labels(dice: &mut Dice, vertices: usize, fixed: usize) -> Vec<usize> {
    let mut labels: Vec<usize> = (0..vertices).collect();
    order(dice, |weave| weave.labels).apply(&mut labels[fixed.min(vertices)..], dice.rng);
    labels
}

/// One of the orders of a graph: the pattern's, or else the fill's.
pub fn order(dice: &Dice, of_weave: impl Fn(Weave) -> Order) -> Order {
    match dice.pattern() {
        Some(pattern) => of_weave(pattern.weave),
        None if dice.shape.columns == Fill::Ascending => Order::Forward,
        None => Order::Shuffled,
    }
}

/// The part of `bounds` that the shape's cap asks for, widened to `least` values if it has so many.
pub fn window(dice: &Dice, field: &Field, bounds: &Span, least: Int) -> Span {
    if field.role != Role::Value {
        return bounds.clone();
    }
    let base = clamp(field.base(), bounds);
    let low = clamp(base.saturating_sub(dice.shape.cap), bounds);
    let high = clamp(base.saturating_add(dice.shape.cap), bounds);
    let size = size_of(&(low..=high)).max(least).min(size_of(bounds));
    let start = low.min(bounds.end() - size + 1);
    start..=start + size - 1
}

/// How many values a span needs for `count` of them to lie `step` apart.
pub fn room_for(count: usize, step: Int) -> Int {
    (count as Int - 1) * step + 1
}

/// Random values in order, at least `step` apart. The span must have [room](room_for) for them.
pub fn spaced(dice: &mut Dice, count: usize, step: Int, span: &Span) -> Vec<Int> {
    let slack = 0..=size_of(span) - room_for(count, step);
    let mut offsets: Vec<Int> = (0..count).map(|_| dice.uniform(&slack)).collect();
    offsets.sort_unstable();
    offsets.iter().zip(0..).map(|(offset, rank)| span.start() + offset + rank * step).collect()
}
