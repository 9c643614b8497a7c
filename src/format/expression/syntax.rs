//! The text of a bound or a condition as a tree, before its names mean anything.

use crate::text::clip;

/// No statement needs more, and the parser's recursion stays shallow.
const MAX_CHARACTERS: usize = 300;
/// Those that begin like another come first.
const SIGNS: [&str; 19] = [
    "<=", ">=", "==", "!=", "//", "**", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]",
    ",",
];
pub const COMPARISONS: [&str; 6] = ["<=", ">=", "==", "!=", "<", ">"];

#[derive(Clone, Debug, PartialEq)]
pub enum Syntax<'a> {
    Number(&'a str),
    /// Without its quotes. A backslash is a letter like any other.
    Text(&'a str),
    Name(&'a str),
    Call(&'a str, Vec<Self>),
    Index(Box<[Self; 2]>),
    /// Any operator between two operands, `and` and `or` included.
    Sign(&'a str, Box<[Self; 2]>),
    Not(Box<Self>),
}

type Parsed<'a> = Result<Syntax<'a>, String>;

impl<'a> Syntax<'a> {
    pub fn parse(text: &'a str) -> Parsed<'a> {
        if text.len() > MAX_CHARACTERS {
            return Err(format!("it is longer than {MAX_CHARACTERS} characters"));
        }
        let mut parser = Parser { rest: text.trim() };
        let syntax = parser.either()?;
        if parser.rest.is_empty() { Ok(syntax) } else { Err(parser.unexpected()) }
    }

    fn sign(sign: &'a str, a: Self, b: Self) -> Self {
        Self::Sign(sign, [a, b].into())
    }

    /// The parts that `and` joins.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Sign("and", parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            whole => vec![whole],
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn either(&mut self) -> Parsed<'a> {
        self.chain(&["or"], Self::both)
    }

    fn both(&mut self) -> Parsed<'a> {
        self.chain(&["and"], Self::negation)
    }

    fn negation(&mut self) -> Parsed<'a> {
        if self.take("not") { Ok(Syntax::Not(self.negation()?.into())) } else { self.comparison() }
    }

    /// `a < b < c` becomes `a < b and b < c`.
    fn comparison(&mut self) -> Parsed<'a> {
        let mut left = self.sum()?;
        if self.take("in") {
            return self.membership(&left);
        }
        if self.take("not") {
            self.expect("in")?;
            return Ok(Syntax::Not(self.membership(&left)?.into()));
        }
        let mut links = Vec::new();
        while let Some(sign) = self.take_any(&COMPARISONS) {
            let right = self.sum()?;
            links.push(Syntax::sign(sign, left, right.clone()));
            left = right;
        }
        Ok(links.into_iter().reduce(|a, b| Syntax::sign("and", a, b)).unwrap_or(left))
    }

    /// `x in (1, 2)` becomes `x == 1 or x == 2`, and so does a letter in a text.
    fn membership(&mut self, item: &Syntax<'a>) -> Parsed<'a> {
        let members = match self.take_any(&["(", "["]) {
            Some(bracket) => self.list(if bracket == "(" { ")" } else { "]" })?,
            None => match self.atom()? {
                Syntax::Text(text) => text.split_inclusive(|_| true).map(Syntax::Text).collect(),
                _ => Vec::new(),
            },
        };
        let tests = members.into_iter().map(|member| Syntax::sign("==", item.clone(), member));
        let wanted = "`in` takes values such as (1, 2), or letters such as 'ab'";
        tests.reduce(|a, b| Syntax::sign("or", a, b)).ok_or_else(|| wanted.into())
    }

    fn sum(&mut self) -> Parsed<'a> {
        self.chain(&["+", "-"], Self::product)
    }

    fn product(&mut self) -> Parsed<'a> {
        self.chain(&["*", "/", "//", "%"], Self::signed)
    }

    fn chain(&mut self, signs: &[&str], operand: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        let mut left = operand(self)?;
        while let Some(sign) = self.take_any(signs) {
            left = Syntax::sign(sign, left, operand(self)?);
        }
        Ok(left)
    }

    /// A sign applies after a power, so `-10^9` is negative.
    fn signed(&mut self) -> Parsed<'a> {
        if self.take("-") {
            return Ok(Syntax::sign("-", Syntax::Number("0"), self.signed()?));
        }
        self.take("+");
        let mut base = self.atom()?;
        while self.take("[") {
            base = Syntax::Index([base, self.either()?].into());
            self.expect("]")?;
        }
        match self.take_any(&["^", "**"]) {
            Some(_) => Ok(Syntax::sign("^", base, self.signed()?)),
            None => Ok(base),
        }
    }

    fn atom(&mut self) -> Parsed<'a> {
        if self.take("(") {
            let inner = self.either()?;
            return self.expect(")").map(|()| inner);
        }
        let token = self.peek();
        let atom = match token.chars().next() {
            Some('0'..='9') => Syntax::Number(token),
            Some('\'' | '"') => Syntax::Text(&token[1..token.len() - 1]),
            Some(first) if first.is_ascii_alphabetic() => Syntax::Name(token),
            _ => return Err(self.unexpected()),
        };
        self.take(token);
        match atom {
            Syntax::Name(name) if self.take("(") => Ok(Syntax::Call(name, self.list(")")?)),
            atom => Ok(atom),
        }
    }

    fn list(&mut self, end: &str) -> Result<Vec<Syntax<'a>>, String> {
        let mut items = vec![self.either()?];
        while self.take(",") {
            items.push(self.either()?);
        }
        self.expect(end).map(|()| items)
    }

    /// The next token; empty at the end, and before anything that is none.
    fn peek(&self) -> &'a str {
        let rest = self.rest;
        let word = |from: usize| {
            let is_inside = |letter: &u8| letter.is_ascii_alphanumeric() || b"_.".contains(letter);
            from + rest.bytes().skip(from).take_while(is_inside).count()
        };
        let length = match rest.chars().next() {
            Some(quote @ ('\'' | '"')) => rest[1..].find(quote).map_or(0, |end| end + 2),
            // As in 1e-9.
            Some('0'..='9') if rest[word(0) - 1..].starts_with("e-") => word(word(0) + 1),
            _ => SIGNS.iter().find(|&sign| rest.starts_with(sign)).map_or(word(0), |it| it.len()),
        };
        &rest[..length]
    }

    fn take_any(&mut self, wanted: &[&str]) -> Option<&'a str> {
        let token = Some(self.peek()).filter(|token| wanted.contains(token))?;
        self.rest = self.rest[token.len()..].trim_start();
        Some(token)
    }

    fn take(&mut self, wanted: &str) -> bool {
        self.take_any(&[wanted]).is_some()
    }

    fn expect(&mut self, wanted: &str) -> Result<(), String> {
        if self.take(wanted) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn unexpected(&self) -> String {
        let hint = match self.rest.chars().next() {
            None => return "it ends too soon".into(),
            Some('=') => "; equality is ==",
            Some('&' | '|' | '!') => "; write and, or, not, and % for a bit",
            Some('\'' | '"') if self.peek().is_empty() => "; its quote is not closed",
            Some('≤' | '≥' | '≠' | '×' | '−') => "; write <=, >=, !=, * and -",
            _ => "",
        };
        format!("\"{}\" is out of place{hint}", clip(self.rest, 40))
    }
}
