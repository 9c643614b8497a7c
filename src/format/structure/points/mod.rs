//! Two columns that are points of the plane, and the geometry that their structures share.

mod convex;
mod general_position;
mod placement;
mod polygons;

pub use convex::Convex;
pub use general_position::GeneralPosition;

use super::pair::Pair;
use super::{Cell, Dice, Flaw, Options, Structure, Validator, draw};
use crate::format::{Case, FieldId, Format, Int, size_of};

/// Within this, a difference fits in 64 bits, and a cross product in an [`Int`].
const MAX_COORDINATE: Int = Int::pow(10, 18);

/// A point, or the vector between two.
type Point = [Int; 2];

/// The columns, if their bounds make a box that is not too large.
fn coordinates(format: &Format, columns: [FieldId; 2]) -> Result<Pair, String> {
    for field in columns.map(|id| &format.fields[id]) {
        if !field.has_fixed_bounds {
            return Err(format!("the bounds of {} must be the same for every point", field.name));
        }
        if *field.widest.start() < -MAX_COORDINATE || *field.widest.end() > MAX_COORDINATE {
            return Err(format!("the coordinate {} must stay within ±10^18", field.name));
        }
    }
    Ok(Pair(columns))
}

/// How many values each coordinate can take, at the least.
fn shorter_side(coordinates: &Pair, format: &Format, case: &Case) -> Int {
    let [x, y] = coordinates.extents(format, case);
    size_of(&x).min(size_of(&y))
}

fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// Positive if `b` points to the left of `a`.
fn cross(a: Point, b: Point) -> Int {
    a[0] * b[1] - a[1] * b[0]
}

/// Positive if the way from `a` through `b` to `c` turns left.
fn turn(a: Point, b: Point, c: Point) -> Int {
    cross(minus(b, a), minus(c, b))
}

/// Whether a vector's angle is 180 degrees or more.
fn points_down([x, y]: Point) -> bool {
    (y, x) < (0, 0)
}

/// Each vertex of a polygon, between the one before it and the one after.
fn corners(polygon: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    let count = polygon.len();
    (0..count).map(move |at| [at + count - 1, at, at + 1].map(|index| polygon[index % count]))
}
