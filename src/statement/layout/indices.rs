//! The letters that run over places, such as the `i` of `a_i`.

use super::{FieldId, Layout};
use crate::statement::language::Term;

/// The two that a manifest knows.
pub const USUAL: [&str; 2] = ["i", "j"];

/// No name of a statement's has this mark.
pub fn index(name: &str) -> Term {
    Term::Name(format!("@{name}"))
}

pub fn is_index(term: &Term) -> bool {
    matches!(term, Term::Name(name) if name.starts_with('@'))
}

/// A field with its subscripts.
pub fn reference(term: &Term) -> Option<(FieldId, &[Term])> {
    match term.parts() {
        ("_", [Term::Field(id), subscripts @ ..]) => Some((*id, subscripts)),
        _ => Some((term.as_field()?, &[])),
    }
}

/// With its indices marked: `i`, `j`, and any subscript in the `sentence` that is no field.
pub fn marked(term: &Term, sentence: &[Term], is_field: &dyn Fn(&str) -> bool) -> Term {
    let subscripts: Vec<&Term> = sentence.iter().chain([term]).flat_map(subscripts).collect();
    term.rewritten(&|part| {
        let Term::Name(name) = part else { return None };
        let (is_usual, is_used) = (USUAL.contains(&&**name), subscripts.contains(&part));
        let is_index = (is_usual && is_used) || ((is_usual || is_used) && !is_field(name));
        is_index.then(|| index(name))
    })
}

/// All that stands in a subscript.
fn subscripts(term: &Term) -> Vec<&Term> {
    let subscripted = term.all().into_iter().filter(|it| it.is("_"));
    subscripted.flat_map(|it| &it.parts().1[1..]).flat_map(Term::all).collect()
}

/// Whether it only says where an index runs, as `1 ≤ j ≤ k_i` does, and `p_i < i` does not. A claim
/// without it holds in more places, and so allows no more.
pub fn is_range(term: &Term) -> bool {
    let subscripts = subscripts(term);
    match term.parts() {
        ("and" | "or", parts) => parts.iter().all(is_range),
        ("<" | "<=" | ">" | ">=" | "=" | "!=" | "∈", sides) => {
            let mut bare =
                sides.iter().flat_map(|it| if it.is("_") { Vec::new() } else { it.all() });
            bare.any(|it| is_index(it) && !subscripts.contains(&it))
        }
        _ => false,
    }
}

/// In a manifest's terms: a field by itself is each of its values, and the indices are `i` and `j`.
pub fn in_step(term: &Term, layout: &Layout) -> Option<Term> {
    let term = from_one(term);
    let references: Vec<_> =
        term.all().into_iter().filter(|it| it.is("_")).filter_map(reference).collect();
    let longest = references.iter().map(|it| it.1).max_by_key(|it| it.len()).unwrap_or_default();
    let goes_along = |&(id, own): &(FieldId, &[Term])| {
        longest.starts_with(own) && own.len() <= layout.fields[id].depth()
    };
    let plain = term.rewritten(&|part| reference(part).map(|(id, _)| Term::Field(id)));
    // A manifest's `i` is the number of the row, in a grid too.
    let is_nested = references.iter().any(|&(id, _)| layout.fields[id].rows().len() > 1);
    let is_free = |part: &Term| is_index(part) && (is_nested || longest.first() != Some(part));
    if are_free(longest)
        && references.iter().all(goes_along)
        && !plain.all().into_iter().any(is_free)
    {
        return Some(plain.rewritten(&|part| is_index(part).then(|| Term::Name(USUAL[0].into()))));
    }
    let mut used: Vec<&Term> = Vec::new();
    for part in subscripts(&term) {
        if is_index(part) && !used.contains(&part) {
            used.push(part);
        }
    }
    let renamed = used
        .iter()
        .zip(USUAL)
        .fold(term.clone(), |term, (old, new)| term.with(old, &Term::Name(new.into())));
    Some(renamed).filter(|it| !it.all().into_iter().any(is_index))
}

/// Whether the subscripts run over every place.
pub fn are_free(subscripts: &[Term]) -> bool {
    let is_new = |(place, it): (usize, &Term)| {
        matches!(it, Term::Name(_)) && !subscripts[..place].contains(it)
    };
    subscripts.iter().enumerate().all(is_new)
}

/// With its indices moved, so that the first name has them without an offset.
fn from_one(term: &Term) -> Term {
    let first =
        term.all().into_iter().find(|it| it.is("_")).map_or(&[][..], |it| &it.parts().1[1..]);
    let moved = first.iter().fold(term.clone(), |term, subscript| match subscript.offset() {
        (Some(index), offset) if is_index(index) => term.with(index, &index.plus(-offset)),
        _ => term,
    });
    moved.rewritten(&|part| {
        part.is("_")
            .then(|| Term::call("_", Vec::from_iter(part.parts().1.iter().map(|it| it.plus(0)))))
    })
}
