//! Strictly convex polygons with integer vertices. Each is made from its edges, sorted by angle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::seq::SliceRandom;

use super::{Dice, Point, corners, cross, draw, plus, points_down, turn};
use crate::format::Int;

/// A polygon with the shortest edges that there are. It has `vertices` rounded up to an even
/// number, or as many as fit in a box of this size, which is close to the most that any polygon has.
pub fn tight(vertices: usize, size: Point) -> Vec<Point> {
    let mut left = size;
    let fits = |&[x, y]: &Point| {
        left = [left[0] - x.abs(), left[1] - y];
        left[0] >= 0 && left[1] >= 0
    };
    let upwards = directions(size).take(vertices.div_ceil(2)).take_while(fits);
    from_edges(upwards.flat_map(|[x, y]| [[x, y], [-x, -y]]).collect())
}

/// Valtr's random polygon. Parallel edges merge, so in a small box it has fewer vertices.
pub fn random(vertices: usize, size: Point, dice: &mut Dice) -> Vec<Point> {
    let [across, up] = size.map(|length| round_trip(vertices, length, dice));
    from_edges(across.into_iter().zip(up).map(|(x, y)| [x, y]).collect())
}

/// Every direction of the upper half plane, by the share of the box that its shortest vector takes.
fn directions([width, height]: Point) -> impl Iterator<Item = Point> {
    let sector = move |from: Point, to: Point| {
        let [x, y] = plus(from, to);
        Reverse((x.abs() * height + y * width, from, to))
    };
    // As in the Stern-Brocot tree, the shortest vector within a sector is the sum of its sides.
    let mut sectors = BinaryHeap::from([sector([1, 0], [0, 1]), sector([0, 1], [-1, 0])]);
    let slanted = std::iter::from_fn(move || {
        let Reverse((_, from, to)) = sectors.pop()?;
        let middle = plus(from, to);
        sectors.extend([sector(from, middle), sector(middle, to)]);
        Some(middle)
    });
    [[1, 0], [0, 1]].into_iter().chain(slanted)
}

/// The steps, shuffled, of a walk along a line that goes out and comes back.
fn round_trip(steps: usize, length: Int, dice: &mut Dice) -> Vec<Int> {
    let mut stops = draw::spaced(dice, steps, 0, &(0..=length));
    stops.shuffle(dice.rng);
    let (out, back) = stops.split_at_mut(steps / 2);
    out.sort_unstable();
    back.sort_unstable_by_key(|&stop| Reverse(stop));
    let mut moves: Vec<Int> = (0..steps).map(|at| stops[(at + 1) % steps] - stops[at]).collect();
    moves.shuffle(dice.rng);
    moves
}

/// The vertices, counterclockwise, for edges that add up to nothing.
fn from_edges(mut edges: Vec<Point>) -> Vec<Point> {
    edges.retain(|&edge| edge != [0, 0]);
    edges.sort_unstable_by(|&a, &b| {
        points_down(a).cmp(&points_down(b)).then_with(|| 0.cmp(&cross(a, b)))
    });
    let mut position = [0, 0];
    let step = |edge| {
        position = plus(position, edge);
        position
    };
    let outline: Vec<Point> = edges.into_iter().map(step).collect();
    corners(&outline).filter(|&[a, b, c]| turn(a, b, c) > 0).map(|[_, vertex, _]| vertex).collect()
}
