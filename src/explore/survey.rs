//! Exploring any problem through its oracle, along whatever numbers its input has.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Axes, Axis, Cell, Exploration, Measure, Slice, explore_heap, out_of_time};
use crate::budget::{Budget, SEARCH, Work};
use crate::clock::Timer;
use crate::format::{Case, Expression, Field, Format, Int, Role};
use crate::game::{Goal, Play, Player};
use crate::grundy::{Period, TakeAndBreak, Values};
use crate::problem::{Problem, Screen};
use crate::reference::{Answer, Outcome, Output};
use crate::text::{counted, join};

/// The usual extent of a line, a grid and a list of cases.
const LINE: usize = 400;
const SIDE: usize = 32;
const CASES: usize = 3000;
/// What a table of the usual extent may cost, and how long a user's rules may take over it.
const USUAL_TABLE: Work = 15_000_000;
pub const USUAL_TABLE_TIME: Duration = Duration::from_secs(2);
const MOST_SIDE: usize = 1000;
const MOST_CLAIMED: usize = 100_000;
const MOST_FOOTPRINT: usize = 8_000_000;

struct Surveyor<'a> {
    problem: &'a Problem,
    format: &'a Format,
    measure: Measure,
    values: Values,
    answers: Vec<String>,
    budget: Budget,
    /// It never ends the usual table of a game in Rust, which is the same on any machine.
    timer: Timer,
    is_cut_short: bool,
}

/// `like` gives the fields that stay fixed; by default the first sample does. `time` is for a table
/// whose size is given.
pub fn explore(
    problem: &Problem,
    up_to: Option<usize>,
    time: Duration,
    like: Option<Case>,
) -> Result<Exploration> {
    let statement = &problem.statement;
    let claimed: Option<TakeAndBreak> =
        statement.heap_game.as_deref().map(str::parse).transpose()?;
    // The catalogue's claims are held against its rules in its tests.
    if let Some(game) = claimed.as_ref().filter(|_| !problem.is_users) {
        return Ok(explore_heap(&problem.name, game, up_to, time));
    }
    let format = &statement.format;
    ensure!(
        format.is_plain(),
        "explore takes integers and letters, and no kinds of line, words, decimals, long numbers or rows within rows"
    );
    let sampled =
        problem.samples.first().and_then(|sample| format.cases(&sample.input).next()?.ok());
    let is_given = like.is_some();
    let base =
        like.or(sampled).or_else(|| format.sweep().next()).context("no case meets the bounds")?;
    let (moves, timer) = match up_to {
        Some(_) => (Work::MAX, Timer::of(time)),
        None if problem.is_users => (USUAL_TABLE, Timer::of(USUAL_TABLE_TIME)),
        None => (USUAL_TABLE, Timer::start()),
    };
    let mut surveyor = Surveyor {
        problem,
        format,
        measure: measure(problem)?,
        values: Values::default(),
        answers: Vec::new(),
        timer,
        budget: Budget::timed(moves),
        is_cut_short: false,
    };
    let mut found = surveyor.survey(Slice { base, axes: Vec::new(), is_given }, up_to)?;
    ensure!(
        !found.cells.is_empty(),
        "even the smallest position of {} is beyond the oracle",
        problem.name
    );
    if surveyor.is_cut_short {
        let cells = counted(found.cells.len(), "position");
        let why = match up_to.is_some() && surveyor.timer.is_over() {
            true => out_of_time(time),
            false => "larger ones take too long to answer.".into(),
        };
        found.stop(format!("The table stops after {cells}, as {why}"));
    }
    if let Some((game, name)) = claimed.zip(statement.heap_game.as_ref()) {
        found.notes.push(hold_against(&found, &game, name));
    }
    found.answers = surveyor.answers;
    found.first_player = statement.players.name(Player::First).trim_start_matches("the ").into();
    Ok(found)
}

/// How a `heap_game` compares with the table that the rules gave.
fn hold_against(found: &Exploration, game: &TakeAndBreak, name: &str) -> String {
    let claim = format!("heap_game = \"{name}\"");
    let heaps = match &found.axes {
        Axes::Line(axis) if found.measure == Measure::Grundy && axis.first >= 0 => {
            Some(axis.first as usize..=axis.last() as usize).filter(|it| *it.end() <= MOST_CLAIMED)
        }
        _ => None,
    };
    let Some(heaps) = heaps else {
        return format!(
            "{claim} is not used, as the rules give no Grundy values of small heaps to hold it against."
        );
    };
    let last = *heaps.end();
    let claimed = game.values(last);
    match heaps.zip(&found.cells).find(|(heap, cell)| i64::from(claimed[*heap]) != cell.value) {
        Some((heap, cell)) => format!(
            "{claim} is not this game: it gives a heap of {heap} the Grundy value {}, and the rules give {}. The table is the rules'.",
            claimed[heap], cell.value
        ),
        None => format!(
            "The rules agree with {claim} up to {last}. `judge explore {name}` goes further, and may prove that game's period."
        ),
    }
}

fn measure(problem: &Problem) -> Result<Measure> {
    let statement = &problem.statement;
    if problem.has_brute_force() {
        return Ok(Measure::Answer);
    }
    let is_symmetric = problem.oracle()?.is_symmetric();
    Ok(match (&statement.output, statement.convention.play) {
        _ if statement.convention.goal == Goal::Min => Measure::Answer,
        // The catalogue's texts are built from the values of a game that is worth a table itself.
        (Output::Text, _) if problem.is_users || !is_symmetric => Measure::Answer,
        (_, Play::Scoring) => Measure::Score,
        (Output::Value, _) => Measure::Answer,
        (_, Play::Normal) if is_symmetric => Measure::Grundy,
        _ => Measure::Outcome,
    })
}

/// Whether each row of an impartial game's only table is a game by itself.
pub fn is_sum_of_rows(problem: &Problem, base: &Case) -> Result<bool> {
    let format = &problem.statement.format;
    let [table] = &format.tables[..] else { return Ok(false) };
    let columns = format.columns(table);
    let is_numbers = columns.iter().all(|field| field.width.is_none() && field.letters.is_none());
    if !is_numbers || !matches!(table.rows, Expression::Variable(_)) {
        return Ok(false);
    }
    // A heap among three must be the same game as that heap alone.
    let [alone, three] = [1, 3].map(|count| {
        let mut case = base.clone();
        columns.iter().for_each(|field| field.set(&mut case, vec![field.simplest(); count]));
        format.fit_sizes(&mut case);
        case
    });
    if columns.len() > 1 && !format.allows(&three) {
        return Ok(false);
    }
    let mut oracle = problem.oracle()?;
    let budget = &mut problem.budget_apart(SEARCH);
    let Some(alone) = oracle.start(&alone, budget)? else { return Ok(false) };
    let Some(three) = oracle.start(&three, budget)? else { return Ok(false) };
    Ok(oracle.parts(three)? == Some(vec![alone; 3]))
}

fn axis(field: &Field, last: usize) -> Axis {
    let first = field.simplest();
    let count = ((field.base() + last as Int).min(*field.widest.end()) - first + 1).max(1) as usize;
    Axis { name: field.name.clone(), first, count }
}

impl Surveyor<'_> {
    /// `slice` has no axes yet.
    fn survey(&mut self, slice: Slice, up_to: Option<usize>) -> Result<Exploration> {
        let format = self.format;
        let base = &slice.base;
        let along = |fields: &[&Field]| Slice {
            axes: fields.iter().filter_map(|field| format.find(&field.name)).collect(),
            ..slice.clone()
        };
        let numbers: Vec<&Field> =
            format.free_fields().filter(|field| !field.is_column()).collect();
        // A list whose values must differ is a set of moves, and no part of the position.
        let is_set = |field: &&Field| {
            let table = format.table_of(field).filter(|table| !table.is_lines);
            let mut structures = table.into_iter().flat_map(|table| &table.structures);
            field.role == Role::Value
                && structures.any(|it| *it.rows_allowed(format, base).end() < Int::MAX)
        };
        let (sets, lists): (Vec<&Field>, Vec<&Field>) =
            format.fields.iter().filter(|field| field.is_column()).partition(is_set);
        let mut found = match (&numbers[..], &lists[..]) {
            _ if !self.may_vary(&numbers) => return self.cases(up_to),
            (_, [_]) if self.measure == Measure::Grundy && is_sum_of_rows(self.problem, base)? => {
                Exploration { is_sum: true, ..self.line(along(&lists), up_to)? }
            }
            ([_], []) => self.line(along(&numbers), up_to)?,
            ([_, _], []) if self.measure != Measure::Answer => self.grid(along(&numbers), up_to)?,
            _ => return self.cases(up_to),
        };
        let fixed = sets.iter().chain(numbers.iter().filter(|_| found.is_sum));
        let fixed: Vec<String> = fixed
            .map(|field| format!("{} = {}", field.name, join(field.values(base), " ")))
            .collect();
        if !fixed.is_empty() {
            found.notes.push(format!(
                "With {}. To change that, give another case with --case.",
                fixed.join(", ")
            ));
        }
        Ok(found)
    }

    /// Whether numbers can be counted up along an axis. That ignores what else the case must keep
    /// to, which only the plain moves of a symmetric game are sure to bear.
    fn may_vary(&self, numbers: &[&Field]) -> bool {
        let is_free = numbers.iter().all(|field| field.constant_bounds().is_some());
        let is_symmetric = self.problem.oracle().is_ok_and(|oracle| oracle.is_symmetric());
        let is_plain = is_symmetric && self.measure != Measure::Answer;
        let has_letters = numbers.iter().any(|field| field.letters.is_some());
        self.problem.promises.is_none()
            && !has_letters
            && (is_plain || (is_free && self.format.tables.is_empty()))
    }

    /// Gives the next position all the time that is left, of which a request takes half.
    fn grant(&self) -> Work {
        let left = self.timer.left();
        self.problem.clock.allow(left.saturating_mul(2));
        match self.problem.has_brute_force() {
            true => left.as_micros().min(USUAL_TABLE.into()) as Work,
            false => USUAL_TABLE,
        }
    }

    fn cell(&mut self, case: &Case) -> Result<Option<Cell>> {
        if self.timer.is_over() {
            self.is_cut_short = true;
            return Ok(None);
        }
        // Within one position too, the memo must not outgrow its bound.
        let mut budget = std::mem::replace(&mut self.budget, Budget::unlimited());
        let cell = budget.lend(self.grant(), |budget| match self.measure {
            Measure::Answer => self.answer_cell(case, budget),
            _ => self.value_cell(case, budget),
        });
        self.budget = budget;
        self.is_cut_short |= matches!(cell, Ok(None));
        cell
    }

    fn value_cell(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<Cell>> {
        let mut oracle = self.problem.oracle()?;
        let Some(at) = oracle.start(case, budget)?.filter(|_| oracle.footprint() < MOST_FOOTPRINT)
        else {
            return Ok(None);
        };
        if self.measure == Measure::Grundy {
            let value = match oracle.grundy_by_array(at) {
                None => self.values.of(oracle.as_mut(), at, budget)?,
                value => value,
            };
            return Ok(value.map(Cell::of_grundy));
        }
        let value = oracle.value(at, budget)?;
        Ok(value.and_then(|value| match self.measure {
            Measure::Score => value.number().map(Cell::of_value),
            _ => Some(Cell::of_value(value.sign() as i64)),
        }))
    }

    fn answer_cell(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<Cell>> {
        let statement = &self.problem.statement;
        let Some(answer) = self.problem.answer(case.clone(), budget)?.answer else {
            return Ok(None);
        };
        let outcome = answer.outcome().filter(|_| statement.convention.goal == Goal::Max);
        let text = match (&answer, outcome.and_then(Outcome::first_wins)) {
            (Answer::Any { .. }, Some(true)) => {
                format!("{} wins", statement.players.label(Player::First))
            }
            (Answer::Any { .. }, Some(false)) => {
                format!("{} wins", statement.players.label(Player::Second))
            }
            _ => statement.output.spell(&answer).replace('\n', " / "),
        };
        let is_losing = outcome == Some(Outcome::SecondWins);
        let cell = Cell {
            is_losing,
            is_drawn: outcome == Some(Outcome::Draw),
            is_legal: true,
            value: text.parse().unwrap_or(0),
        };
        self.answers.push(text);
        Ok(Some(cell))
    }

    fn cells(&mut self, cases: impl Iterator<Item = Case>) -> Result<Vec<Cell>> {
        cases.map_while(|case| self.cell(&case).transpose()).collect()
    }

    /// The cell at some point of a slice.
    fn cell_at(&mut self, slice: &Slice, numbers: &[Int]) -> Result<Option<Cell>> {
        let case = slice.case(self.format, numbers);
        // One heap is a position of the game, even where an input has to have more.
        let field = &self.format.fields[slice.axes[0]];
        let is_legal = match field.is_column() {
            true => self.format.span(field, &case, 0).contains(&numbers[0]),
            false => self.format.allows(&case),
        };
        Ok(self.cell(&case)?.map(|cell| Cell { is_legal, ..cell }))
    }

    fn line(&mut self, slice: Slice, up_to: Option<usize>) -> Result<Exploration> {
        let mut axis = axis(&self.format.fields[slice.axes[0]], up_to.unwrap_or(LINE));
        let mut cells = Vec::new();
        for n in axis.first..=axis.last() {
            let Some(cell) = self.cell_at(&slice, &[n])? else { break };
            cells.push(cell);
        }
        // Published tables start at 0, which no input holds but play often reaches.
        if axis.first == 1
            && !self.is_cut_short
            && let Some(cell) = self.empty_heap(&slice.case(self.format, &[0]))
        {
            cells.insert(0, Cell { is_legal: false, ..cell });
            axis.first = 0;
        }
        axis.count = cells.len();
        let mut answers = indexmap::IndexSet::new();
        let values: Option<Vec<u32>> = match self.measure {
            Measure::Answer => self
                .answers
                .iter()
                .map(|answer| Some(answers.insert_full(answer).0 as u32))
                .collect(),
            _ => cells.iter().map(|cell| Some(i32::try_from(cell.value).ok()? as u32)).collect(),
        };
        let period = values.and_then(|values| Period::observed(&values));
        Ok(Exploration { period, slice: Some(slice), ..self.table(Axes::Line(axis), cells) })
    }

    /// The rules owe no answer outside the bounds, so any trouble only leaves the cell out.
    fn empty_heap(&mut self, case: &Case) -> Option<Cell> {
        const FEW_MOVES: u64 = 1000;
        let mut oracle = self.problem.oracle().ok().filter(|oracle| oracle.is_symmetric())?;
        let budget = &mut Budget::of_moves(FEW_MOVES);
        let known = oracle.states();
        let at = oracle.start(case, budget).ok()??;
        let is_met = oracle.states() == known || oracle.parts(at).ok()?.is_some();
        let is_stuck = is_met && oracle.moves(at, budget).ok()??.is_empty();
        match self.measure {
            Measure::Grundy => Some(Cell::of_grundy(0)),
            Measure::Answer => None,
            _ => Some(Cell::of_value(self.problem.statement.convention.play.stuck())),
        }
        .filter(|_| is_stuck)
    }

    fn grid(&mut self, slice: Slice, up_to: Option<usize>) -> Result<Exploration> {
        ensure!(
            up_to.is_none_or(|side| side <= MOST_SIDE),
            "a grid goes up to {MOST_SIDE} at most"
        );
        let [mut rows, columns] =
            [0, 1].map(|it| axis(&self.format.fields[slice.axes[it]], up_to.unwrap_or(SIDE)));
        let pairs = (rows.first..=rows.last())
            .flat_map(|row| (columns.first..=columns.last()).map(move |column| [row, column]));
        let cells = pairs.map_while(|pair| self.cell_at(&slice, &pair).transpose());
        let mut cells: Vec<Cell> = cells.collect::<Result<_>>()?;
        rows.count = cells.len() / columns.count;
        cells.truncate(rows.count * columns.count);
        Ok(Exploration { slice: Some(slice), ..self.table(Axes::Grid(rows, columns), cells) })
    }

    fn cases(&mut self, up_to: Option<usize>) -> Result<Exploration> {
        const AT_ONCE: usize = 64;
        let format = self.format;
        let count = up_to.unwrap_or(CASES);
        let mut sweep = Screen::within(self.problem, Budget::timed(Work::MAX)).sweep();
        let mut rows = Vec::new();
        let mut cells = Vec::new();
        while cells.len() < count && !self.is_cut_short {
            self.problem.clock.allow(self.timer.left());
            let mut cases = sweep.next_cases(AT_ONCE)?;
            if cases.is_empty() {
                self.is_cut_short = self.timer.is_over();
                break;
            }
            cases.truncate(count - cells.len());
            let numbers =
                |case| format.free_fields().flat_map(|field| field.values(case)).copied().collect();
            rows.extend(cases.iter().map(|case| (format.inline(case), numbers(case))));
            cells.extend(self.cells(cases.into_iter())?);
        }
        rows.truncate(cells.len());
        let mut found = self.table(Axes::Cases(rows), cells);
        found.case_heading = format.outline();
        found.is_of_quantities = format.free_fields().all(|field| field.role == Role::Value);
        Ok(found)
    }

    fn table(&self, axes: Axes, cells: Vec<Cell>) -> Exploration {
        Exploration::new(&self.problem.name, axes, cells, self.measure)
    }
}
