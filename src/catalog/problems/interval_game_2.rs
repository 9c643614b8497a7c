use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::rules::intervals::Intervals;
use crate::format::{Case, Rng};

const MANIFEST: &str = concat!(
    include_str!("../../../examples/interval-game-2/problem.toml"),
    r#"
idea = """A picked interval splits the line into two games, so each stretch has a Grundy value."""
"#
);

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, |case| Intervals::new(&case.columns[0], &case.columns[1]), wins)
        .craft(craft)
}

fn wins(case: &Case) -> bool {
    // Only the points at which an interval ends can bound a stretch.
    let mut points = case.columns.concat();
    points.sort_unstable();
    points.dedup();
    let rank = |point| points.partition_point(|other| other < point);
    let intervals: Vec<_> =
        case.columns[0].iter().map(rank).zip(case.columns[1].iter().map(rank)).collect();
    let mut grundy = vec![vec![0_u32; points.len()]; points.len()];
    for from in (0..points.len()).rev() {
        for to in from..points.len() {
            let inside = intervals.iter().filter(|&&(left, right)| from <= left && right <= to);
            let reached = inside.fold(0_u128, |set, &(left, right)| {
                set | 1 << (grundy[from][left] ^ grundy[right][to])
            });
            grundy[from][to] = reached.trailing_ones();
        }
    }
    grundy[0][points.len() - 1] != 0
}

/// Random intervals are long, and soon end the game. Short ones make it last.
fn craft(case: &mut Case, rng: &mut Rng) {
    let longest = rng.random_range(1..=12);
    for row in 0..case.list().len() {
        let right = case.columns[0][row] + rng.random_range(1..=longest);
        case.columns[1][row] = case.columns[1][row].min(right);
    }
}
