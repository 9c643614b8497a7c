use crate::catalog::Declaration;
use crate::catalog::rules::pruning::Pruning;
use crate::format::{Case, Int, Rng, tree};

const MANIFEST: &str = r#"
title = "Game on Tree"
site = "AtCoder"
source = "AGC017 D"
rules = """Cut an edge of the tree, and discard the part without vertex 1. The player with no \
    move loses."""
idea = "A vertex's Grundy value is the XOR over its children of their values plus one."
input = ["N", "tree(N)"]
output = ["Alice", "Bob"]
bounds = { N = [2, 100_000] }
memory_limit = 256
"#;

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, |case| Pruning::new(case.list()), |case| grundy(case.list()) != 0)
        .craft(craft)
}

fn grundy(ends: &[Int]) -> Int {
    let mut values = vec![0; ends.len() / 2 + 2];
    for (parent, child) in tree::rooted(ends).into_iter().rev() {
        values[parent] ^= values[child] + 1;
    }
    values[1]
}

/// Halves the tree, and hangs from its root a path that cancels it.
fn craft(case: &mut Case, _: &mut Rng) {
    let half = case.list().len() / 4 + 1;
    let mut ends = tree::contract(case.list(), |vertex| vertex > half);
    let path: Vec<Int> =
        std::iter::once(1).chain((half as Int + 1..).take(grundy(&ends) as usize)).collect();
    ends.extend(path.windows(2).flatten());
    case.lists[0] = ends;
}
