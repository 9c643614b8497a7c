use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::rules::pebbles::Pebbles;
use crate::format::{Case, Int, Rng};

const MANIFEST: &str = concat!(
    include_str!("../../../examples/piles-of-pebbles/problem.toml"),
    r#"
idea = """Only the piles modulo X + Y matter. The first player wins when one of those allows a \
    move, and none allows only the second player's."""
"#
);

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, |case| Pebbles::new(case.list(), amounts(case)), wins).craft(craft)
}

fn amounts(case: &Case) -> [Int; 2] {
    [case.numbers[1], case.numbers[2]]
}

fn wins(case: &Case) -> bool {
    let [own, other] = amounts(case);
    let mut rests = case.list().iter().map(|pile| pile % (own + other));
    rests.clone().any(|rest| rest >= own) && rests.all(|rest| rest >= own || rest < other)
}

/// Leaves neither player a move in any pile but one, which then decides.
fn craft(case: &mut Case, rng: &mut Rng) {
    let [own, other] = amounts(case);
    let spared = rng.random_range(0..case.list().len());
    for (_, pile) in case.columns[0].iter_mut().enumerate().filter(|(index, _)| *index != spared) {
        let rest = *pile % (own + other);
        *pile = (*pile - rest + rest % own.min(other)).max(1);
    }
}
