//! Queries that take out only what earlier ones put in.
//!
//! If every sample opens with the same kind, that may be since the others need something to be there.

use super::kinds::Kind;
use super::layout::{Item, Tokens};

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Add,
    Remove,
    Pop,
    Peek,
}

/// The strictest verb of each kind that the lines of all cases allow. Nothing if none needs an item.
pub fn verbs(kinds: &[Kind], cases: &[Vec<Tokens>]) -> Option<Vec<Option<Verb>>> {
    let first = cases.iter().flatten().next()?;
    let adder = kinds.iter().position(|kind| kind.tag == first[0])?;
    let key = &kinds[adder].items;
    let mut verbs = vec![None; kinds.len()];
    verbs[adder] = Some(Verb::Add);
    let is_a_key = key.iter().all(|item| *item == Item::Number);
    for verb in [Verb::Remove, Verb::Pop, Verb::Peek] {
        for (index, kind) in kinds.iter().enumerate() {
            let suits = match verb {
                Verb::Remove => is_a_key && kind.items == *key,
                // It does not say which item goes.
                Verb::Pop => kind.items.is_empty() && !verbs.contains(&Some(Verb::Remove)),
                _ => kind.items.is_empty(),
            };
            if suits && verbs[index].is_none() {
                verbs[index] = Some(verb);
                if !cases.iter().all(|lines| are_allowed(lines, kinds, &verbs)) {
                    verbs[index] = None;
                }
            }
        }
    }
    (!key.is_empty() && verbs.iter().flatten().count() > 1).then_some(verbs)
}

fn are_allowed(lines: &[Tokens], kinds: &[Kind], verbs: &[Option<Verb>]) -> bool {
    let mut pool = Vec::new();
    lines.iter().all(|line| {
        let key = &line[1..];
        match kinds.iter().position(|kind| kind.tag == line[0]).and_then(|kind| verbs[kind]) {
            Some(Verb::Add) => {
                pool.push(key);
                true
            }
            Some(Verb::Remove) => {
                pool.iter().position(|&it| it == key).map(|at| pool.swap_remove(at)).is_some()
            }
            Some(Verb::Pop) => pool.pop().is_some(),
            Some(Verb::Peek) => !pool.is_empty(),
            None => true,
        }
    })
}
