//! `distinct ends`: intervals, or chords of a circle, whose end points all differ.

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::disjoint::{lay_apart, least_length};
use super::pair::Pair;
use super::{Cell, Dice, Flaw, Options, Structure, Validator, draw, python};
use crate::format::{Case, FieldId, Format, Int, Rng, Span, size_of};

#[derive(Debug)]
pub struct DistinctEnds {
    ends: Pair,
}

impl DistinctEnds {
    pub fn new(ends: [FieldId; 2]) -> Self {
        Self { ends: Pair(ends) }
    }

    /// Every value that either end can have.
    fn line(&self, format: &Format, case: &Case) -> Span {
        let [left, right] = self.ends.extents(format, case);
        *left.start().min(right.start())..=*left.end().max(right.end())
    }

    /// All the end points in order, if there is room for them `step` apart.
    fn points(&self, step: Int, dice: &mut Dice, case: &Case) -> Option<Vec<Int>> {
        let format = dice.format;
        let rows = self.ends.count(format, case);
        let mut spread = |field, count, bounds: &Span| {
            let needed = draw::room_for(count, step);
            let window = draw::window(dice, field, bounds, needed);
            (needed <= size_of(bounds)).then(|| draw::spaced(dice, count, step, &window))
        };
        let [left, right] = self.ends.fields(format);
        let [starts, ends] = self.ends.extents(format, case);
        if starts.end() < ends.start() {
            return Some([spread(left, rows, &starts)?, spread(right, rows, &ends)?].concat());
        }
        spread(left, 2 * rows, &self.line(format, case))
    }

    /// Says whether the bounds allow what it has made.
    fn try_form(&self, form: Form, step: Int, dice: &mut Dice, case: &mut Case) -> bool {
        let format = dice.format;
        let Some(points) = self.points(step, dice, case) else { return false };
        let mut chords = form.chords(points, dice.rng);
        let fields = self.ends.fields(format);
        if fields[0].low == fields[1].low && fields[0].high == fields[1].high {
            chords.iter_mut().for_each(|chord| chord.shuffle(dice.rng));
        }
        self.ends.replace(format, case, chords);
        fields.iter().all(|field| {
            let mut values = field.values(case).iter().enumerate();
            values.all(|(row, value)| format.span(field, case, row).contains(value))
        })
    }
}

impl Structure for DistinctEnds {
    fn columns(&self) -> &[FieldId] {
        &self.ends.0
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let ends = self.ends.rows(format, case).concat();
        let mut seen = FxHashSet::default();
        let index = ends.iter().position(|end| !seen.insert(end))?;
        let names = self.ends.names(format);
        let message = format!("the ends {names} must all differ, but {} comes twice", ends[index]);
        Some(Flaw { row: index / 2, message })
    }

    fn validator(&self, format: &Format) -> Validator {
        let [left, right] = self.ends.fields(format).map(python);
        Validator {
            definition: "def ends_differ(left, right):
    return len(set(left) | set(right)) == 2 * len(left)
",
            call: format!("ends_differ({left}, {right})"),
        }
    }

    fn describe(&self, format: &Format) -> String {
        let [left, right] = self.ends.fields(format);
        format!("no value comes twice among all of {} and {}", left.name, right.name)
    }

    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        let [left, right] = self.ends.extents(format, case).map(|extent| size_of(&extent));
        0..=(size_of(&self.line(format, case)) / 2).min(left).min(right)
    }

    /// Where the bounds turn a form down, crossing chords are all long, and disjoint ones can be short.
    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let length = least_length(&self.ends, dice.format, case).max(1);
        let form = draw::form(dice, self.ends.count(dice.format, case), &FORMS);
        if !self.try_form(form, length, dice, case) && !self.try_form(Form::Crossing, 1, dice, case)
        {
            lay_apart(&self.ends, length, dice, case);
        }
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        options.taken = format.fields[cell.field].values(case);
        if self.flaw(format, case).is_some() {
            options.at_most(Int::MIN);
        }
    }

    /// Chords that have lost one keep their order around the circle, and close the gaps.
    fn mend(&self, format: &Format, case: &mut Case) {
        let line = self.line(format, case);
        let mut sorted = self.ends.rows(format, case).concat();
        sorted.sort_unstable();
        if sorted.last().is_some_and(|last| last > line.end()) {
            for field in self.ends.fields(format) {
                for end in field.values_mut(case) {
                    *end = line.start() + sorted.partition_point(|other| other < end) as Int;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Form {
    Random,
    /// Each crosses all the others.
    Crossing,
    Nested,
    Apart,
    /// Nested or apart at random, like brackets.
    Uncrossed,
}

const FORMS: [Form; 5] = [Form::Random, Form::Crossing, Form::Nested, Form::Apart, Form::Uncrossed];

impl Form {
    /// Pairs up points that are in order. The lesser of each pair comes first.
    fn chords(self, mut points: Vec<Int>, rng: &mut Rng) -> Vec<[Int; 2]> {
        let count = points.len() / 2;
        let neighbours = |points: &[Int]| {
            points.chunks(2).map(|two| [two[0].min(two[1]), two[0].max(two[1])]).collect()
        };
        match self {
            Self::Random => {
                points.shuffle(rng);
                neighbours(&points)
            }
            Self::Crossing => (0..count).map(|i| [points[i], points[count + i]]).collect(),
            Self::Nested => (0..count).map(|i| [points[i], points[2 * count - 1 - i]]).collect(),
            Self::Apart => neighbours(&points),
            Self::Uncrossed => {
                let mut open = Vec::new();
                let mut chords = Vec::with_capacity(count);
                for point in points {
                    let closes = open.len() + chords.len() == count || rng.random();
                    match open.pop_if(|_| closes) {
                        Some(start) => chords.push([start, point]),
                        None => open.push(point),
                    }
                }
                chords
            }
        }
    }
}
