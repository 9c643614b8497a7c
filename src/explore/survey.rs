//! Exploring any problem through its oracle, along whatever numbers its input has.

use anyhow::{Context, Result, ensure};

use super::{Axis, Cell, Exploration, Layout, Measure, explore_heap, guess};
use crate::format::{Case, Field, Int, Items, Kind};
use crate::game::{Play, Work};
use crate::grundy::{Period, Values};
use crate::oracle::Oracle;
use crate::problem::Problem;
use crate::text::counted;

const LINE: usize = 400;
const SIDE: usize = 32;
const MOST_SIDE: usize = 1000;
const CASES: usize = 3000;
/// What a table may cost by default, and when its size is asked for; and the memo's size.
const USUAL_WORK: Work = 15_000_000;
const MOST_WORK: Work = 600_000_000;
const MOST_FOOTPRINT: usize = 8_000_000;

struct Surveyor<'a> {
    problem: &'a Problem,
    oracle: &'a mut dyn Oracle,
    measure: Measure,
    values: Values,
    budget: Work,
    is_cut_short: bool,
}

/// `like` gives the fields that stay fixed; by default the first sample does.
pub fn explore(problem: &Problem, up_to: Option<usize>, like: Option<Case>) -> Result<Exploration> {
    let statement = &problem.statement;
    if let Some(game) = &statement.heap_game {
        return Ok(explore_heap(&problem.name, &game.parse()?, up_to));
    }
    let format = &statement.format;
    let sampled =
        problem.samples.first().and_then(|sample| format.cases(&sample.input).next()?.ok());
    let base =
        like.or(sampled).or_else(|| format.sweep().next()).context("no case meets the bounds")?;
    let measure = match statement.play {
        Play::Normal => Measure::Grundy,
        Play::Misere => Measure::None,
        Play::Scoring => Measure::Score,
    };
    let (mut oracle, budget) =
        (problem.oracle(), if up_to.is_some() { MOST_WORK } else { USUAL_WORK });
    let mut surveyor = Surveyor {
        problem,
        oracle: oracle.as_mut(),
        measure,
        values: Values::default(),
        budget,
        is_cut_short: false,
    };

    let numbers: Vec<&Field> =
        format.fields.iter().filter(|field| matches!(field.kind, Kind::Number(_))).collect();
    let is_set = |field: &&Field| {
        field.list().is_some_and(|list| matches!(list.items, Items::Distinct | Items::Increasing))
    };
    let (sets, lists): (Vec<&Field>, Vec<&Field>) =
        format.fields.iter().filter(|field| field.list().is_some()).partition(is_set);
    let mut found = match (&numbers[..], &lists[..]) {
        (_, [heaps]) if surveyor.is_sum_of(heaps, &base)? => {
            Exploration { is_sum: true, ..surveyor.line(heaps, &base, up_to)? }
        }
        ([number], []) => surveyor.line(number, &base, up_to)?,
        ([rows, columns], []) => surveyor.grid([rows, columns], &base, up_to)?,
        _ => surveyor.cases(up_to.unwrap_or(CASES))?,
    };
    ensure!(
        !found.cells.is_empty(),
        "even the smallest position of {} is beyond the oracle",
        problem.name
    );
    let is_cases = matches!(found.layout, Layout::Cases(_));
    let fixed = sets.iter().chain(numbers.iter().filter(|_| found.is_sum)).filter(|_| !is_cases);
    let fixed: Vec<String> = fixed
        .map(|field| format!("{} = {}", field.name, crate::text::join(field.values(&base), " ")))
        .collect();
    if !fixed.is_empty() {
        found.notes.push(format!(
            "With {}. To change that, give another case with --case.",
            fixed.join(", ")
        ));
    }
    if surveyor.is_cut_short {
        found.notes.push(format!(
            "The table stops after {}, where the oracle's budget ran out.",
            counted(found.cells.len(), "position")
        ));
    }
    found.conjectures = guess::conjectures(&found);
    Ok(found)
}

/// The case with a number set, or a list made of the given values.
fn with(case: &Case, field: &Field, values: &[Int]) -> Case {
    let mut case = case.clone();
    match field.list() {
        Some(list) => case.lists[list.slot] = values.into(),
        None => field.values_mut(&mut case)[0] = values[0],
    }
    case
}

fn axis(field: &Field, last: usize) -> Axis {
    let first = field.simplest();
    let count = ((field.base() + last as Int).min(*field.widest.end()) - first + 1).max(1) as usize;
    Axis { name: field.name.clone(), first, count }
}

impl Surveyor<'_> {
    fn cell(&mut self, case: &Case) -> Result<Option<Cell>> {
        let at = self.oracle.start(case)?.filter(|_| self.oracle.footprint() < MOST_FOOTPRINT);
        let budget = &mut self.budget;
        // Within one position too, the memo must not outgrow its bound.
        let granted = (*budget).min(USUAL_WORK);
        let mut left = granted;
        let cell = match (at, self.measure) {
            (None, _) => None,
            (Some(at), Measure::Grundy) => self
                .values
                .of(self.oracle, at, &mut left)?
                .map(|value| Cell { is_losing: value == 0, value: value.into() }),
            (Some(at), _) => {
                self.oracle.value(at, &mut left)?.map(|value| Cell { is_losing: value < 0, value })
            }
        };
        *budget -= granted - left;
        self.is_cut_short |= cell.is_none();
        Ok(cell)
    }

    fn cells(&mut self, cases: impl Iterator<Item = Case>) -> Result<Vec<Cell>> {
        cases.map_while(|case| self.cell(&case).transpose()).collect()
    }

    fn is_sum_of(&mut self, field: &Field, base: &Case) -> Result<bool> {
        let is_free = field
            .list()
            .is_some_and(|list| list.items == Items::Any && list.length.field.is_some());
        if self.measure != Measure::Grundy || !is_free || base.lists.len() > 1 {
            return Ok(false);
        }
        // A heap among three must be the same game as that heap alone.
        let alone = self.oracle.start(&with(base, field, &[field.simplest()]))?;
        let three = self.oracle.start(&with(base, field, &[field.simplest(); 3]))?;
        Ok(three
            .zip(alone)
            .is_some_and(|(three, alone)| self.oracle.parts(three) == Some(vec![alone; 3])))
    }

    fn line(&mut self, field: &Field, base: &Case, up_to: Option<usize>) -> Result<Exploration> {
        let mut axis = axis(field, up_to.unwrap_or(LINE));
        let mut cells = self.cells((axis.first..=axis.last()).map(|n| with(base, field, &[n])))?;
        // Published tables start at 0, which no input holds but play often reaches.
        if axis.first == 1
            && !self.is_cut_short
            && let Some(cell) = self.empty_heap(&with(base, field, &[0]))
        {
            cells.insert(0, cell);
            axis.first = 0;
        }
        axis.count = cells.len();
        let values: Vec<u32> = cells.iter().map(|cell| cell.value as u32).collect();
        let period = Period::observed(&values)
            .filter(|_| cells.iter().all(|cell| i32::try_from(cell.value).is_ok()));
        Ok(Exploration {
            period,
            ..Exploration::new(&self.problem.name, Layout::Line(axis), cells, self.measure)
        })
    }

    /// The rules owe no answer outside the bounds, so any trouble only leaves the cell out.
    fn empty_heap(&mut self, case: &Case) -> Option<Cell> {
        let known = self.oracle.states();
        let at = self.oracle.start(case).ok()??;
        let is_meant = at < known || self.oracle.parts(at).is_some();
        let is_stuck = is_meant && self.oracle.moves(at, &mut 1000).ok()??.is_empty();
        let value =
            if self.measure == Measure::Grundy { 0 } else { self.problem.statement.play.stuck() };
        is_stuck.then_some(Cell { is_losing: self.measure == Measure::Grundy, value })
    }

    fn grid(
        &mut self,
        fields: [&Field; 2],
        base: &Case,
        up_to: Option<usize>,
    ) -> Result<Exploration> {
        ensure!(
            up_to.is_none_or(|side| side <= MOST_SIDE),
            "a grid goes up to {MOST_SIDE} at most"
        );
        let [mut rows, columns] = fields.map(|field| axis(field, up_to.unwrap_or(SIDE)));
        let pairs = (rows.first..=rows.last())
            .flat_map(|row| (columns.first..=columns.last()).map(move |column| (row, column)));
        let mut cells = self.cells(
            pairs.map(|(row, column)| with(&with(base, fields[0], &[row]), fields[1], &[column])),
        )?;
        rows.count = cells.len() / columns.count;
        cells.truncate(rows.count * columns.count);
        Ok(Exploration::new(&self.problem.name, Layout::Grid(rows, columns), cells, self.measure))
    }

    fn cases(&mut self, count: usize) -> Result<Exploration> {
        let format = &self.problem.statement.format;
        let mut rows = Vec::new();
        let cases = format.sweep().take(count.max(1)).inspect(|case| {
            rows.push((
                format.inline(case),
                format.value_fields().flat_map(|field| field.values(case)).copied().collect(),
            ));
        });
        let cells = self.cells(cases)?;
        rows.truncate(cells.len());
        Ok(Exploration::new(&self.problem.name, Layout::Cases(rows), cells, self.measure))
    }
}
