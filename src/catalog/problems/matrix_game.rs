use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::rules::matrix::Matrix;
use crate::format::{Case, Rng};

const MANIFEST: &str = concat!(
    include_str!("../../../examples/matrix-game/problem.toml"),
    r#"
idea = "Each move uses up one free row and one free column, so the parity of the fewer decides."
"#
);

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, |case| Matrix::new(case.list(), width(case)), wins).craft(craft)
}

fn width(case: &Case) -> usize {
    case.numbers[1] as usize
}

fn wins(case: &Case) -> bool {
    let cells = case.list();
    let free_rows = cells.chunks(width(case)).filter(|row| !row.contains(&1)).count();
    let is_free =
        |&column: &usize| cells[column..].iter().step_by(width(case)).all(|&cell| cell == 0);
    free_rows.min((0..width(case)).filter(is_free).count()) % 2 == 1
}

/// A random matrix has no free row, so this clears some rows and columns.
fn craft(case: &mut Case, rng: &mut Rng) {
    let width = width(case);
    let share: f64 = rng.random();
    let is_cleared: Vec<bool> = (0..width).map(|_| rng.random_bool(share)).collect();
    for row in case.columns[0].chunks_mut(width) {
        let is_row_cleared = rng.random_bool(share);
        row.iter_mut()
            .zip(&is_cleared)
            .filter(|(_, is_cleared)| is_row_cleared || **is_cleared)
            .for_each(|(cell, _)| *cell = 0);
    }
}
