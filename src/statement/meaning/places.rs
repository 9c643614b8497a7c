//! Claims that tie the places of a list together: they differ, or they are in order.

use super::Fact;
use crate::manifest::written::Key;
use crate::statement::language::Term;
use crate::statement::layout::indices::{are_free, is_index, reference};
use crate::statement::layout::{FieldId, Names};

impl Names<'_> {
    pub(super) fn ordered(&self, order: &str, id: FieldId) -> Option<Fact> {
        let at = |offset| Term::call("_", [Term::Field(id), Term::Name("i".into()).plus(offset)]);
        match order {
            "increasing" => Some(Fact::Listed(Key::Increasing, vec![id])),
            "nondecreasing" => Some(Fact::Listed(Key::Nondecreasing, vec![id])),
            _ if self.field(id).depth() != 1 => None,
            _ => Some(Fact::Condition(Term::call(
                if order == "decreasing" { ">" } else { ">=" },
                [at(0), at(1)],
            ))),
        }
    }

    /// That its values differ, apart from gaps, which the samples show as 0 or -1.
    pub(super) fn gapped(&self, id: FieldId) -> Option<Vec<Fact>> {
        let field = self.field(id);
        let has_gaps = field.depth() == 1 && field.seen.iter().any(|it| it == "0" || it == "-1");
        let places = ["i", "j"].map(|index| Term::Name(index.into()));
        let values = places.clone().map(|place| Term::call("_", [Term::Field(id), place]));
        let is_gap = Term::call("<=", [values[0].clone(), Term::int(0)]);
        let either = [Term::call("=", places), is_gap, Term::call("!=", values)];
        Some(Vec::from_iter(has_gaps.then(|| Fact::Condition(Term::call("or", either)))))
    }

    /// `is_in_step` is for words that may speak of one row, as in "u and v differ".
    pub(super) fn distinct(&self, subjects: &[Term], is_in_step: bool) -> Option<Vec<Fact>> {
        if let [only] = subjects {
            let only = only.inside(&["letter"]);
            let columns = self.columns(only)?;
            let is_by_row = only.is("row") && self.field(columns[0]).depth() > 1;
            return Some(vec![if is_by_row {
                Fact::DistinctInRow(columns[0])
            } else {
                Fact::Listed(Key::Distinct, columns)
            }]);
        }
        let is_single = |id: FieldId| {
            self.field(id).depth() == 0 || (is_in_step && self.field(id).length.is_none())
        };
        if !subjects.iter().flat_map(Term::fields).all(is_single) {
            return None;
        }
        let pairs = subjects
            .iter()
            .enumerate()
            .flat_map(|(place, a)| subjects[..place].iter().map(move |b| [b.clone(), a.clone()]));
        let pairs = pairs.map(|pair| Term::call("!=", pair)).filter(|it| self.is_on_one_line(it));
        Some(pairs.map(|it| self.of_resolved(&it)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// `a_i ≠ a_j` and `(u_i, v_i) ≠ (u_j, v_j)`, in their several spellings.
    pub(super) fn differing_places(&self, claim: &Term) -> Option<Vec<Fact>> {
        let pairs = unequal_pairs(claim)?;
        let sides: Vec<_> =
            pairs.iter().map(|(a, b)| reference(a).zip(reference(b))).collect::<Option<_>>()?;
        let ((_, here), (_, there)) = *sides.first()?;
        let is_free =
            |subscripts: &[Term]| subscripts.iter().all(|it| it.offset().0.is_some_and(is_index));
        let is_apart =
            here.len() == there.len() && here.last()?.offset().0 != there.last()?.offset().0;
        if !(is_apart
            && is_free(here)
            && is_free(there)
            && sides.iter().all(|(a, b)| a.1 == here && b.1 == there))
        {
            return None;
        }
        let (own, others): (Vec<_>, Vec<_>) = sides.iter().map(|(a, b)| (a.0, b.0)).unzip();
        let is_unordered = claim.all().iter().any(|it| it.is("set"));
        Some(vec![match own[..] {
            [u, v] if others == [v, u] || (is_unordered && others == own) => {
                Fact::Shape(own, "simple undirected".into())
            }
            _ if own != others || here.len() > self.field(own[0]).depth().max(1) => return None,
            [only] if here.len() == 2 && here[0] == there[0] => Fact::DistinctInRow(only),
            _ => Fact::Listed(Key::Distinct, own),
        }])
    }
}

/// The pairs of which at least one must differ.
fn unequal_pairs(claim: &Term) -> Option<Vec<(&Term, &Term)>> {
    match claim.parts() {
        ("!=", [a, b]) if a.is("tuple") || a.is("set") => {
            Some(a.parts().1.iter().zip(b.parts().1).collect())
        }
        ("!=", [a, b]) => Some(vec![(a, b)]),
        ("or", parts) | ("and", parts @ [_]) => {
            Some(parts.iter().map(unequal_pairs).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// The list of which these are an item and the next.
pub fn list_of_neighbours(a: &Term, b: &Term) -> Option<FieldId> {
    let ((id, here), (other, there)) = reference(a).zip(reference(b))?;
    let ((last, row), (next, same)) = here.split_last().zip(there.split_last())?;
    (id == other && are_free(here) && row == same && *next == last.plus(1)).then_some(id)
}
