//! Moving a figure into the box of the bounds, by maps that keep lines straight.

use rand::RngExt;

use super::{Dice, Pair, Point, draw};
use crate::format::{Case, Int, Span, size_of};

/// The part of the plane in which a random case lies.
pub struct Frame([Span; 2]);

#[derive(Clone, Copy)]
pub enum Fit {
    AsItIs,
    Stretched,
    /// Drawn out along a diagonal, so that floating point takes the points for a line.
    Sheared,
}

impl Frame {
    /// As large as the shape asks, and large enough for a figure of this size if the bounds are.
    pub fn new(coordinates: &Pair, least: Point, dice: &Dice, case: &Case) -> Self {
        let fields = coordinates.fields(dice.format);
        let bounds = coordinates.extents(dice.format, case);
        Self([0, 1].map(|axis| draw::window(dice, fields[axis], &bounds[axis], least[axis] + 1)))
    }

    /// The width and the height.
    pub fn size(&self) -> Point {
        self.0.each_ref().map(|span| size_of(span) - 1)
    }

    pub fn random_point(&self, dice: &mut Dice) -> Point {
        self.0.each_ref().map(|span| dice.uniform(span))
    }

    /// Moves in a figure that is no larger than the frame. It may come out mirrored.
    pub fn place(&self, figure: &mut [Point], fit: Fit, dice: &mut Dice) {
        let corner = [0, 1].map(|axis| figure.iter().map(|point| point[axis]).min().unwrap_or(0));
        let [width, height] = size(figure).map(|length| length.max(1));
        let room = self.size();
        let stretch = [(room[0] / width).max(1), (room[1] / height).max(1)];
        let shear = room[0].min(room[1] - height) / width;
        for point in figure.iter_mut() {
            let [x, y] = super::minus(*point, corner);
            *point = match fit {
                Fit::Stretched => [stretch[0] * x, stretch[1] * y],
                Fit::Sheared if shear > 0 => [shear * x, shear * x + y],
                Fit::Sheared | Fit::AsItIs => [x, y],
            };
        }
        for (axis, span) in self.0.iter().enumerate() {
            let furthest = figure.iter().map(|point| point[axis]).max().unwrap_or(0);
            // Often at a bound, where arithmetic overflows.
            let slack = if dice.rng.random() { room[axis] - furthest } else { 0 };
            let offset = dice.uniform(&(0..=slack));
            let is_mirrored: bool = dice.rng.random();
            for point in figure.iter_mut() {
                let distance = offset + point[axis];
                point[axis] =
                    if is_mirrored { span.end() - distance } else { span.start() + distance };
            }
        }
    }
}

/// The width and the height of a figure.
pub fn size(figure: &[Point]) -> Point {
    [0, 1].map(|axis| {
        let values = figure.iter().map(|point| point[axis]);
        let least: Int = values.clone().min().unwrap_or(0);
        values.max().unwrap_or(0) - least
    })
}
