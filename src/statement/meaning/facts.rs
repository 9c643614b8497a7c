//! The facts that a claim comes to.

use super::places::list_of_neighbours;
use super::subjects::claims;
use super::{Fact, letters};
use crate::manifest::written::Key;
use crate::statement::language::Term;
use crate::statement::layout::indices::{self, are_free, is_index, is_range, reference};
use crate::statement::layout::{Field, FieldId, Names};

impl Names<'_> {
    /// The facts of each claim that a term makes, or nothing for one that is not understood.
    pub fn facts(&self, term: &Term, sentence: &[Term]) -> Vec<Option<Vec<Fact>>> {
        match claims(&self.marked(term, sentence), &|what| self.unnamed(what)) {
            Some(claims) => claims.iter().map(|claim| self.of_claim(claim)).collect(),
            None => vec![None],
        }
    }

    fn of_claims(&self, claims: &[Term]) -> Option<Vec<Fact>> {
        Some(claims.iter().map(|claim| self.of_claim(claim)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn of_claim(&self, claim: &Term) -> Option<Vec<Fact>> {
        match claim.parts() {
            _ if is_range(claim) && self.names_only_sizes(claim) => Some(Vec::new()),
            ("and", parts) | ("or", parts @ [_]) => self.of_claims(parts),
            ("implies", [given, then]) if is_range(given) => self.of_claim(then),
            ("within", [tags, parts @ ..]) => {
                let tags: Vec<_> =
                    tags.parts().1.iter().map(letters::text).collect::<Option<_>>()?;
                Names { tags: &tags, ..*self }.of_claims(parts)
            }
            ("equal", strings @ [_, _, ..]) => {
                let lengths =
                    Vec::from_iter(strings.iter().map(|it| Term::call("len", [it.clone()])));
                let ties = lengths.windows(2).map(|pair| Term::call("=", pair));
                self.of_claims(&Vec::from_iter(ties))
            }
            ("spans", [subject, values]) => {
                let values =
                    if values.is("run") { std::slice::from_ref(values) } else { values.parts().1 };
                self.of_claim(&Term::call("∈", [subject.clone(), Term::call("set", values)]))
            }
            ("occurs", [subject, value, limits]) => {
                let count = Term::call("count", [subject.clone(), value.clone()]);
                self.of_claim(&limits.with(&Term::Name("times".into()), &count))
            }
            ("present", [tag]) => {
                let (id, _) = self.layout.placed().rfind(|(_, field)| field.is_tag())?;
                let count = Term::call("count", [Term::Field(id), tag.clone()]);
                Some(vec![Fact::Condition(Term::call(">=", [count, Term::int(1)]))])
            }
            ("graph", [Term::Text(shape)]) => Some(vec![Fact::Graph(shape.clone(), self.sentence)]),
            (head @ ("distinct" | "differ"), subjects) => {
                let each: Vec<_> =
                    subjects.iter().map(|it| self.resolve(it)).collect::<Option<_>>()?;
                // A run speaks of all its rows at once.
                let is_in_step = head == "differ" && !subjects.iter().any(|it| it.is("run"));
                self.distinct(&each.concat(), is_in_step)
            }
            _ => {
                let each = self.resolve(claim).filter(|it| !it.is_empty())?;
                let facts = each.iter().map(|it| self.of_resolved(it));
                Some(facts.collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }

    /// Otherwise `p < i` bounds a column that was named without its subscript, and no index.
    fn names_only_sizes(&self, range: &Term) -> bool {
        let mut fields = self.resolve(range).into_iter().flatten().flat_map(|it| it.fields());
        fields.all(|id| self.field(id).depth() == 0 || self.layout.is_size(id))
    }

    pub(super) fn field(&self, id: FieldId) -> &Field {
        &self.layout.fields[id]
    }

    /// The field that a term means each value of.
    pub(super) fn whole(&self, term: &Term) -> Option<FieldId> {
        let (id, subscripts) = reference(term.inside(&["row", "letter"]))?;
        let is_everywhere =
            subscripts.iter().all(|it| it.offset().0.is_some_and(is_index)) || are_free(subscripts);
        is_everywhere.then_some(id)
    }

    pub(super) fn of_resolved(&self, claim: &Term) -> Option<Vec<Fact>> {
        let is_placed = claim.fields().iter().all(|&id| self.field(id).place.is_some());
        match claim.parts() {
            ("integer" | "string" | "real", [subject]) => {
                return self.whole(subject).map(|_| Vec::new());
            }
            _ if !is_placed => return None,
            // The first may come of an alias, and the second of `a_i ≠ a_j` over `a_1 a_2`.
            ("=" | "!=", [a, b]) if a == b => return Some(Vec::new()),
            // We write no number with a leading zero.
            ("unpadded", [subject]) if !self.field(self.whole(subject)?).is_text => {
                return Some(Vec::new());
            }
            ("unpadded", [subject]) => {
                let first = Term::call("first", [subject.clone()]);
                return self.of_resolved(&Term::call("!=", [first, Term::Text("0".into())]));
            }
            ("single", [subject]) => return self.single(subject),
            ("ranks", [subject]) => return self.ranks(self.whole(subject)?),
            ("gapped", [subject]) => return self.gapped(self.whole(subject)?),
            _ => {}
        }
        if let Some(facts) = self.differing_places(claim) {
            return Some(facts);
        }
        let claim = self.measured(&indices::in_step(claim, self.layout)?);
        let one = |fact| Some(vec![fact]);
        match claim.parts() {
            ("decimals", [subject, least, most]) => {
                let [least, most] = [least, most].map(|it| usize::try_from(it.constant()?).ok());
                one(Fact::Decimals(self.whole(subject)?, least?, most?))
            }
            ("shape", [subject, Term::Text(shape)]) => {
                one(Fact::Shape(self.columns(subject)?, shape.clone()))
            }
            (
                order @ ("increasing" | "nondecreasing" | "decreasing" | "nonincreasing"),
                [subject],
            ) => self.ordered(order, self.whole(subject)?).map(|fact| vec![fact]),
            ("<" | "<=", [a, b])
                if list_of_neighbours(a, b).is_some_and(|id| !self.field(id).is_text) =>
            {
                let key = if claim.is("<") { Key::Increasing } else { Key::Nondecreasing };
                one(Fact::Listed(key, vec![list_of_neighbours(a, b)?]))
            }
            ("<" | "<=", [sum, most]) if self.is_over_cases(sum) && most.is_constant() => {
                let term = &sum.parts().1[0];
                one(Fact::Sum(term.clone(), most.constant()? - i128::from(claim.is("<"))))
            }
            _ => match letters::facts(&claim, self.layout) {
                Some(facts) => Some(facts),
                None => self.conditions(&claim),
            },
        }
    }

    pub(super) fn columns(&self, subject: &Term) -> Option<Vec<FieldId>> {
        match subject.parts() {
            ("tuple", parts) => parts.iter().map(|it| self.whole(it)).collect(),
            _ => Some(vec![self.whole(subject)?]),
        }
    }

    /// Where a sum may be over one case or over all, the second allows less.
    fn is_over_cases(&self, sum: &Term) -> bool {
        let ("sum" | "total", [term]) = sum.parts() else { return false };
        let fields = term.fields();
        let is_size = |&id: &FieldId| self.layout.is_size(id) || self.field(id).is_text;
        let is_in_grid =
            |&id: &FieldId| self.field(id).length.is_some() && self.field(id).depth() > 1;
        // A list of constraints speaks of one case, unless it says otherwise.
        let may_be_total = sum.is("total")
            || self.sentence.is_some()
            || fields.iter().all(|&id| self.field(id).depth() == 0);
        let is_wanted = (self.layout.cases.is_some() && may_be_total) || fields.iter().all(is_size);
        is_wanted && !term.is("row") && !fields.iter().any(is_in_grid) && !term.is("count")
    }
}
