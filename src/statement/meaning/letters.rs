//! The claims that say which fields are strings, and what letters or words they are made of.

use super::Fact;
use super::subjects::claims;
use crate::statement::language::Term;
use crate::statement::layout::indices::{are_free, reference};
use crate::statement::layout::{FieldId, Layout, Names};

impl Names<'_> {
    /// The fields that are said to be strings. Samples of digits cannot show that.
    pub fn strings(&self, sentence: &[Term]) -> Vec<FieldId> {
        let marked = sentence.iter().map(|term| self.marked(term, sentence));
        let claims: Vec<_> =
            marked.filter_map(|term| claims(&term, &|what| self.unnamed(what))).flatten().collect();
        let subjects = claims
            .iter()
            .flat_map(Term::all)
            .filter(|it| ["string", "letters", "letter"].contains(&it.parts().0));
        let subjects =
            subjects.filter_map(|it| it.parts().1.first()).map(|it| match it.as_variable() {
                Some((name, _)) => {
                    self.resolve(it).or_else(|| self.resolve(&Term::Name(name.into())))
                }
                None => self.resolve(it),
            });
        let fields = subjects.flatten().flatten().filter_map(|it| it.fields().first().copied());
        fields.filter(|&id| !self.layout.is_size(id) && !self.field(id).is_tag()).collect()
    }

    /// That it is one letter. "n characters" with no space between them are one string already.
    pub(super) fn single(&self, subject: &Term) -> Option<Vec<Fact>> {
        let id = self.whole(subject)?;
        let field = self.field(id);
        let is_letter = reference(subject).is_some_and(|(_, places)| places.len() > field.depth());
        if is_letter || subject.is("letter") || field.width.is_some() {
            return Some(Vec::new());
        }
        Some(vec![has_one_letter(id)])
    }

    /// Each name that is not in the input, and that stands for the length of a string, with that
    /// length.
    pub fn aliases(&self, sentence: &[Term]) -> Vec<(Term, Term)> {
        let claims =
            sentence.iter().filter_map(|term| claims(term, &|what| self.unnamed(what))).flatten();
        let alias = |claim: Term| match claim.parts() {
            ("=", [length, name @ Term::Name(own)] | [name @ Term::Name(own), length])
                if length.is("len") || length.is("abs") =>
            {
                self.resolve(name).is_none().then(|| (Term::Name(own.clone()), length.clone()))
            }
            _ => None,
        };
        claims.filter_map(alias).collect()
    }
}

pub fn facts(claim: &Term, layout: &Layout) -> Option<Vec<Fact>> {
    let string = |term: &Term| {
        let (id, subscripts) = reference(term.inside(&["row"]))?;
        let field = &layout.fields[id];
        (field.is_text && are_free(subscripts)).then_some((id, subscripts.len() > field.depth()))
    };
    let letter = |term: &Term| {
        string(term).filter(|&(id, is_letter)| is_letter || layout.fields[id].width.is_some())
    };
    let digits = |id, is_allowed: &dyn Fn(i128) -> bool| {
        let allowed = ('0'..='9').zip(0..).filter(|&(_, value)| is_allowed(value));
        Some(vec![Fact::Letters(id, allowed.map(|it| it.0).collect())])
    };
    match claim.parts() {
        ("letters", [subject, parts @ ..]) => {
            Some(vec![Fact::Letters(string(subject)?.0, alphabet(parts)?)])
        }
        ("among", [subject, parts @ ..]) => {
            let (id, is_letter) = string(subject)?;
            one_of(id, is_letter, alphabet(parts)?.chars().map(String::from).collect(), layout)
        }
        (sign @ ("<" | "<=" | ">" | ">="), [a, b]) => {
            let (id, limit, is_below) = match letter(a) {
                Some((id, _)) => (id, b.constant()?, sign.starts_with('<')),
                None => (letter(b)?.0, a.constant()?, sign.starts_with('>')),
            };
            digits(id, &|value| {
                if value == limit { sign.ends_with('=') } else { (value < limit) == is_below }
            })
        }
        _ => {
            let (subject, choices) = choices(claim)?;
            let (id, is_letter) = string(subject)?;
            one_of(id, is_letter, choices, layout)
        }
    }
}

/// "s_i is a or b" may speak of a letter or of a whole string, and the samples show which.
fn one_of(
    id: FieldId,
    is_letter: bool,
    choices: Vec<String>,
    layout: &Layout,
) -> Option<Vec<Fact>> {
    if choices.iter().any(|it| it.len() != 1) {
        return (!is_letter).then(|| vec![Fact::Words(id, choices)]);
    }
    let field = &layout.fields[id];
    let is_single =
        !is_letter && field.width.is_none() && field.seen.iter().all(|it| it.len() == 1);
    let length = is_single.then(|| has_one_letter(id));
    Some([Fact::Letters(id, choices.concat())].into_iter().chain(length).collect())
}

fn has_one_letter(id: FieldId) -> Fact {
    Fact::Condition(Term::call("=", [Term::call("len", [Term::Field(id)]), Term::int(1)]))
}

/// What a claim says is one of some constants, and those.
pub fn choices(claim: &Term) -> Option<(&Term, Vec<String>)> {
    match claim.parts() {
        ("∈" | "=", [subject, set]) if set.is("set") => {
            Some((subject, set.parts().1.iter().map(text).collect::<Option<_>>()?))
        }
        ("=", [subject, value]) => Some((subject, vec![text(value)?])),
        ("or", parts) | ("and", parts @ [_]) => {
            let each: Vec<_> = parts.iter().map(choices).collect::<Option<_>>()?;
            let subject = each.first()?.0;
            each.iter()
                .all(|it| it.0 == subject)
                .then(|| (subject, each.into_iter().flat_map(|it| it.1).collect()))
        }
        _ => None,
    }
}

pub fn text(term: &Term) -> Option<String> {
    match term {
        Term::Text(text) => Some(text.clone()),
        _ => Some(term.constant()?.to_string()),
    }
}

/// Each part is a letter, or a run of them.
fn alphabet(parts: &[Term]) -> Option<String> {
    let letter = |term: &Term| text(term)?.parse::<char>().ok();
    let letters = |part: &Term| match part.parts() {
        ("run", [first, last]) => Some(String::from_iter(letter(first)?..=letter(last)?)),
        ("set", parts) => alphabet(parts),
        _ => letter(part).map(String::from),
    };
    parts.iter().map(letters).collect::<Option<String>>().filter(|it| it.is_ascii())
}
