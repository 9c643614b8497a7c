//! `convex`: the vertices of a strictly convex polygon, in order.

use rand::RngExt;
use rand::seq::index;

use super::placement::{Fit, Frame, size};
use super::{
    Cell, Dice, Flaw, Options, Pair, Point, Structure, Validator, coordinates, corners, draw,
    minus, points_down, polygons, shorter_side, turn,
};
use crate::format::{Case, FieldId, Format, Int, Span, size_of};

#[derive(Debug)]
pub struct Convex {
    coordinates: Pair,
    is_clockwise: bool,
}

#[derive(Clone, Copy)]
enum Form {
    Random,
    /// Nearly regular, with opposite edges parallel.
    Round,
    /// As small as can be.
    Tight,
    /// A curve, closed by one long edge.
    Arc,
    Sliver,
}

const FORMS: [Form; 5] = [Form::Random, Form::Round, Form::Tight, Form::Arc, Form::Sliver];

impl Convex {
    pub fn new(format: &Format, columns: [FieldId; 2], is_clockwise: bool) -> Result<Self, String> {
        Ok(Self { coordinates: coordinates(format, columns)?, is_clockwise })
    }

    fn direction(&self) -> &'static str {
        if self.is_clockwise { "clockwise" } else { "counterclockwise" }
    }

    fn turns_properly(&self, [a, b, c]: [Point; 3]) -> bool {
        if self.is_clockwise { turn(a, b, c) < 0 } else { turn(a, b, c) > 0 }
    }

    /// A small polygon with a vertex for each row, or with as many as fit in the bounds.
    fn tight(&self, format: &Format, case: &Case) -> Vec<Point> {
        let size = self.coordinates.extents(format, case).map(|bounds| size_of(&bounds) - 1);
        polygons::tight(self.coordinates.count(format, case).max(3), size)
    }
}

impl Structure for Convex {
    fn columns(&self) -> &[FieldId] {
        &self.coordinates.0
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let flaw = |row, fault: String| {
            let names = self.coordinates.names(format);
            let message = format!("{names} must be a strictly convex polygon, but {fault}");
            Some(Flaw { row, message })
        };
        let polygon = self.coordinates.rows(format, case);
        if polygon.len() < 3 {
            return flaw(polygon.len(), "it has fewer than 3 vertices".into());
        }
        if let Some(row) = corners(&polygon).position(|corner| !self.turns_properly(corner)) {
            return flaw(
                row,
                format!("it does not turn {} at vertex {}", self.direction(), row + 1),
            );
        }
        // Each lap has one vertex at which the edges stop going down.
        let is_bottom =
            |[a, b, c]: [Point; 3]| points_down(minus(b, a)) && !points_down(minus(c, b));
        let (row, _) = corners(&polygon).enumerate().filter(|&(_, it)| is_bottom(it)).nth(1)?;
        flaw(row, "it winds round more than once".into())
    }

    fn validator(&self, format: &Format) -> Validator {
        let order = if self.is_clockwise { "[::-1]" } else { "" };
        let call = format!("is_convex({}{order})", self.coordinates.python(format));
        Validator { definition: VALIDATOR, call }
    }

    fn describe(&self, format: &Format) -> String {
        let names = self.coordinates.names(format);
        format!("{names} are the vertices of a strictly convex polygon, {}", self.direction())
    }

    /// A line of the grid holds at most two vertices.
    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        3..=2 * shorter_side(&self.coordinates, format, case)
    }

    fn rows_wanted(&self, dice: &mut Dice, case: &Case) -> Option<Int> {
        let most = self.tight(dice.format, case).len();
        Some(self.coordinates.count(dice.format, case).min(most) as Int)
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let vertices = self.coordinates.count(format, case);
        let tight = self.tight(format, case);
        if vertices < 3 || tight.len() < vertices {
            return;
        }
        // With some space to spare, even the smallest polygons vary.
        let least = size(&tight).map(|length| 2 * length);
        let frame = Frame::new(&self.coordinates, least, dice, case);
        // Any of the vertices of a convex polygon make another, so these may have too many.
        let (polygon, fit) = match draw::form(dice, vertices, &FORMS) {
            Form::Random => {
                (polygons::random(vertices + vertices / 2, frame.size(), dice), Fit::AsItIs)
            }
            Form::Round => (tight.clone(), Fit::Stretched),
            Form::Tight => (tight.clone(), Fit::AsItIs),
            Form::Arc => {
                let whole = polygons::tight(3 * vertices, frame.size());
                (whole.into_iter().take(vertices).collect(), Fit::Stretched)
            }
            Form::Sliver => (tight.clone(), Fit::Sheared),
        };
        let polygon = if polygon.len() < vertices { tight } else { polygon };
        let mut kept = index::sample(dice.rng, polygon.len(), vertices).into_vec();
        kept.sort_unstable();
        let mut polygon: Vec<Point> = kept.into_iter().map(|vertex| polygon[vertex]).collect();
        frame.place(&mut polygon, fit, dice);
        if !self.turns_properly([polygon[0], polygon[1], polygon[2]]) {
            polygon.reverse();
        }
        polygon.rotate_left(dice.rng.random_range(0..vertices));
        self.coordinates.set(format, case, &polygon);
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, _cell: Cell, options: &mut Options<'a>) {
        let so_far = self.coordinates.rows(format, case);
        if so_far.last_chunk().is_some_and(|&corner| !self.turns_properly(corner)) {
            options.at_most(Int::MIN);
        }
    }
}

const VALIDATOR: &str = "def is_convex(polygon):
    def half_hull(points):
        chain = []
        for x, y in points:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    if len(polygon) < 3:
        return False
    points = sorted(set(polygon))
    start = polygon.index(points[0])
    return polygon[start:] + polygon[:start] == half_hull(points) + half_hull(points[::-1])
";
