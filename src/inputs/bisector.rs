//! Finding pairs of large cases that are one step apart, and have different answers.
//!
//! Between any two cases with different answers lies such a pair, which bisection finds. One item
//! then decides the answer, so a program that misreads it, or never gets to it, is wrong.

use anyhow::Result;
use rand::{RngExt, SeedableRng};

use super::family::cancelled;
use super::generator::Generator;
use super::reach::Level;
use crate::format::{Case, Fill, Format, Rng, Shape};
use crate::problem::{Problem, Screen};
use crate::reference::{Answer, Answered, Output};

/// A case of up to this many values is bisected to the last unit, and a longer one to one item.
const SMALL_CASE: usize = 2000;
const MOST_STEPS: usize = 150;
/// How often a long pair is drawn again, for one that differs only in its items.
const REDRAWS: usize = 4;
/// How many single items are tried each way, before a long case is bisected.
const TRANSPLANTS: usize = 3;
/// The deciding item is put just past arrays of these sizes: the largest few that the case exceeds.
const ARRAY_SIZES: [usize; 12] =
    [32, 64, 100, 128, 256, 1000, 1024, 10_000, 32_768, 65_536, 100_000, 131_072];
const ARRAYS_A_CASE: usize = 3;
const MIDDLE_LENGTHS: [usize; 2] = [300, 40];
/// How many pairs of short cases: where each is an input, and where many share one.
const SHORT_PAIRS: [usize; 2] = [9, 60];

/// Answers cases that fit in one input, in order, as far as it can.
pub type Ask<'a> = &'a mut dyn FnMut(Vec<Case>) -> Result<Vec<Answered>>;

pub struct Bisector<'a> {
    problem: &'a Problem,
    screen: Screen<'a>,
    /// How many times a small gap is halved for each question.
    halvings: u32,
    rng: Rng,
}

impl<'a> Generator<'a> {
    /// `cases` is how many are worth asking about at once.
    pub fn bisector(self, cases: usize) -> Bisector<'a> {
        let halvings = (cases + 1).ilog2();
        let screen = Screen::new(self.problem);
        Bisector { problem: self.problem, screen, halvings, rng: self.rng("boundary") }
    }

    /// Where to look for pairs, the most telling first. Numbers differ from one case to the next
    /// anyway, so a problem that prints them has none.
    pub fn boundary_levels(self, short: Option<Level>, long: Vec<Level>) -> Vec<Level> {
        if !matches!(self.problem.statement.output, Output::Words(_) | Output::Text) {
            return Vec::new();
        }
        let count = SHORT_PAIRS[usize::from(self.room().cases > 1)];
        let mut short = short.into_iter().flat_map(|Level { cap, .. }| {
            (0..count).map(move |index| {
                let cap = if index % 4 == 3 { cap.isqrt() } else { cap };
                Level { length: 2 + index % 3, cap }
            })
        });
        let middle = MIDDLE_LENGTHS.into_iter().flat_map(|length| {
            long.iter()
                .filter(move |long| long.length > length)
                .map(move |&long| Level { length, ..long })
        });
        let first: Vec<Level> = short.by_ref().take(3).collect();
        first.into_iter().chain(long.iter().copied()).chain(middle).chain(short).collect()
    }
}

/// What tells one of a few possible answers from the others. Nothing for a number or a long text.
fn choice(answered: &Answered) -> Option<Answer> {
    const LONGEST_WORD: usize = 20;
    match (answered.outcome(), answered.answer.as_ref()?) {
        (Some(outcome), _) => Some(Answer::Word(outcome)),
        (None, word @ Answer::Text { text, .. }) => {
            let is_word = text.len() <= LONGEST_WORD && text.parse::<f64>().is_err();
            is_word.then(|| word.clone())
        }
        _ => None,
    }
}

impl Bisector<'_> {
    pub fn pair(&mut self, level: Level, ask: Ask) -> Result<Option<[Answered; 2]>> {
        let Some(mut pair) = self.far_apart(level, ask)? else { return Ok(None) };
        let format = self.screen.format();
        let is_long = pair[0].case.size() > SMALL_CASE;
        // Where the numbers differ, bisection tends to end at one of them, and no item decides.
        for _ in 0..REDRAWS {
            if !is_long || pair[0].case.numbers == pair[1].case.numbers {
                break;
            }
            let Some(fresh) = self.far_apart(level, ask)? else { break };
            pair = fresh;
        }
        if is_long && let Some(near) = self.by_transplant(&pair, ask)? {
            return Ok(Some(near));
        }
        for _ in 0..MOST_STEPS {
            let [a, b] = [&pair[0].case, &pair[1].case];
            if is_long && format.distance(a, b) <= 1 {
                break;
            }
            let mut path = self.path(a, b, if is_long { 1 } else { self.halvings })?;
            let mut room = format.room(path.len());
            path.truncate(path.iter().take_while(|case| room.admit(case)).count());
            let answers = if path.is_empty() { Vec::new() } else { ask(path)? };
            if answers.is_empty() {
                break;
            }
            for answered in answers {
                let has_changed = choice(&answered) != choice(&pair[0]);
                pair[usize::from(has_changed)] = answered;
                if has_changed {
                    break;
                }
            }
        }
        Ok(Some(pair))
    }

    /// Legal cases on the way from `a` to `b`, in order.
    fn path(&mut self, a: &Case, b: &Case, halvings: u32) -> Result<Vec<Case>> {
        if halvings == 0 {
            return Ok(Vec::new());
        }
        for case in self.screen.format().between(a, b) {
            if let Some(middle) = self.alike(case, a)?.filter(|case| case != a && case != b) {
                let before = self.path(a, &middle, halvings - 1)?;
                let after = self.path(&middle, b, halvings - 1)?;
                return Ok([before, vec![middle], after].concat());
            }
        }
        Ok(Vec::new())
    }

    /// Two cases of the same sizes with different answers. Random cases mostly get one answer, and
    /// regular ones the other.
    fn far_apart(&mut self, level: Level, ask: Ask) -> Result<Option<[Answered; 2]>> {
        let format = self.screen.format();
        let Level { length, cap } = level;
        let shape = Shape::uniform(length..=length, cap).full();
        let Some(drawn) = self.screen.random(&shape, &mut self.rng)? else { return Ok(None) };
        let first = ask(vec![drawn])?.pop();
        let Some(first) = first.filter(|first| choice(first).is_some()) else { return Ok(None) };
        let rng = &mut Rng::from_rng(&mut self.rng);
        for case in others(format, self.problem, &first.case, shape, rng) {
            let Some(case) = self.alike(case, &first.case)? else { continue };
            let Some(other) = ask(vec![case])?.pop() else { break };
            if choice(&other) != choice(&first) {
                return Ok(Some([other, first.clone()]));
            }
        }
        Ok(None)
    }

    /// As a rule the regular case, which comes first, is upset by nearly any item of the other.
    fn by_transplant(&mut self, pair: &[Answered; 2], ask: Ask) -> Result<Option<[Answered; 2]>> {
        let format = self.screen.format();
        for [host, donor] in [[&pair[0], &pair[1]], [&pair[1], &pair[0]]] {
            for case in format.transplants(&host.case, &donor.case).take(TRANSPLANTS) {
                if let Some(case) = self.alike(case, &host.case)?
                    && let Some(changed) = ask(vec![case])?.pop()
                    && choice(&changed) != choice(host)
                {
                    return Ok(Some([host.clone(), changed]));
                }
            }
        }
        Ok(None)
    }

    /// The pair again, with the item that decides it last, first, and past the usual arrays.
    pub fn with_the_item_moved(&mut self, pair: &[Answered; 2], ask: Ask) -> Result<Vec<Answered>> {
        let format = self.screen.format();
        let Some(row) = format.differing_row(&pair[0].case, &pair[1].case) else {
            return Ok(Vec::new());
        };
        let rows = format.row_count(&pair[0].case);
        let past_arrays = ARRAY_SIZES.into_iter().rev().filter(|&size| size < rows - 1);
        let places = [rows - 1, 0].into_iter().chain(past_arrays.take(ARRAYS_A_CASE));
        let mut moved = Vec::new();
        for (index, place) in places.enumerate().filter(|&(_, place)| place != row) {
            let mut order: Vec<usize> = (0..rows).collect();
            order.swap(row, place);
            // Either of the two may be the one that a program gets wrong at the ends.
            for Answered { case, .. } in &pair[usize::from(index >= 2)..] {
                let swapped = format.with_rows(case, &order);
                if swapped != *case
                    && let Some(swapped) = self.alike(swapped, case)?
                {
                    moved.extend(ask(vec![swapped])?);
                }
            }
        }
        Ok(moved)
    }

    /// The case as the rules repair it, if it is legal and still has the sizes and edges of `model`.
    fn alike(&mut self, case: Case, model: &Case) -> Result<Option<Case>> {
        let format = self.screen.format();
        let legal = if format.allows(&case) { self.screen.admit(case)? } else { None };
        Ok(legal.filter(|case| format.refilled(model, case) == *case))
    }
}

/// Cases with the sizes of `first` that may well have another answer.
fn others<'a>(
    format: &'a Format,
    problem: &'a Problem,
    first: &'a Case,
    shape: Shape,
    rng: &'a mut Rng,
) -> impl Iterator<Item = Case> + 'a {
    let mut crafted = first.clone();
    let is_crafted = problem.references.craft(&mut crafted, rng);
    let large = rng.random_range(shape.cap / 2..=shape.cap);
    let fills = [
        Fill::Paired,
        Fill::Among(vec![large & !1]),
        Fill::Among(vec![large | 1]),
        Fill::Among(Vec::new()),
        Fill::Uniform,
        Fill::Magnitudes,
        Fill::Among(vec![2]),
        Fill::Sparse,
    ];
    // The first few keep the numbers: in a long case, all the regular ones.
    let with_same_numbers = if first.size() > SMALL_CASE { 4 } else { 2 };
    let refilled = fills.into_iter().enumerate().filter_map(move |(index, fill)| {
        let has_lists = !format.tables.is_empty();
        let numbers = if has_lists && index % 2 == 0 { Fill::Magnitudes } else { fill.clone() };
        let mut other = format.random(&Shape { numbers, columns: fill, ..shape.clone() }, rng)?;
        if has_lists && index < with_same_numbers {
            other.numbers.clone_from(&first.numbers);
        }
        Some(format.refilled(first, &other))
    });
    let special = [is_crafted.then_some(crafted), Some(cancelled(format, first.clone()))];
    special.into_iter().flatten().chain(refilled).filter(move |case| case != first)
}
