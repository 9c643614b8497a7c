//! Kinds of large case. Each grows in one way, since a reference that cannot answer large cases in
//! general often can answer those of some kind.

use anyhow::Result;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::numbers;
use super::reach::Level;
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::problem::Screen;

/// The greatest magnitude of a small value.
pub const SMALL: Int = 3;
/// How many cases are drawn for one that is legal, and how many values in all.
const TRIES: usize = 6;
const TRIED_VALUES: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    // Short cases of large values.
    Uniform,
    /// See [`numbers::close`], and so on.
    Close,
    Round,
    Factored,
    /// Their XOR is zero.
    Cancelled,
    // Long cases.
    Long,
    LongAndSmall,
    /// A small case with some of its rows many times over, which overflows a narrow counter.
    Repeated,
    /// A small case among pairs of equal rows, which the winner can often mirror.
    Mirrored,
}

impl Family {
    pub const OF_VALUES: [Self; 5] =
        [Self::Uniform, Self::Close, Self::Round, Self::Factored, Self::Cancelled];
    pub const OF_LENGTHS: [Self; 4] =
        [Self::Long, Self::LongAndSmall, Self::Repeated, Self::Mirrored];

    /// A legal case, unless the format or its promises have none of this kind. One seed gives
    /// cases that are alike at every level.
    pub fn draw(self, level: Level, seed: u64, screen: &mut Screen) -> Result<Option<Case>> {
        let rng = &mut Rng::seed_from_u64(seed);
        let format = screen.format();
        let mut tried_values = 0;
        for _ in 0..TRIES {
            let Some(case) = self.candidate(format, level, rng) else { continue };
            tried_values += case.size();
            if format.allows(&case)
                && let Some(case) = screen.admit(case)?
            {
                return Ok(Some(case));
            }
            if tried_values > TRIED_VALUES {
                break;
            }
        }
        Ok(None)
    }

    fn candidate(self, format: &Format, level: Level, rng: &mut Rng) -> Option<Case> {
        let Level { length, cap } = level;
        let short = |mut values: Vec<Int>, rng: &mut Rng| {
            let is_lone = format.tables.is_empty() && format.value_fields().count() == 1;
            match rng.random_range(0..6) {
                _ if is_lone => {}
                0 | 1 => values.push(rng.random_range(0..=SMALL)),
                2 => values.push(-values[0]),
                _ => {}
            }
            let fill = Fill::Among(values);
            let longest = rng.random_range(length.min(2)..=length);
            format.random(&Shape::new(1..=longest, cap, fill.clone(), fill), rng)
        };
        let long = |cap, columns: &[Fill], rng: &mut Rng| {
            let numbers = [Fill::Uniform, Fill::Magnitudes].choose(rng)?.clone();
            let shape =
                Shape::new(length - 1..=length + 2, cap, numbers, columns.choose(rng)?.clone());
            format.random(&shape, rng)
        };
        match self {
            Self::Uniform if rng.random_ratio(2, 3) => {
                format.random(&Shape::uniform(1..=length, cap), rng)
            }
            // It takes a few great values for their sum to overflow.
            Self::Uniform => {
                format.random(&Shape::new(length..=2 * length, cap, Fill::Uniform, Fill::Top), rng)
            }
            Self::Close => short(numbers::close(cap, rng), rng),
            Self::Round => short(numbers::round(cap, rng), rng),
            Self::Factored => short(numbers::factored(cap, rng), rng),
            Self::Cancelled => {
                let case = format.random(&Shape::uniform(length.min(3)..=length, cap), rng)?;
                Some(cancelled(format, case))
            }
            Self::Long => {
                let case = long(cap, &[Fill::Uniform, Fill::Magnitudes, Fill::Top], rng)?;
                Some(if rng.random_ratio(1, 3) { cancelled(format, case) } else { case })
            }
            Self::LongAndSmall => {
                long(SMALL, &[Fill::Tiny, Fill::Few, Fill::Sparse, Fill::Constant], rng)
            }
            Self::Repeated => repeated(format, length, rng),
            Self::Mirrored => mirrored(format, length, rng),
        }
    }
}

/// The case with its last value changed, so that the XOR of a list, or else of the numbers, is zero.
pub fn cancelled(format: &Format, mut case: Case) -> Case {
    let list = format.value_fields().find(|field| field.is_column());
    let fields: Vec<_> = list.map_or_else(|| format.value_fields().collect(), |list| vec![list]);
    let sum = fields.iter().flat_map(|field| field.values(&case)).fold(0, |sum, value| sum ^ value);
    if let Some(last) = fields.last().and_then(|field| field.values_mut(&mut case).last_mut()) {
        *last ^= sum;
    }
    case
}

fn small_case(format: &Format, rng: &mut Rng) -> Option<Case> {
    let cap = *[1, SMALL, 7].choose(rng)?;
    format.random(&Shape::uniform(1..=4, cap), rng).filter(|case| format.row_count(case) > 0)
}

/// How many rows a case can have, about.
fn most_rows(format: &Format) -> usize {
    let rows = format.tables.iter().map(|table| *format.widest(&table.rows, None).end());
    rows.max().unwrap_or(0).max(0) as usize
}

fn repeated(format: &Format, length: usize, rng: &mut Rng) -> Option<Case> {
    let case = small_case(format, rng)?;
    let rows = format.row_count(&case);
    let surely = rng.random_range(0..rows);
    let is_repeated: Vec<bool> =
        (0..rows).map(|row| row == surely || rng.random_ratio(1, 3)).collect();
    let runs = is_repeated.iter().filter(|&&it| it).count();
    let wanted =
        *[length - 1, length, length, length, length + 1, length + 2, length + 3].choose(rng)?;
    let copies = wanted.min((most_rows(format) + runs).checked_sub(rows)? / runs);
    let run = |row| std::iter::repeat_n(row, if is_repeated[row] { copies } else { 1 });
    let order: Vec<usize> = (0..rows).flat_map(run).collect();
    Some(format.with_rows(&case, &order))
}

fn mirrored(format: &Format, length: usize, rng: &mut Rng) -> Option<Case> {
    let case = small_case(format, rng)?;
    let rows = format.row_count(&case);
    let pairs = (length.checked_sub(rows)? / 2).max(1);
    let fill = [Fill::Uniform, Fill::Uniform, Fill::Top, Fill::Magnitudes].choose(rng)?.clone();
    let shape = Shape::new(pairs..=pairs, format.max_magnitude(), Fill::Uniform, fill);
    let stacked = format.stacked(&case, &format.random(&shape, rng)?)?;
    let padding = rows..format.row_count(&stacked);
    let mut order: Vec<usize> = padding.clone().chain(padding).collect();
    order.shuffle(rng);
    // The rows that decide come first, last, or anywhere.
    let place = *[0, order.len(), order.len(), rng.random_range(0..=order.len())].choose(rng)?;
    order.splice(place..place, 0..rows.min(format.row_count(&stacked)));
    Some(format.with_rows(&stacked, &order))
}
