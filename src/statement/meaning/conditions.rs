//! Claims that become bounds, or conditions in a manifest's own terms.

use super::{Fact, letters};
use crate::statement::language::Term;
use crate::statement::layout::indices::{are_free, reference};
use crate::statement::layout::{FieldId, Names};

/// Those of a row, of a string in it, and of a letter in that.
const INDICES: [&str; 3] = ["i", "j", "k"];

impl Names<'_> {
    /// With `len` for the bars around a string, and with subscripts for `letter`.
    pub(super) fn measured(&self, term: &Term) -> Term {
        term.rewritten(&|part| {
            let (head, [operand]) = part.parts() else { return None };
            let (id, subscripts) = reference(operand.inside(&["row"]))?;
            let field = self.field(id);
            // A letter of each string, in whichever row.
            let letter = |place: Term| {
                let rows = INDICES.iter().take(field.depth()).map(|&it| Term::Name(it.into()));
                Term::call("_", [vec![Term::Field(id)], rows.collect(), vec![place]].concat())
            };
            let is_string = field.is_text && subscripts.len() <= field.depth();
            match head {
                "abs" | "len" if is_string => {
                    let string = if operand.is("row") { Term::Field(id) } else { operand.clone() };
                    Some(Term::call("len", [string]))
                }
                "len" => field.length.clone(),
                "letter" if is_string && are_free(subscripts) => {
                    Some(letter(Term::Name((*INDICES.get(field.depth())?).into())))
                }
                "first" if is_string && subscripts.is_empty() => Some(letter(Term::int(1))),
                "letter" => Some(operand.clone()),
                "row" if field.depth() < 2 => Some(operand.clone()),
                _ => None,
            }
        })
    }

    pub(super) fn conditions(&self, claim: &Term) -> Option<Vec<Fact>> {
        let bound = |sign, subject: &Term, limit: &Term| {
            Fact::Condition(Term::call(sign, [subject.clone(), limit.clone()]))
        };
        let is_tag = |term: &Term| term.as_field().is_some_and(|id| self.field(id).is_tag());
        // Each of its values, and no longer each row.
        let claim = &claim.rewritten(&|part| match part.parts() {
            ("sum" | "count" | "any", _) => Some(part.clone()),
            ("total", [term]) if self.layout.cases.is_none() => {
                Some(Term::call("sum", [term.clone()]))
            }
            ("row", [field]) => Some(field.clone()),
            _ => None,
        });
        let choices = letters::choices(claim);
        Some(match (claim.parts(), choices) {
            // The tags are those that the statement shows.
            (("<=" | "<" | ">=" | "∈", [a, b]), _)
                if (is_tag(a) && b.is_constant()) || (is_tag(b) && a.is_constant()) =>
            {
                Vec::new()
            }
            (("∈", [subject, set]), _) if matches!(set.parts().1, [run] if run.is("run")) => {
                let ends = set.parts().1[0].parts().1;
                vec![bound(">=", subject, &ends[0]), bound("<=", subject, &ends[1])]
            }
            (_, Some((subject, choices)))
                if subject.as_field().is_some_and(|id| !self.field(id).is_text) =>
            {
                let values =
                    choices.iter().map(|it| it.parse().ok()).collect::<Option<Vec<i128>>>()?;
                let [least, most] = [*values.iter().min()?, *values.iter().max()?];
                let set = Term::call("set", Vec::from_iter(values.iter().map(|&it| Term::int(it))));
                let has_gaps = most.checked_sub(least)? >= values.len() as i128;
                let ends = [
                    bound(">=", subject, &Term::int(least)),
                    bound("<=", subject, &Term::int(most)),
                ];
                ends.into_iter().chain(has_gaps.then(|| bound("∈", subject, &set))).collect()
            }
            _ => [claim.clone()].into_iter().chain(hull(claim)).map(Fact::Condition).collect(),
        })
    }

    /// The bounds of a permutation.
    pub(super) fn ranks(&self, id: FieldId) -> Option<Vec<Fact>> {
        let field = self.field(id);
        let first = field.first_label();
        let bounds = [(">=", Term::int(first)), ("<=", field.count()?.plus(first - 1))];
        let bound = |(sign, end)| Fact::Condition(Term::call(sign, [Term::Field(id), end]));
        Some(bounds.map(bound).into())
    }
}

/// The bounds that hold in every alternative, as in "a = -1 or 1 ≤ a ≤ n".
fn hull(claim: &Term) -> Vec<Term> {
    let ("or", alternatives) = claim.parts() else { return Vec::new() };
    let Some(subject) = claim.fields().into_iter().max().map(Term::Field) else {
        return Vec::new();
    };
    let side = |is_high: bool| {
        let end = |relation: &Term| match (relation.parts(), is_high) {
            (("=", [own, end]), _)
            | (("<=" | "<", [own, end]) | (">=" | ">", [end, own]), true)
                if *own == subject =>
            {
                Some(end.clone())
            }
            (("<=" | "<", [end, own]) | (">=" | ">", [own, end]), false) if *own == subject => {
                Some(end.clone())
            }
            _ => None,
        };
        let ends: Vec<_> = alternatives
            .iter()
            .map(|it| it.parts().1.iter().find_map(end))
            .collect::<Option<_>>()?;
        let outermost = ends
            .into_iter()
            .reduce(|a, b| Term::call(if is_high { "max" } else { "min" }, [a, b]))?;
        Some(Term::call(if is_high { "<=" } else { ">=" }, [subject.clone(), outermost]))
    };
    [false, true].into_iter().filter_map(side).collect()
}
