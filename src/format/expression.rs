//! The arithmetic of lengths, bounds and sums, such as `min(n*(n-1)/2, 1e5)`.

use super::{FieldId, Int, Span};

/// No statement needs more, and the parser's recursion stays shallow.
const MAX_CHARACTERS: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Constant(Int),
    Variable(Variable),
    Binary(Operator, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Field(FieldId),
    /// `i`: the number of the row, counted from 1.
    Row,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Results past the range of an [`Int`] stay at its ends, which no bound allows.
    fn apply(self, a: Int, b: Int) -> Int {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide if b < 0 => Self::Divide.apply(a.saturating_neg(), b.saturating_neg()),
            Self::Divide => a.checked_div_euclid(b).unwrap_or(0),
            Self::Power => a.saturating_pow(b.clamp(0, u32::MAX.into()) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }

    /// How tightly it binds.
    fn precedence(self) -> u8 {
        match self {
            Self::Add | Self::Subtract => 1,
            Self::Multiply | Self::Divide => 2,
            Self::Power => 3,
            Self::Min | Self::Max => 4,
        }
    }
}

impl Expression {
    /// `resolve` gives the variable with a name, or says why there is none.
    pub fn parse(
        text: &str,
        resolve: &dyn Fn(&str) -> Result<Variable, String>,
    ) -> Result<Self, String> {
        let text: String = text.split_whitespace().collect();
        if text.len() > MAX_CHARACTERS {
            return Err(format!("it is longer than {MAX_CHARACTERS} characters"));
        }
        let mut parser = Parser { rest: &text, resolve };
        let expression = parser.sum()?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.unexpected()) }
    }

    pub fn field(field: FieldId) -> Self {
        Self::Variable(Variable::Field(field))
    }

    pub fn binary(operator: Operator, a: Self, b: Self) -> Self {
        match (operator, &a, &b) {
            // These have no integer result, and are kept so that `undefined` can say so.
            (Operator::Divide, _, Self::Constant(0))
            | (Operator::Power, _, Self::Constant(..0)) => Self::Binary(operator, [a, b].into()),
            (_, Self::Constant(a), Self::Constant(b)) => Self::Constant(operator.apply(*a, *b)),
            _ => Self::Binary(operator, [a, b].into()),
        }
    }

    pub fn minus_one(self) -> Self {
        Self::binary(Operator::Subtract, self, Self::Constant(1))
    }

    #[inline(always)]
    pub fn evaluate(&self, value: &impl Fn(Variable) -> Int) -> Int {
        match self {
            Self::Constant(constant) => *constant,
            Self::Variable(variable) => value(*variable),
            Self::Binary(operator, operands) => Self::apply(*operator, operands, value),
        }
    }

    /// Apart from `evaluate`, so that the usual plain bound costs no call.
    #[inline(never)]
    fn apply(operator: Operator, [a, b]: &[Self; 2], value: &impl Fn(Variable) -> Int) -> Int {
        operator.apply(a.evaluate(value), b.evaluate(value))
    }

    /// A span that holds every value of the expression, given one for each variable.
    pub fn range(&self, span: &dyn Fn(Variable) -> Span) -> Span {
        let (operator, [a, b]) = match self {
            Self::Constant(constant) => return *constant..=*constant,
            Self::Variable(variable) => return span(*variable),
            Self::Binary(operator, operands) => (*operator, &**operands),
        };
        let (left_low, left_high) = a.range(span).into_inner();
        let (right_low, right_high) = b.range(span).into_inner();
        if operator == Operator::Power && left_low < 0 {
            let size = left_low.saturating_neg().max(left_high);
            let greatest = operator.apply(size, right_high).max(1);
            return -greatest..=greatest;
        }
        // Each operator rises or falls steadily in each operand, so the extremes are at corners.
        let mut corners = [
            operator.apply(left_low, right_low),
            operator.apply(left_low, right_high),
            operator.apply(left_high, right_low),
            operator.apply(left_high, right_high),
        ];
        corners.sort_unstable();
        corners[0]..=corners[3]
    }

    /// Why the expression may have no integer value, if that can happen.
    pub fn undefined(&self, span: &dyn Fn(Variable) -> Span) -> Option<&'static str> {
        let Self::Binary(operator, operands) = self else { return None };
        let right = operands[1].range(span);
        match operator {
            Operator::Divide if right.contains(&0) => Some("it may divide by zero"),
            Operator::Power if *right.start() < 0 => Some("its exponent may be negative"),
            _ => operands.iter().find_map(|operand| operand.undefined(span)),
        }
    }

    pub fn mentions(&self, is_wanted: &dyn Fn(Variable) -> bool) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(variable) => is_wanted(*variable),
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.mentions(is_wanted)),
        }
    }

    pub fn names(&self, field: FieldId) -> bool {
        self.mentions(&|variable| variable == Variable::Field(field))
    }

    /// The fields that it names, in input order.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields = match self {
            Self::Constant(_) | Self::Variable(Variable::Row) => Vec::new(),
            Self::Variable(Variable::Field(field)) => vec![*field],
            Self::Binary(_, operands) => operands.iter().flat_map(Self::fields).collect(),
        };
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// The last of [`Self::fields`].
    pub fn last_field(&self) -> Option<FieldId> {
        match self {
            Self::Constant(_) | Self::Variable(Variable::Row) => None,
            Self::Variable(Variable::Field(field)) => Some(*field),
            Self::Binary(_, operands) => operands.iter().filter_map(Self::last_field).max(),
        }
    }

    /// As a statement would print it.
    pub fn spell(&self, name: &dyn Fn(Variable) -> String) -> String {
        self.render(&Notation { name, number: spell_number, divide: "/", power: "^" }, 0)
    }

    pub fn to_python(&self, name: &dyn Fn(Variable) -> String) -> String {
        let number = |number: Int| number.to_string();
        self.render(&Notation { name, number, divide: "//", power: "**" }, 0)
    }

    /// In parentheses if it binds less tightly than `least`.
    fn render(&self, notation: &Notation, least: u8) -> String {
        let (text, precedence) = match self {
            Self::Variable(variable) => return (notation.name)(*variable),
            Self::Constant(constant) => {
                let text = (notation.number)(*constant);
                let precedence = if text.contains('-') {
                    Operator::Subtract.precedence()
                } else if text.contains('^') {
                    Operator::Power.precedence()
                } else {
                    u8::MAX
                };
                (text, precedence)
            }
            Self::Binary(operator, operands) => {
                let [a, b] = &**operands;
                let own = operator.precedence();
                let infix = |sign: &str, left: u8| {
                    format!("{}{sign}{}", a.render(notation, left), b.render(notation, own + 1))
                };
                let call = |name: &str| {
                    format!("{name}({}, {})", a.render(notation, 0), b.render(notation, 0))
                };
                let text = match operator {
                    Operator::Add => infix("+", own),
                    Operator::Subtract => infix("-", own),
                    Operator::Multiply => infix("*", own),
                    Operator::Divide => infix(notation.divide, own),
                    Operator::Power => infix(notation.power, own + 1),
                    Operator::Min => call("min"),
                    Operator::Max => call("max"),
                };
                (text, own)
            }
        };
        if precedence < least { format!("({text})") } else { text }
    }
}

struct Notation<'a> {
    name: &'a dyn Fn(Variable) -> String,
    number: fn(Int) -> String,
    divide: &'a str,
    power: &'a str,
}

/// Large round numbers as powers, such as `10^9` and `2^31-1`.
pub fn spell_number(number: Int) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let size = number.unsigned_abs();
    match size {
        ..100_000 => number.to_string(),
        _ if size == 10_u128.pow(size.ilog10()) => format!("{sign}10^{}", size.ilog10()),
        _ if number > 0 && (size + 1).is_power_of_two() => format!("2^{}-1", size.ilog2() + 1),
        _ => number.to_string(),
    }
}

struct Parser<'a> {
    rest: &'a str,
    resolve: &'a dyn Fn(&str) -> Result<Variable, String>,
}

type Parsed = Result<Expression, String>;

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Parsed {
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::signed)
    }

    fn chain(&mut self, signs: [(char, Operator); 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, operator)) = signs.into_iter().find(|&(sign, _)| self.take(sign)) {
            left = Expression::binary(operator, left, operand(self)?);
        }
        Ok(left)
    }

    /// A sign applies after a power, so `-10^9` is negative.
    fn signed(&mut self) -> Parsed {
        if self.take('-') {
            let zero = Expression::Constant(0);
            return Ok(Expression::binary(Operator::Subtract, zero, self.signed()?));
        }
        self.take('+');
        let base = self.atom()?;
        if self.take('^') {
            return Ok(Expression::binary(Operator::Power, base, self.signed()?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Parsed {
        if self.take('(') {
            let inner = self.sum()?;
            return self.close(inner);
        }
        let word = self.word();
        match word.chars().next() {
            None => Err(self.unexpected()),
            Some('0'..='9') => {
                literal(word).map(Expression::Constant).ok_or(format!("{word} is no integer"))
            }
            Some(_) if matches!(word, "min" | "max") && self.take('(') => {
                let operator = if word == "min" { Operator::Min } else { Operator::Max };
                let mut result = self.sum()?;
                while self.take(',') {
                    result = Expression::binary(operator, result, self.sum()?);
                }
                self.close(result)
            }
            Some(_) => (self.resolve)(word).map(Expression::Variable),
        }
    }

    fn word(&mut self) -> &'a str {
        let is_inside = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
        let length = self.rest.find(|letter| !is_inside(letter)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        word
    }

    fn close(&mut self, inner: Expression) -> Parsed {
        if self.take(')') { Ok(inner) } else { Err(self.unexpected()) }
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self) -> String {
        match self.rest {
            "" => "it ends too soon".into(),
            rest => format!("\"{rest}\" is out of place; the signs are + - * / ^, min and max"),
        }
    }
}

/// `1000`, `1_000`, `1e3` or `2.5e5`.
fn literal(word: &str) -> Option<Int> {
    let word = word.replace('_', "");
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}").parse::<Int>().ok()?.checked_mul(Int::checked_pow(10, zeros)?)
}

#[cfg(test)]
mod tests {
    use super::{Expression, Variable};

    fn parse(text: &str) -> Result<Expression, String> {
        Expression::parse(text, &|name| match name {
            "n" => Ok(Variable::Field(0)),
            _ => Err(format!("no {name}")),
        })
    }

    #[test]
    fn signs_bind_as_in_a_statement_and_division_rounds_down() {
        for (text, value_at_7, spelled) in [
            ("2*10^5", 200_000, "200000"),
            ("-10^9", -1_000_000_000, "-10^9"),
            ("2^3^2", 512, "512"),
            ("2.5e3 + 1_000", 3500, "3500"),
            ("n * (n - 1) / 2", 21, "n*(n-1)/2"),
            ("(1 - n) / 4", -2, "(1-n)/4"),
            ("n / -2", -4, "n/(-2)"),
            ("10 - n - (1 - n)", 9, "10-n-(1-n)"),
            ("max(1, min(n, 5, 1e5))", 5, "max(1, min(min(n, 5), 10^5))"),
            ("n * (2^31 - 1)", 7 * 2_147_483_647, "n*(2^31-1)"),
        ] {
            let expression = parse(text).unwrap();
            assert_eq!(expression.evaluate(&|_| 7), value_at_7, "{text}");
            assert_eq!(expression.spell(&|_| "n".into()), spelled);
            assert_eq!(parse(spelled).unwrap(), expression);
        }
    }

    #[test]
    fn the_range_holds_every_value() {
        for text in ["n*(n-1)/2", "(n-3)^2", "(0-n)^3", "2^max(n,0)-n", "100/(n+5)", "min(n,2)*n"] {
            let expression = parse(text).unwrap();
            let range = expression.range(&|_| -4..=6);
            assert!((-4..=6).all(|n| range.contains(&expression.evaluate(&|_| n))), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, message) in
            [("n+", "ends too soon"), ("2n", "2n is no integer"), ("m", "no m"), ("n%2", "\"%2\"")]
        {
            assert!(parse(text).unwrap_err().contains(message), "{text}");
        }
        assert_eq!(parse("5/n").unwrap().undefined(&|_| 0..=3), Some("it may divide by zero"));
        assert_eq!(parse("5/n").unwrap().undefined(&|_| 1..=3), None);
    }
}
