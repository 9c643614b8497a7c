//! Terms in the two syntaxes of a manifest: expressions, and conditions.

use crate::statement::language::Term;
use crate::statement::layout::{FieldId, Layout};
use crate::text::join;

/// From the loosest binding to the tightest.
const LEVELS: [&[&str]; 7] = [
    &["or"],
    &["and"],
    &["not"],
    &["<", "<=", ">", ">=", "=", "!=", "∈"],
    &["+", "-"],
    &["*", "/", "//", "%"],
    &["^"],
];

pub struct Speller<'a> {
    pub layout: &'a Layout,
    /// The name of each field.
    pub names: Vec<String>,
    /// For each string, its length: a name, or an expression.
    pub lengths: Vec<Term>,
}

impl Speller<'_> {
    /// For bounds, lengths and sums. A string stands for its length, and `/` rounds down.
    pub fn expression(&self, term: &Term) -> Option<String> {
        Some(self.spelled(&self.measured(term), 0)?.replace(' ', "").replace("//", "/"))
    }

    pub fn measured(&self, term: &Term) -> Term {
        let length = |term: &Term| {
            term.as_field()
                .filter(|&id| self.layout.fields[id].is_text)
                .map(|id| self.measured(&self.lengths[id]))
        };
        term.rewritten(&|part| match part.parts() {
            ("len" | "abs", [text]) => length(text),
            _ => length(part),
        })
    }

    pub fn condition(&self, term: &Term) -> Option<String> {
        self.spelled(term, 0)
    }

    fn spelled(&self, term: &Term, outer: usize) -> Option<String> {
        if let Some(simpler) = self.simplified(term) {
            return self.spelled(&simpler, outer);
        }
        let (head, operands) = term.parts();
        let all = |terms: &[Term], level| {
            terms.iter().map(|it| self.spelled(it, level)).collect::<Option<Vec<_>>>()
        };
        let level = LEVELS.iter().position(|heads| heads.contains(&head));
        let text = match (term, level, operands) {
            (Term::Number(text), ..) => term.constant().map_or(text.clone(), number),
            (Term::Name(name), ..) => name.clone(),
            (Term::Text(text), ..) => quoted(text)?,
            (Term::Field(id), ..) => self.names[*id].clone(),
            (_, Some(level), [only]) => format!(
                "{}{}",
                if head == "not" { "not " } else { head },
                self.spelled(only, level + 2)?
            ),
            (_, Some(level), [first, rest @ ..]) => {
                let sign = match head {
                    "=" => " == ".into(),
                    "∈" => " in ".into(),
                    "^" => head.into(),
                    _ => format!(" {head} "),
                };
                join(
                    [
                        vec![self.spelled(first, level + usize::from(head == "^"))?],
                        all(rest, level + 1)?,
                    ]
                    .concat(),
                    &sign,
                )
            }
            (_, _, [field, places @ ..]) if head == "_" => {
                format!("{}[{}]", self.spelled(field, 0)?, join(all(places, 0)?, "]["))
            }
            _ if head == "set" => format!("({})", join(all(operands, 0)?, ", ")),
            _ if "min max abs gcd len sum count any is_prime".split(' ').any(|it| it == head) => {
                format!("{head}({})", join(all(operands, 0)?, ", "))
            }
            _ => return None,
        };
        Some(if level.is_some_and(|own| own < outer) { format!("({text})") } else { text })
    }

    /// The same in the forms that a manifest has.
    fn simplified(&self, term: &Term) -> Option<Term> {
        let call = |head, a: &Term, b: &Term| Term::call(head, [a.clone(), b.clone()]);
        let is_single =
            |term: &Term| term.fields().iter().all(|&id| self.layout.fields[id].depth() == 0);
        Some(match term.parts() {
            ("and" | "or", [only]) => only.clone(),
            ("sum", [only]) if is_single(only) => only.clone(),
            ("implies", [given, then]) => call("or", &Term::call("not", [given.clone()]), then),
            ("prime", operands) => Term::call("is_prime", operands),
            ("row", [grid]) => call("_", grid, &Term::Name("i".into())),
            ("floor", [share]) if share.is("/") => Term::call("//", share.parts().1),
            ("ceil", [share]) if share.is("/") => {
                let [above, below] = share.parts().1 else { return None };
                call("//", &above.add(&below.plus(-1)), below)
            }
            (sign @ ("=" | "!="), [a, b]) if a.is("tuple") && b.is("tuple") => {
                let each = a.parts().1.iter().zip(b.parts().1).map(|(a, b)| call(sign, a, b));
                Term::call(if sign == "=" { "and" } else { "or" }, Vec::from_iter(each))
            }
            (head @ ("=" | "!=" | "∈" | "count"), [subject, value]) => {
                let value = Some(self.in_terms_of(subject, value)).filter(|it| it != value)?;
                call(head, subject, &value)
            }
            _ => return None,
        })
    }

    /// A digit is text beside a string, and a number beside a number, however it was typeset.
    fn in_terms_of(&self, subject: &Term, value: &Term) -> Term {
        let subject = subject.inside(&["_", "row"]);
        let is_text = |id: FieldId| self.layout.fields[id].is_text;
        match (value, subject.as_field().is_some_and(is_text)) {
            (Term::Number(digits), true) => Term::Text(digits.clone()),
            (Term::Text(text), false) => text.parse().map_or(value.clone(), Term::int),
            _ if value.is("set") => Term::call(
                "set",
                Vec::from_iter(value.parts().1.iter().map(|it| self.in_terms_of(subject, it))),
            ),
            _ => value.clone(),
        }
    }
}

/// A round one as `2e5`.
pub fn number(value: i128) -> String {
    let digits = value.to_string();
    let first = digits.trim_end_matches('0');
    match digits.len() - first.len() {
        zeros @ 4.. if first.trim_start_matches('-').len() == 1 => format!("{first}e{zeros}"),
        _ => digits,
    }
}

fn quoted(text: &str) -> Option<String> {
    let quote = ['\'', '"'].into_iter().find(|&quote| !text.contains(quote))?;
    Some(format!("{quote}{text}{quote}"))
}
