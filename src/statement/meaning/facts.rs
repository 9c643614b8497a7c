//! What a claim comes to, in the forms that a manifest has.

use super::indices::{self, are_free, is_index, is_range, reference};
use super::subjects::claims;
use super::{Names, letters};
use crate::manifest::written::Key;
use crate::statement::language::Term;
use crate::statement::layout::{Field, FieldId};

#[derive(Clone, PartialEq)]
pub enum Fact {
    /// It becomes bounds if it can.
    Condition(Term),
    Letters(FieldId, String),
    Words(FieldId, Vec<String>),
    /// The least and the most digits after the point.
    Decimals(FieldId, usize, usize),
    /// An entry of `distinct`, `increasing` or `nondecreasing`.
    Listed(Key, Vec<FieldId>),
    DistinctInRow(FieldId),
    Shape(Vec<FieldId>, String),
    /// A shape of the edges, which are found by their bounds, and the sentence of prose that says so.
    Graph(String, Option<usize>),
    /// The most that a term adds up to in one input.
    Sum(Term, i128),
}

impl Names<'_> {
    /// The facts of each claim that a term makes. Nothing unless all of it is understood.
    pub fn facts(&self, term: &Term, sentence: &[Term]) -> Option<Vec<Vec<Fact>>> {
        let claims = claims(&indices::marked(term, sentence, self), &|what| self.unnamed(what))?;
        claims.iter().map(|claim| self.of_claim(claim)).collect()
    }

    /// The fields that are said to be strings. Samples of digits cannot show that.
    pub fn strings(&self, sentence: &[Term]) -> Vec<FieldId> {
        let marked = sentence.iter().map(|term| indices::marked(term, sentence, self));
        let claims: Vec<_> = marked.filter_map(|term| claims(&term, &|what| self.unnamed(what))).flatten().collect();
        let subjects = claims.iter().flat_map(Term::all).filter(|it| ["string", "letters", "letter"].contains(&it.parts().0));
        let subjects = subjects.filter_map(|it| it.parts().1.first()).map(|it| match it.as_variable() {
            Some((name, _)) => self.resolve(it).or_else(|| self.resolve(&Term::Name(name.into()))),
            None => self.resolve(it),
        });
        let fields = subjects.flatten().flatten().filter_map(|it| it.fields().first().copied());
        fields.filter(|&id| !self.layout.is_size(id) && !self.field(id).is_tag()).collect()
    }

    /// Each name that is not in the input, and that stands for the length of a string, with that length.
    pub fn aliases(&self, sentence: &[Term]) -> Vec<(Term, Term)> {
        let claims = sentence.iter().filter_map(|term| claims(term, &|what| self.unnamed(what))).flatten();
        let alias = |claim: Term| match claim.parts() {
            ("=", [length, name @ Term::Name(own)] | [name @ Term::Name(own), length]) if length.is("len") || length.is("abs") => {
                self.resolve(name).is_none().then(|| (Term::Name(own.clone()), length.clone()))
            }
            _ => None,
        };
        claims.filter_map(alias).collect()
    }

    fn of_claims(&self, claims: &[Term]) -> Option<Vec<Fact>> {
        Some(claims.iter().map(|claim| self.of_claim(claim)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn of_claim(&self, claim: &Term) -> Option<Vec<Fact>> {
        match claim.parts() {
            _ if is_range(claim) => Some(Vec::new()),
            ("and", parts) | ("or", parts @ [_]) => self.of_claims(parts),
            ("implies", [given, then]) if is_range(given) => self.of_claim(then),
            ("within", [tags, parts @ ..]) => {
                let tags: Vec<_> = tags.parts().1.iter().map(letters::text).collect::<Option<_>>()?;
                Names { tags: &tags, ..*self }.of_claims(parts)
            }
            ("equal", strings @ [_, _, ..]) => {
                let lengths: Vec<_> = strings.iter().map(|it| Term::call("len", [it.clone()])).collect();
                self.of_claims(&Vec::from_iter(lengths.windows(2).map(|pair| Term::call("=", pair))))
            }
            ("spans", [subject, values]) => {
                let run = if values.is("run") { values } else { values.parts().1.first()? };
                let set = Term::call("set", [run.clone()]);
                self.of_claim(&Term::call("∈", [subject.clone(), if run.is("run") { set } else { Term::call("set", values.parts().1) }]))
            }
            ("occurs", [subject, value, limits]) => {
                let count = Term::call("count", [subject.clone(), value.clone()]);
                self.of_claim(&limits.with(&Term::Name("times".into()), &count))
            }
            ("present", [tag]) => {
                let count = Term::call("count", [self.unnamed(&Term::Text("tag".into()))?.pop()?, tag.clone()]);
                Some(vec![Fact::Condition(Term::call(">=", [count, Term::int(1)]))])
            }
            ("graph", [Term::Text(shape)]) => Some(vec![Fact::Graph(shape.clone(), self.sentence)]),
            (head @ ("distinct" | "differ"), subjects) => {
                let each: Vec<_> = subjects.iter().map(|it| self.resolve(it)).collect::<Option<_>>()?;
                self.distinct(&each.concat(), head == "differ")
            }
            _ => {
                let each = self.resolve(claim).filter(|it| !it.is_empty())?;
                Some(each.iter().map(|it| self.of_resolved(it)).collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }

    fn field(&self, id: FieldId) -> &Field {
        &self.layout.fields[id]
    }

    /// The field that a term means each value of.
    fn whole(&self, term: &Term) -> Option<FieldId> {
        let term = if term.is("row") || term.is("letter") { &term.parts().1[0] } else { term };
        let (id, subscripts) = reference(term)?;
        let is_everywhere = subscripts.iter().all(|it| it.offset().0.is_some_and(is_index)) || are_free(subscripts);
        is_everywhere.then_some(id)
    }

    fn of_resolved(&self, claim: &Term) -> Option<Vec<Fact>> {
        let is_placed = claim.fields().iter().all(|&id| self.field(id).place.is_some());
        match claim.parts() {
            ("integer" | "string" | "real", [subject]) => return self.whole(subject).map(|_| Vec::new()),
            _ if !is_placed => return None,
            // The first may come of an alias, and the second of `a_i ≠ a_j` over `a_1 a_2`.
            ("=" | "!=", [a, b]) if a == b => return Some(Vec::new()),
            // We write no number with a leading zero.
            ("unpadded", [subject]) if !self.field(self.whole(subject)?).is_text => return Some(Vec::new()),
            ("unpadded", [subject]) => {
                return self.of_resolved(&Term::call("!=", [Term::call("first", [subject.clone()]), Term::Text("0".into())]));
            }
            // "n characters" with no space between them are one string.
            ("single", [subject]) => {
                let id = self.whole(subject)?;
                if subject.is("letter") || reference(subject).is_some_and(|it| it.1.len() > self.field(id).depth()) {
                    return Some(Vec::new());
                }
                let is_single = self.field(id).width.is_none() && self.field(id).seen.iter().all(|it| it.len() == 1);
                let length = Term::call("=", [Term::call("len", [Term::Field(id)]), Term::int(1)]);
                return (is_single || self.field(id).width.is_some()).then(|| Vec::from_iter(is_single.then_some(Fact::Condition(length))));
            }
            ("ranks", [subject]) => return self.ranks(self.whole(subject)?),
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
            ("shape", [subject, Term::Text(shape)]) => one(Fact::Shape(self.columns(subject)?, shape.clone())),
            (order @ ("increasing" | "nondecreasing" | "decreasing" | "nonincreasing"), [subject]) => {
                self.ordered(order, self.whole(subject)?).map(|fact| vec![fact])
            }
            ("<" | "<=", [a, b]) if list_of_neighbours(a, b).is_some_and(|id| !self.field(id).is_text) => {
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

    fn columns(&self, subject: &Term) -> Option<Vec<FieldId>> {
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
        let is_in_grid = |&id: &FieldId| self.field(id).length.is_some() && self.field(id).depth() > 1;
        let is_wanted = self.layout.cases.is_some() || fields.iter().all(is_size);
        is_wanted && !term.is("row") && !fields.iter().any(is_in_grid) && !term.is("count")
    }

    /// With `len` for the bars around a string, and with subscripts for `letter`.
    fn measured(&self, term: &Term) -> Term {
        term.rewritten(&|part| {
            let (head, [operand]) = part.parts() else { return None };
            let (id, subscripts) = reference(if operand.is("row") { &operand.parts().1[0] } else { operand })?;
            let field = self.field(id);
            let all = |count: usize| ["i", "j", "k"].into_iter().take(count).map(|it| Term::Name(it.into()));
            match head {
                "abs" | "len" if field.is_text && subscripts.len() <= field.depth() => {
                    Some(Term::call("len", [if operand.is("row") { Term::Field(id) } else { operand.clone() }]))
                }
                "len" => field.length.clone(),
                "letter" if field.is_text && subscripts.len() <= field.depth() && are_free(subscripts) => {
                    Some(Term::call("_", Vec::from_iter([Term::Field(id)].into_iter().chain(all(field.depth() + 1)))))
                }
                "first" if field.is_text && subscripts.is_empty() => {
                    let places = all(field.depth()).chain([Term::int(1)]);
                    Some(Term::call("_", Vec::from_iter([Term::Field(id)].into_iter().chain(places))))
                }
                "letter" => Some(operand.clone()),
                "row" if field.depth() < 2 => Some(operand.clone()),
                _ => None,
            }
        })
    }

    fn conditions(&self, claim: &Term) -> Option<Vec<Fact>> {
        let bound = |sign, subject: &Term, limit: &Term| Fact::Condition(Term::call(sign, [subject.clone(), limit.clone()]));
        let is_tag = |term: &Term| term.as_field().is_some_and(|id| self.field(id).is_tag());
        // Each of its values, and no longer each row.
        let claim = &claim.rewritten(&|part| match part.parts() {
            ("sum" | "count" | "any", _) => Some(part.clone()),
            ("total", [term]) if self.layout.cases.is_none() => Some(Term::call("sum", [term.clone()])),
            ("row", [field]) => Some(field.clone()),
            _ => None,
        });
        let choices = letters::choices(claim);
        Some(match (claim.parts(), choices) {
            // The tags are those that the statement shows.
            (("<=" | "<" | ">=" | "∈", [a, b]), _) if (is_tag(a) && b.is_constant()) || (is_tag(b) && a.is_constant()) => Vec::new(),
            (("∈", [subject, set]), _) if matches!(set.parts().1, [run] if run.is("run")) => {
                let ends = set.parts().1[0].parts().1;
                vec![bound(">=", subject, &ends[0]), bound("<=", subject, &ends[1])]
            }
            (_, Some((subject, choices))) if subject.as_field().is_some_and(|id| !self.field(id).is_text) => {
                let values = choices.iter().map(|it| it.parse().ok()).collect::<Option<Vec<i128>>>()?;
                let [least, most] = [*values.iter().min()?, *values.iter().max()?];
                let set = Term::call("set", Vec::from_iter(values.iter().map(|&it| Term::int(it))));
                let has_gaps = most.checked_sub(least)? >= values.len() as i128;
                let ends = [bound(">=", subject, &Term::int(least)), bound("<=", subject, &Term::int(most))];
                ends.into_iter().chain(has_gaps.then(|| bound("∈", subject, &set))).collect()
            }
            _ => [claim.clone()].into_iter().chain(hull(claim)).map(Fact::Condition).collect(),
        })
    }

    /// A permutation counts from 1, or from 0 if the samples do.
    fn ranks(&self, id: FieldId) -> Option<Vec<Fact>> {
        let field = self.field(id);
        let first = i128::from(field.seen.iter().all(|it| it != "0"));
        let bounds = [(">=", Term::int(first)), ("<=", field.count()?.plus(first - 1))];
        Some(bounds.map(|(sign, end)| Fact::Condition(Term::call(sign, [Term::Field(id), end]))).into())
    }

    fn ordered(&self, order: &str, id: FieldId) -> Option<Fact> {
        let at = |offset| Term::call("_", [Term::Field(id), Term::Name("i".into()).plus(offset)]);
        match order {
            "increasing" => Some(Fact::Listed(Key::Increasing, vec![id])),
            "nondecreasing" => Some(Fact::Listed(Key::Nondecreasing, vec![id])),
            _ if self.field(id).depth() != 1 => None,
            _ => Some(Fact::Condition(Term::call(if order == "decreasing" { ">" } else { ">=" }, [at(0), at(1)]))),
        }
    }

    /// `is_in_step` is for words that may speak of one row, as in "u and v differ".
    fn distinct(&self, subjects: &[Term], is_in_step: bool) -> Option<Vec<Fact>> {
        if let [only] = subjects {
            let only = if only.is("letter") { &only.parts().1[0] } else { only };
            let columns = self.columns(only)?;
            let is_by_row = only.is("row") && self.field(columns[0]).depth() > 1;
            return Some(vec![if is_by_row { Fact::DistinctInRow(columns[0]) } else { Fact::Listed(Key::Distinct, columns) }]);
        }
        let is_single = |id: FieldId| self.field(id).depth() == 0 || (is_in_step && self.field(id).length.is_none());
        if !subjects.iter().flat_map(Term::fields).all(is_single) {
            return None;
        }
        let pairs = subjects.iter().enumerate().flat_map(|(place, a)| subjects[..place].iter().map(move |b| [b.clone(), a.clone()]));
        let pairs = pairs.map(|pair| Term::call("!=", pair)).filter(|it| self.is_on_one_line(it));
        Some(pairs.map(|it| self.of_resolved(&it)).collect::<Option<Vec<_>>>()?.concat())
    }

    /// `a_i ≠ a_j` and `(u_i, v_i) ≠ (u_j, v_j)`, in their several spellings.
    fn differing_places(&self, claim: &Term) -> Option<Vec<Fact>> {
        let pairs = unequal_pairs(claim)?;
        let sides: Vec<_> = pairs.iter().map(|(a, b)| reference(a).zip(reference(b))).collect::<Option<_>>()?;
        let ((_, here), (_, there)) = *sides.first()?;
        let is_free = |subscripts: &[Term]| subscripts.iter().all(|it| it.offset().0.is_some_and(is_index));
        let is_apart = here.len() == there.len() && here.last()?.offset().0 != there.last()?.offset().0;
        if !(is_apart && is_free(here) && is_free(there) && sides.iter().all(|(a, b)| a.1 == here && b.1 == there)) {
            return None;
        }
        let (own, others): (Vec<_>, Vec<_>) = sides.iter().map(|(a, b)| (a.0, b.0)).unzip();
        let is_unordered = claim.all().iter().any(|it| it.is("set"));
        Some(vec![match own[..] {
            [u, v] if others == [v, u] || (is_unordered && others == own) => Fact::Shape(own, "simple".into()),
            _ if own != others || here.len() > self.field(own[0]).depth().max(1) => return None,
            [only] if here.len() == 2 && here[0] == there[0] => Fact::DistinctInRow(only),
            _ => Fact::Listed(Key::Distinct, own),
        }])
    }
}

/// The bounds that hold in every alternative, as in "a = -1 or 1 ≤ a ≤ n".
fn hull(claim: &Term) -> Vec<Term> {
    let ("or", alternatives) = claim.parts() else { return Vec::new() };
    let Some(subject) = claim.fields().into_iter().max().map(Term::Field) else { return Vec::new() };
    let side = |is_high: bool| {
        let end = |relation: &Term| match (relation.parts(), is_high) {
            (("=", [own, end]), _) | (("<=" | "<", [own, end]) | (">=" | ">", [end, own]), true) if *own == subject => Some(end.clone()),
            (("<=" | "<", [end, own]) | (">=" | ">", [own, end]), false) if *own == subject => Some(end.clone()),
            _ => None,
        };
        let ends: Vec<_> = alternatives.iter().map(|it| it.parts().1.iter().find_map(end)).collect::<Option<_>>()?;
        let outermost = ends.into_iter().reduce(|a, b| Term::call(if is_high { "max" } else { "min" }, [a, b]))?;
        Some(Term::call(if is_high { "<=" } else { ">=" }, [subject.clone(), outermost]))
    };
    [false, true].into_iter().filter_map(side).collect()
}

/// The pairs of which at least one must differ.
fn unequal_pairs(claim: &Term) -> Option<Vec<(&Term, &Term)>> {
    match claim.parts() {
        ("!=", [a, b]) if a.is("tuple") || a.is("set") => Some(a.parts().1.iter().zip(b.parts().1).collect()),
        ("!=", [a, b]) => Some(vec![(a, b)]),
        ("or", parts) | ("and", parts @ [_]) => Some(parts.iter().map(unequal_pairs).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

/// The list of which these are an item and the next.
fn list_of_neighbours(a: &Term, b: &Term) -> Option<FieldId> {
    let ((id, here), (other, there)) = reference(a).zip(reference(b))?;
    let ((last, row), (next, same)) = here.split_last().zip(there.split_last())?;
    (id == other && are_free(here) && row == same && *next == last.plus(1)).then_some(id)
}
