//! `general position`: distinct points, no three of which lie on a line.

use std::cmp::Ordering;

use rand::RngExt;

use super::placement::{Fit, Frame};
use super::{
    Cell, Dice, Flaw, Options, Pair, Point, Structure, Validator, coordinates, draw, minus,
    points_down, polygons, shorter_side,
};
use crate::format::{Case, FieldId, Format, Int, Span};

/// The check looks at every two points.
const MAX_POINTS: Int = 5000;
/// So many points can be found by trial and error.
const FEW: usize = 40;
const TRIES_A_POINT: usize = 30;

#[derive(Debug)]
pub struct GeneralPosition {
    coordinates: Pair,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Scattered,
    /// All on their convex hull.
    Convex,
    /// In as small a square as can be.
    Dense,
    Sliver,
}

const FORMS: [Form; 4] = [Form::Scattered, Form::Convex, Form::Dense, Form::Sliver];

impl GeneralPosition {
    pub fn new(format: &Format, columns: [FieldId; 2]) -> Result<Self, String> {
        let rows = &format.table_of(&format.fields[columns[0]]).expect("a column").rows;
        if *format.widest(rows, None).end() > MAX_POINTS {
            return Err(format!(
                "general position takes quadratic time to check, so {} must be at most {MAX_POINTS}",
                format.spell(rows)
            ));
        }
        Ok(Self { coordinates: coordinates(format, columns)? })
    }
}

impl Structure for GeneralPosition {
    fn columns(&self) -> &[FieldId] {
        &self.coordinates.0
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let points = self.coordinates.rows(format, case);
        let row = (0..points.len()).find(|&row| !can_join(points[row], &points[..row]))?;
        let fault = match points[..row].contains(&points[row]) {
            true => "repeats an earlier one",
            false => "is on a line with two earlier ones",
        };
        let names = self.coordinates.names(format);
        let message = format!("{names} must be in general position, but point {} {fault}", row + 1);
        Some(Flaw { row, message })
    }

    fn validator(&self, format: &Format) -> Validator {
        let call = format!("in_general_position({})", self.coordinates.python(format));
        Validator { definition: VALIDATOR, call }
    }

    fn describe(&self, format: &Format) -> String {
        format!("{} are distinct points, no three on a line", self.coordinates.names(format))
    }

    /// A line of the grid holds at most two points.
    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        0..=2 * shorter_side(&self.coordinates, format, case)
    }

    /// No more than a parabola has, though in a tiny box luck may find more.
    fn rows_wanted(&self, dice: &mut Dice, case: &Case) -> Option<Int> {
        let rows = self.coordinates.count(dice.format, case) as Int;
        let side = shorter_side(&self.coordinates, dice.format, case);
        // There is a prime between any number and its double.
        if side >= 2 * rows {
            return None;
        }
        let sure = prime_up_to(side);
        let tries_luck = side <= FEW as Int && dice.rng.random();
        Some(rows.min(if tries_luck { dice.uniform(&(sure..=2 * side)) } else { sure }))
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let count = self.coordinates.count(format, case);
        let least_prime = (count as Int..).find(|&it| is_prime(it)).expect("primes do not end");
        let frame = Frame::new(&self.coordinates, [least_prime - 1; 2], dice, case);
        let side = frame.size()[0].min(frame.size()[1]) + 1;
        let form = draw::form(dice, count, &FORMS);
        if count <= FEW
            && (form == Form::Scattered || side < least_prime)
            && let Some(points) = by_trial(count, &frame, dice)
        {
            return self.coordinates.replace(format, case, points);
        }
        if side < least_prime {
            return;
        }
        let (mut points, fit) = match form {
            Form::Scattered => (parabola(count, prime_up_to(side), dice), Fit::Stretched),
            Form::Convex => (polygons::tight(count, frame.size()), Fit::Stretched),
            Form::Dense => (parabola(count, least_prime, dice), Fit::AsItIs),
            Form::Sliver => (parabola(count, least_prime, dice), Fit::Sheared),
        };
        if points.len() < count {
            points = parabola(count, least_prime, dice);
        }
        points.truncate(count);
        frame.place(&mut points, fit, dice);
        self.coordinates.replace(format, case, points);
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, _cell: Cell, options: &mut Options<'a>) {
        let so_far = self.coordinates.rows(format, case);
        if so_far.split_last().is_some_and(|(&last, others)| !can_join(last, others)) {
            options.at_most(Int::MIN);
        }
    }
}

/// Whether a point differs from the others, and sees each of them along a line of its own.
fn can_join(point: Point, others: &[Point]) -> bool {
    // In 64 bits, as the sort multiplies them several times faster.
    let upwards = |&other: &Point| {
        let way = minus(other, point);
        (if points_down(way) { minus(point, other) } else { way }).map(|part| part as i64)
    };
    let by_angle = |a: &[i64; 2], b: &[i64; 2]| {
        (Int::from(a[1]) * Int::from(b[0])).cmp(&(Int::from(a[0]) * Int::from(b[1])))
    };
    if others.contains(&point) {
        return false;
    }
    let mut lines: Vec<[i64; 2]> = others.iter().map(upwards).collect();
    lines.sort_unstable_by(by_angle);
    lines.windows(2).all(|two| by_angle(&two[0], &two[1]) != Ordering::Equal)
}

fn by_trial(count: usize, frame: &Frame, dice: &mut Dice) -> Option<Vec<Point>> {
    let mut points = Vec::with_capacity(count);
    for _ in 0..count {
        let mut tries = (0..TRIES_A_POINT).map(|_| frame.random_point(dice));
        points.push(tries.find(|&point| can_join(point, &points))?);
    }
    Some(points)
}

/// Points of a random parabola modulo a prime that is at least `count`. A line meets it at most
/// twice modulo the prime, and so also in the plane.
fn parabola(count: usize, prime: Int, dice: &mut Dice) -> Vec<Point> {
    let residues = 0..=prime - 1;
    let a = dice.uniform(&(1..=prime - 1));
    let [b, c] = [(); 2].map(|()| dice.uniform(&residues));
    // Without a shear, no two points would share an x.
    let shear = if dice.rng.random() { dice.uniform(&residues) } else { 0 };
    let point = |x: Int| {
        let y = ((a * x + b) % prime * x + c) % prime;
        [(x + shear * y) % prime, y]
    };
    draw::spaced(dice, count, 1, &residues).into_iter().map(point).collect()
}

fn is_prime(number: Int) -> bool {
    u64::try_from(number).is_ok_and(primal_check::miller_rabin)
}

/// `most` itself if it is below 2.
fn prime_up_to(most: Int) -> Int {
    (2..=most).rev().find(|&number| is_prime(number)).unwrap_or(most)
}

const VALIDATOR: &str = "def in_general_position(points):
    from math import gcd

    if len(set(points)) < len(points):
        return False
    points = sorted(points)
    for seen, (x, y) in enumerate(points):
        directions = set()
        for a, b in points[:seen]:
            divisor = gcd(x - a, y - b)
            directions.add(((x - a) // divisor, (y - b) // divisor))
        if len(directions) < seen:
            return False
    return True
";
