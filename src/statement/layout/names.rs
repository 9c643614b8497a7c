//! Which fields a name means. `a_i` may be each item of a list, a letter of a string, or each of
//! `a_1 a_2`.

use super::indices::{self, index, is_index};
use super::{Field, FieldId, Index, Layout};
use crate::statement::language::Term;

/// Their operand stands for all of its values at once.
const AGGREGATES: [&str; 7] = ["sum", "total", "count", "any", "min", "max", "gcd"];
/// So that a claim on many like names stays quick.
const MOST_READINGS: usize = 100;

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub layout: &'a Layout,
    /// In prose, the sentence that speaks. A name that is used twice then means the nearer field.
    pub sentence: Option<usize>,
    /// The kinds of line that are spoken of, if not all.
    pub tags: &'a [String],
}

/// A term with fields for names, and the values that this gives to indices.
type Reading = (Term, Vec<(Term, Term)>);

impl Names<'_> {
    /// With the indices of a `sentence` told from the fields.
    pub fn marked(&self, term: &Term, sentence: &[Term]) -> Term {
        let is_field = |name: &str| self.named(name).iter().any(|(_, field)| field.name == name);
        indices::marked(term, sentence, &is_field)
    }

    /// The length of a list, or a count of rows. `i` is the number of the row.
    pub fn count(&self, count: &Term) -> Option<Term> {
        let plain = count.rewritten(&|part| match part.as_variable() {
            Some((name, [Term::Name(_)])) => Some(Term::Name(name.into())),
            _ => None,
        });
        let marked = self.marked(&plain, &[]);
        let [only] = &self.resolve(&marked)?[..] else { return None };
        Some(only.with(&index("i"), &Term::Name("i".into())))
            .filter(|it| !it.all().into_iter().any(is_index))
    }

    /// One term for each field that a name in it may mean. Nothing if a name is unknown.
    pub fn resolve(&self, term: &Term) -> Option<Vec<Term>> {
        let Some(part) = first_open(term) else { return Some(vec![term.clone()]) };
        let mut all = Vec::new();
        for (meaning, values) in self.readings(part).filter(|it| !it.is_empty())? {
            let term = values
                .iter()
                .fold(term.with(part, &meaning), |term, (index, value)| term.with(index, value));
            if self.is_on_one_line(&term) {
                all.extend(self.resolve(&term)?);
            }
            if all.len() > MOST_READINGS {
                return None;
            }
        }
        Some(all)
    }

    pub fn is_on_one_line(&self, term: &Term) -> bool {
        let kinds: Vec<_> =
            term.fields().into_iter().filter_map(|id| self.layout.fields[id].kind()).collect();
        kinds.iter().all(|a| kinds.iter().all(|b| a.0 != b.0 || a.1 == b.1))
    }

    fn readings(&self, part: &Term) -> Option<Vec<Reading>> {
        match (part.as_variable(), part.parts()) {
            (Some((name, [])), _) if self.named(name).is_empty() => {
                let factors = name.chars().map(|letter| Term::Name(letter.into()));
                let product =
                    factors.reduce(|a, b| Term::call("*", [a, b])).filter(|it| it.is("*"));
                Some(vec![(product.filter(|_| name.len() <= 3)?, Vec::new())])
            }
            (Some((name, subscripts)), _) => Some(self.references(name, subscripts)),
            (_, ("run", [first, last])) => self.run(first, last),
            (_, (head, [operand, rest @ ..])) => {
                let each = self.resolve(operand)?;
                let each: Vec<_> = each
                    .iter()
                    .map(|it| indices::in_step(it, self.layout))
                    .collect::<Option<_>>()?;
                let is_added = ["sum", "total"].contains(&head) || each.len() == 1;
                let operand =
                    each.into_iter().reduce(|a, b| Term::call("+", [a, b])).filter(|_| is_added)?;
                let rest = rest
                    .iter()
                    .map(|it| it.is_constant().then(|| it.clone()))
                    .collect::<Option<Vec<_>>>()?;
                Some(vec![(Term::call(head, [vec![operand], rest].concat()), Vec::new())])
            }
            _ => None,
        }
    }

    /// A run is taken for its whole list, or for each row of a grid.
    fn run(&self, first: &Term, last: &Term) -> Option<Vec<Reading>> {
        if !first.is("_") {
            let run = |(a, b): (&Term, &Term)| {
                if a == b { a.clone() } else { Term::call("run", [a.clone(), b.clone()]) }
            };
            let (head, operands) = first.parts();
            let inside =
                Term::call(head, Vec::from_iter(operands.iter().zip(last.parts().1).map(run)));
            return last.is(head).then(|| vec![(inside, Vec::new())]);
        }
        let ((name, from), (_, to)) = (first.as_variable()?, last.as_variable()?);
        let running = |(place, (a, b)): (usize, (&Term, &Term))| {
            if a == b { a.clone() } else { index(&place.to_string()) }
        };
        let subscripts: Vec<_> = from.iter().zip(to).enumerate().map(running).collect();
        let whole = |(reference, values): Reading| {
            let (id, subscripts) = indices::reference(&reference)?;
            let is_given = |place: &Term| from.contains(place) && is_index(place);
            Some(match subscripts {
                [row, column]
                    if is_given(row) && !is_given(column) && !self.layout.fields[id].is_text =>
                {
                    (Term::call("row", [Term::Field(id)]), values)
                }
                _ if !subscripts.iter().all(is_index)
                    || subscripts.last().is_some_and(is_given) =>
                {
                    return None;
                }
                _ => (reference, values),
            })
        };
        self.references(name, &subscripts).into_iter().map(whole).collect()
    }

    /// Statements sometimes change the case of a letter.
    fn named(&self, name: &str) -> Vec<(FieldId, &Field)> {
        let is_spoken_of = |field: &Field| {
            field.kind().is_none_or(|it| self.tags.is_empty() || self.tags.contains(&it.1))
        };
        let fields = self.layout.placed().filter(|(_, field)| is_spoken_of(field));
        let mut found: Vec<_> =
            fields.filter(|(_, field)| field.name.eq_ignore_ascii_case(name)).collect();
        if found.iter().any(|(_, field)| field.name == name) {
            found.retain(|(_, field)| field.name == name);
        }
        found
    }

    fn references(&self, name: &str, subscripts: &[Term]) -> Vec<Reading> {
        let fit = |(id, field)| Some((field, refer(id, field, subscripts)?));
        let mut found: Vec<(&Field, Reading)> =
            self.named(name).into_iter().filter_map(fit).collect();
        let mut prefer = |is_better: &dyn Fn(&Field) -> bool| {
            if found.iter().any(|(field, _)| is_better(field)) {
                found.retain(|(field, _)| is_better(field));
            }
            found.last().map(|(field, _)| field.rows().first().cloned())
        };
        prefer(&|field| field.indices.len() == subscripts.len());
        prefer(&|field| field.indices.iter().zip(subscripts).all(|(a, b)| is_spelled(a, b)));
        if let Some(own) = self.sentence {
            prefer(&|field| field.sentence == own);
            let nearest = prefer(&|field| field.sentence <= own).flatten();
            prefer(&|field| field.rows().first() == nearest.as_ref());
        }
        found.into_iter().map(|(_, reading)| reading).collect()
    }
}

/// The first part that still has the statement's names.
fn first_open(term: &Term) -> Option<&Term> {
    let (head, operands) = term.parts();
    let is_name = term.as_variable().is_some() && !is_index(term);
    if is_name
        || (head == "run"
            && operands.first().is_some_and(|it| it.all().iter().any(|it| it.is("_"))))
    {
        return Some(term);
    }
    let inner = operands.iter().find_map(first_open)?;
    let is_aggregate = AGGREGATES.contains(&head) && (operands.len() == 1 || head == "count");
    Some(if is_aggregate { term } else { inner })
}

/// Whether a subscript is the very one in a field's name, as in `s_x`.
fn is_spelled(own: &Index, subscript: &Term) -> bool {
    match own {
        Index::Fixed(Term::Name(name)) if *subscript == index(name) => true,
        Index::Fixed(own) => {
            own == subscript || own.constant().is_some_and(|it| subscript.constant() == Some(it))
        }
        Index::From(_) => false,
    }
}

/// The field with those of the subscripts that count, each from 1. The last ones are matched first,
/// since a statement may leave out the number of the row, or add that of the case.
fn refer(id: FieldId, field: &Field, subscripts: &[Term]) -> Option<Reading> {
    if subscripts.is_empty() {
        return Some((Term::Field(id), Vec::new()));
    }
    let mut own = field.indices.clone();
    let letter = field.width.as_ref().and_then(|_| own.pop_if(|it| matches!(it, Index::From(_))));
    let counting = own.iter().filter(|it| matches!(it, Index::From(_))).count();
    own.splice(..0, vec![Index::From(1); field.depth().saturating_sub(counting)]);
    let is_letter = field.is_text && subscripts.len() > own.len();
    own.extend(is_letter.then(|| letter.unwrap_or(Index::From(1))));
    let (extra, subscripts) = subscripts.split_at(subscripts.len().saturating_sub(own.len()));
    let unsaid = vec![index("row"); own.len() - subscripts.len()];
    let (mut places, mut values) = (Vec::new(), Vec::new());
    for (own, subscript) in own.iter().zip(unsaid.iter().chain(subscripts)) {
        match own {
            Index::From(first) => places.push(subscript.plus(1 - first)),
            _ if is_spelled(own, subscript) => {}
            Index::Fixed(value) if is_index(subscript) => {
                values.push((subscript.clone(), value.clone()))
            }
            Index::Fixed(_) => return None,
        }
    }
    let kept =
        places.split_off(places.len().saturating_sub(field.depth() + usize::from(is_letter)));
    let reference = match kept.is_empty() {
        true => Term::Field(id),
        false => Term::call("_", [vec![Term::Field(id)], kept].concat()),
    };
    extra.iter().chain(&places).all(is_index).then_some((reference, values))
}
