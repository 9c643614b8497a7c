use std::ops::Range;
use std::rc::Rc;

use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::duel::{Duel, Move};
use crate::catalog::rules::take_run::TakeRun;
use crate::format::{Case, Int, Rng};
use crate::game::{Heap, Sum};
use crate::problem::Chooser;

const MANIFEST: &str = concat!(
    include_str!("../../../examples/generalized-subtraction-game/problem.toml"),
    r#"
idea = """Take the middle and mirror, if some length has the parity of N. Otherwise L = R, and each \
    run of cards has a Grundy value."""
"#
);

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, start, |case| Row::open(case).nim_sum() != 0)
        .craft(craft)
        .hard(hard)
        .duel::<Row>()
}

/// A case from the middle of a game has them as a column.
fn runs(case: &Case) -> &[Int] {
    case.columns.first().map_or(&case.numbers[..1], Vec::as_slice)
}

fn start(case: &Case) -> Sum<TakeRun> {
    Sum::of(TakeRun { least: case.numbers[1] as Heap, most: case.numbers[2] as Heap }, runs(case))
}

/// For each run up to `longest`. One more card adds the moves that leave `run - least` cards, and
/// drops those that leave `run - most - 1`.
fn grundy_values(longest: usize, least: usize, most: usize) -> Vec<usize> {
    let mut values: Vec<usize> = Vec::new();
    // No value is greater than its run.
    let mut ways_to = vec![0; longest + 1];
    for run in 0..=longest {
        for (taken, change) in [(least, 1), (most + 1, -1)] {
            let Some(rest) = run.checked_sub(taken) else { continue };
            (0..=rest / 2).for_each(|left| ways_to[values[left] ^ values[rest - left]] += change);
        }
        values.push(ways_to.iter().take_while(|&&ways| ways > 0).count());
    }
    values
}

/// Only with L = R can the second player win.
fn craft(case: &mut Case, rng: &mut Rng) {
    let longest = case.n() as usize;
    let length = rng.random_range(1..=longest.isqrt().max(2)).min(longest);
    let values = grundy_values(longest, length, length);
    let cards = (length..=longest).rfind(|&cards| values[cards] == 0).unwrap_or(longest);
    *case = Case::new([cards, length, length].map(|number| number as Int), []);
}

/// The longest games, the most moves, and rows that cannot be mirrored.
fn hard() -> Vec<Case> {
    let fixed = [1, 2, 3, 4, 5, 7, 10, 33, 100, 666].map(|length| [length, length]);
    let lengths = fixed.into_iter().chain([[1, 2], [2, 3], [1, 1000], [1, 1999], [500, 1500]]);
    lengths.flat_map(|[l, r]| [1999, 2000].map(|cards| Case::new([cards, l, r], []))).collect()
}

#[derive(Clone)]
struct Row {
    /// The places of the runs that are long enough for a move, from the left and counted from 0.
    runs: Vec<Range<usize>>,
    least: usize,
    most: usize,
    values: Rc<[usize]>,
}

impl Row {
    fn nim_sum(&self) -> usize {
        self.runs.iter().fold(0, |sum, run| sum ^ self.values[run.len()])
    }
}

fn taking(start: usize, length: usize) -> Move {
    [start as Int + 1, length as Int]
}

impl Duel for Row {
    fn open(case: &Case) -> Self {
        let [cards, least, most] = [0, 1, 2].map(|index| case.numbers[index] as usize);
        let runs = runs(case).iter().map(|&run| 0..run as usize).collect();
        Self { runs, least, most, values: grundy_values(cards, least, most).into() }
    }

    fn as_case(&self) -> Case {
        let numbers = [self.values.len() - 1, self.least, self.most].map(|number| number as Int);
        Case::new(numbers, [self.runs.iter().map(|run| run.len() as Int).collect()])
    }

    fn make(&mut self, [first, length]: Move) -> Result<(), String> {
        if !(self.least as Int..=self.most as Int).contains(&length) {
            return Err(format!("it must take from {} to {} cards", self.least, self.most));
        }
        let (start, end) = (first - 1, first - 1 + length);
        let holds_them = |run: &Range<usize>| run.start as Int <= start && end <= run.end as Int;
        let Some(index) = self.runs.iter().position(holds_them) else {
            return Err(format!("not all of the cards {first} to {end} are on the table"));
        };
        let run = &self.runs[index];
        let left = [run.start..start as usize, end as usize..run.end];
        self.runs.splice(index..=index, left.into_iter().filter(|run| run.len() >= self.least));
        Ok(())
    }

    fn any_move(&self, chooser: &mut Chooser) -> Option<Move> {
        let mut pick = |count: usize| chooser.index(count as u64) as usize;
        let run = &self.runs[pick(Some(self.runs.len()).filter(|&count| count > 0)?)];
        let length = self.least + pick(self.most.min(run.len()) - self.least + 1);
        Some(taking(run.start + pick(run.len() - length + 1), length))
    }

    fn winning_move(&self) -> Option<Move> {
        let sum = self.nim_sum();
        let value = |run: usize| self.values[run];
        let run = self.runs.iter().find(|run| value(run.len()) ^ sum < value(run.len()))?;
        let wanted = value(run.len()) ^ sum;
        (self.least..=self.most.min(run.len())).find_map(|length| {
            let rest = run.len() - length;
            let left = (0..=rest).find(|&left| value(left) ^ value(rest - left) == wanted)?;
            Some(taking(run.start + left, length))
        })
    }
}
