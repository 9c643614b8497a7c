//! Looking for the pattern in a game: its table, its period, and guesses that fit.

mod guess;
mod heap;
mod survey;

use serde_json::{Value, json};

use crate::format::Int;
use crate::grundy::Period;
pub use heap::explore_heap;
pub use survey::explore;

pub struct Exploration {
    pub game: String,
    pub layout: Layout,
    pub cells: Vec<Cell>,
    pub measure: Measure,
    pub period: Option<Period>,
    pub is_proved: bool,
    /// Whether positions are sums of the heaps in the table.
    pub is_sum: bool,
    pub conjectures: Vec<String>,
    pub notes: Vec<String>,
}

/// Which position each cell stands for.
pub enum Layout {
    /// One number, counting up.
    Line(Axis),
    /// Two numbers; the second runs fastest.
    Grid(Axis, Axis),
    /// The smallest cases, as their text and their values.
    Cases(Vec<(String, Vec<Int>)>),
}

pub struct Axis {
    pub name: String,
    pub first: Int,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub is_losing: bool,
    pub value: i64,
}

/// What a cell's value is.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Grundy,
    Score,
    /// Misère play has no Grundy values that add up, so only outcomes are given.
    None,
}

impl Axis {
    pub fn last(&self) -> Int {
        self.first + self.count as Int - 1
    }
}

impl Exploration {
    fn new(game: &str, layout: Layout, cells: Vec<Cell>, measure: Measure) -> Self {
        Self {
            game: game.into(),
            layout,
            cells,
            measure,
            period: None,
            is_proved: false,
            is_sum: false,
            conjectures: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The numbers of the position in a cell.
    pub fn numbers(&self, index: usize) -> Vec<Int> {
        match &self.layout {
            Layout::Line(axis) => vec![axis.first + index as Int],
            Layout::Grid(rows, columns) => vec![
                rows.first + (index / columns.count) as Int,
                columns.first + (index % columns.count) as Int,
            ],
            Layout::Cases(cases) => cases[index].1.clone(),
        }
    }

    pub fn losing(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&index| self.cells[index].is_losing)
    }

    /// The position in a cell: a number, a pair, or the text of a case.
    pub fn position(&self, index: usize) -> Value {
        let numbers = || {
            self.numbers(index).into_iter().map(|number| {
                i64::try_from(number).map_or(json!(number.to_string()), |number| json!(number))
            })
        };
        match &self.layout {
            Layout::Line(_) => numbers().next().into(),
            Layout::Grid(..) => numbers().collect(),
            Layout::Cases(cases) => json!(cases[index].0),
        }
    }

    /// The first number from which the values repeat.
    pub fn preperiod(&self) -> Option<Int> {
        self.period.map(|period| self.numbers(period.preperiod)[0])
    }
}
