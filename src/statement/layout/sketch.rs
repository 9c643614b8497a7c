//! One line of a picture of the input.

use crate::statement::language::{Kind, MAX_TOKENS, Parser, Term, Token, formula, pictured};
use crate::statement::page::{Span, Text, is_sentence};

/// A name this long, alone on its lines, stands for a query or a case.
const SHORTEST_PLACEHOLDER: usize = 3;

/// Vertical dots have neither a tag nor names.
#[derive(Clone, Default)]
pub struct Sketch {
    pub tag: Option<String>,
    pub stretches: Vec<Stretch>,
}

/// Neighbours of one name, such as `a_1 a_2 … a_n`.
#[derive(Clone)]
pub struct Stretch {
    pub name: String,
    /// The subscripts of each.
    pub members: Vec<Vec<Term>>,
    pub has_dots: bool,
}

impl Sketch {
    pub fn of_picture(lines: &[Text]) -> Option<Vec<Self>> {
        if lines.iter().any(|line| is_sentence(line)) {
            return None;
        }
        let lines = lines.iter().map(|line| pictured(line)).filter(|tokens| !tokens.is_empty());
        let mut picture: Vec<_> =
            lines.map(|tokens| Self::parse(&tokens)).collect::<Option<_>>()?;
        split_subscripts(&mut picture);
        (!picture.is_empty()).then_some(picture)
    }

    /// The first formula or code in a text that shows a kind of line, such as `1 l r`.
    pub fn form_in(text: &[Span]) -> Option<Self> {
        let is_prose = |span: &Span| matches!(span, Span::Words(words) if !words.trim().is_empty());
        let mut forms = text.split(is_prose).filter_map(|spans| match spans {
            [Span::Code(code)] => Self::of_code(code),
            _ => Self::parse(&pictured(spans)).filter(|it| !it.stretches.is_empty()),
        });
        forms.find(|it| it.tag.is_some())
    }

    /// Its first word is its tag.
    pub fn of_code(code: &str) -> Option<Self> {
        let (tag, rest) = code.trim().split_once(' ').unwrap_or((code.trim(), ""));
        Self::parse(&[vec![Token::new(Kind::Code, tag)], formula(rest)].concat())
    }

    fn parse(tokens: &[Token]) -> Option<Self> {
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        if tokens.iter().all(|token| ["…", ":", ".", "*"].iter().any(|dots| token.is_sign(dots)))
        {
            return Some(Self::default());
        }
        let has_tag = tokens[0].kind != Kind::Name;
        let mut parser = Parser::new(&tokens[usize::from(has_tag)..]);
        let mut stretches: Vec<Stretch> = Vec::new();
        while !parser.rest.is_empty() {
            if parser.take_any(&["…", "."]).is_some() {
                stretches.last_mut()?.has_dots = true;
            } else if !parser.take(",") {
                let variable = parser.variable()?;
                let (name, subscripts) = variable.as_variable()?;
                let members = vec![subscripts.to_vec()];
                match stretches.last_mut() {
                    Some(last)
                        if last.name == name
                            && !last.members[0].is_empty()
                            && !subscripts.is_empty() =>
                    {
                        last.members.extend(members)
                    }
                    _ => stretches.push(Stretch { name: name.into(), members, has_dots: false }),
                }
            }
        }
        let is_whole = stretches.iter().all(|it| !it.has_dots || it.members.len() > 1);
        is_whole.then(|| Self { tag: has_tag.then(|| tokens[0].text.clone()), stretches })
    }

    pub fn is_dots(&self) -> bool {
        self.tag.is_none() && self.stretches.is_empty()
    }

    /// A subscript of its first name that could number a row.
    pub fn row_number(&self) -> Option<i128> {
        self.stretches.first()?.members[0].iter().find_map(Term::as_int)
    }

    /// Whether both could be rows of one table.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_like = |(a, b): (&Stretch, &Stretch)| {
            a.name.eq_ignore_ascii_case(&b.name)
                && !a.members[0].is_empty()
                && !b.members[0].is_empty()
        };
        !self.is_dots()
            && self.stretches.len() == other.stretches.len()
            && self.stretches.iter().zip(&other.stretches).all(is_like)
    }

    pub fn is_placeholder(&self) -> bool {
        let [only] = &self.stretches[..] else { return false };
        only.members.len() == 1 && only.name.len() >= SHORTEST_PLACEHOLDER
    }
}

impl Stretch {
    /// Which subscript tells this row from another.
    pub fn place_of_difference(&self, other: &Self) -> usize {
        self.members[0].iter().zip(&other.members[0]).position(|(a, b)| a != b).unwrap_or(0)
    }

    /// That of a list, in which one of the `columns` means the value in the same row.
    pub fn length(&self, columns: &[&str]) -> Option<Term> {
        let length = self.members.last()?.last()?.minus(self.members[0].last()?).plus(1);
        let column = |part: &Term| {
            part.as_variable().map(|it| it.0.to_owned()).filter(|it| columns.contains(&&**it))
        };
        Some(length.rewritten(&|part| column(part).map(Term::Name)))
    }
}

/// A name that opens as `s_{11}` has two subscripts with no comma between them.
fn split_subscripts(picture: &mut [Sketch]) {
    let mut firsts: Vec<(String, bool)> = Vec::new();
    for stretch in picture.iter_mut().flat_map(|line| &mut line.stretches) {
        firsts.push((stretch.name.clone(), stretch.members[0] == [Term::int(11)]));
        if firsts.iter().find(|(name, _)| *name == stretch.name).is_some_and(|it| it.1) {
            stretch.members.iter_mut().for_each(|subscripts| *subscripts = halves(subscripts));
        }
    }
}

fn halves(subscripts: &[Term]) -> Vec<Term> {
    match subscripts {
        [Term::Number(digits)] => digits.chars().map(|it| Term::Number(it.into())).collect(),
        [Term::Name(letters)] => letters.chars().map(|it| Term::Name(it.into())).collect(),
        [product] if product.is("*") => product.parts().1.to_vec(),
        _ => subscripts.to_vec(),
    }
}
