use std::ops::Range;

use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::rules::word_chain::WordChain;
use crate::format::{Case, Int, Rng};
use crate::game::Score;
use crate::reference::{Answer, Outcome};
use crate::text::join;

const MANIFEST: &str = concat!(
    include_str!("../../../examples/shiritori/problem.toml"),
    r#"
idea = """Endings are vertices and words are edges. Retrograde analysis settles the endings that \
    are won or lost, and the rest are draws."""
"#
);

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, start, theory).query(query).craft(craft)
}

/// Where each word lies among the letters.
fn words(case: &Case) -> Vec<Range<usize>> {
    let mut end = 0;
    let next = |&length: &Int| {
        end += length as usize;
        end - length as usize..end
    };
    case.columns[0].iter().map(next).collect()
}

/// The query puts the opening word's index after N. A case of the contest opens with its first.
fn start(case: &Case) -> WordChain {
    let spell = |word: Range<usize>| {
        case.columns[1][word].iter().map(|&letter| LETTERS[letter as usize] as char).collect()
    };
    WordChain::new(
        words(case).into_iter().map(spell).collect(),
        case.numbers.get(1).map_or(0, |&index| index as usize),
    )
}

fn query(case: &Case, value: &mut dyn FnMut(&Case) -> Option<Score>) -> Option<Answer> {
    let mut opened = case.clone();
    opened.numbers.push(0);
    let outcomes = (0..case.n()).map(|index| {
        opened.numbers[1] = index;
        Some(Outcome::of(value(&opened)?.cmp(&0)))
    });
    Some(lines(outcomes.collect::<Option<Vec<_>>>()?))
}

fn theory(case: &Case) -> Answer {
    let letters = &case.columns[1];
    let ends: Vec<[&[Int]; 2]> = words(case)
        .into_iter()
        .map(|word| [&letters[word.start..][..3], &letters[word.end - 3..word.end]])
        .collect();
    let mut vertices = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default();
    let edges: Vec<[usize; 2]> =
        ends.iter().map(|ends| ends.map(|end| vertices.insert_full(end).0)).collect();
    let mut sources = vec![Vec::new(); vertices.len()];
    let mut open_moves = vec![0; vertices.len()];
    for &[from, to] in &edges {
        sources[to].push(from);
        open_moves[from] += 1;
    }
    // For each ending, how the game goes when Aoki has to follow it.
    let mut outcomes = vec![Outcome::Draw; vertices.len()];
    let mut settled: Vec<usize> =
        (0..vertices.len()).filter(|&vertex| open_moves[vertex] == 0).collect();
    settled.iter().for_each(|&vertex| outcomes[vertex] = Outcome::FirstWins);
    while let Some(vertex) = settled.pop() {
        for &source in &sources[vertex] {
            open_moves[source] -= 1;
            let is_good_move = outcomes[vertex] == Outcome::FirstWins;
            if outcomes[source] == Outcome::Draw && (is_good_move || open_moves[source] == 0) {
                outcomes[source] = (!is_good_move).into();
                settled.push(source);
            }
        }
    }
    lines(edges.iter().map(|&[_, to]| outcomes[to]))
}

fn lines(outcomes: impl IntoIterator<Item = Outcome>) -> Answer {
    Answer::text(
        None,
        join(
            outcomes.into_iter().map(|outcome| ["Takahashi", "Aoki", "Draw"][outcome.index()]),
            "\n",
        ),
    )
}

/// Random words almost never follow each other, so most get the ending of a word just before them.
fn craft(case: &mut Case, rng: &mut Rng) {
    let words = words(case);
    let reach = rng.random_range(1..=words.len()).min(1 << rng.random_range(0..18));
    for (index, word) in words.iter().enumerate() {
        if rng.random_ratio(7, 8) {
            let before = &words[(index + words.len() - rng.random_range(1..=reach)) % words.len()];
            case.columns[1].copy_within(before.end - 3..before.end, word.start);
        }
    }
}
