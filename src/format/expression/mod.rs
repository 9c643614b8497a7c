//! The arithmetic of lengths, bounds, sums and conditions, such as `min(n*(n-1)/2, 1e5)`.

mod operator;
mod render;
mod scaled;
mod syntax;

pub use operator::Operator;
pub use render::spell_number;
pub use scaled::{Lowered, Meaning, Scaled, digits_of};
pub use syntax::{COMPARISONS, Syntax};

use super::{FieldId, Int, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression<V = Variable> {
    Constant(Int),
    Variable(V),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    /// A number, or a column's value in the same row.
    Field(FieldId),
    /// A column's value in the block that lies around these rows.
    Outer(FieldId),
    /// `i`: the number of the row, counted from 1.
    Row,
}

impl Variable {
    pub fn field(self) -> Option<FieldId> {
        match self {
            Self::Field(field) | Self::Outer(field) => Some(field),
            Self::Row => None,
        }
    }
}

impl<V: Copy> Expression<V> {
    pub fn binary(operator: Operator, a: Self, b: Self) -> Self {
        match (operator, &a, &b) {
            // These have no integer result, and are kept so that `undefined` can say so.
            (Operator::Divide, _, Self::Constant(0))
            | (Operator::Power, _, Self::Constant(..0)) => Self::Binary(operator, [a, b].into()),
            (_, Self::Constant(a), Self::Constant(b)) => Self::Constant(operator.apply(*a, *b)),
            _ => Self::Binary(operator, [a, b].into()),
        }
    }

    pub fn plus(self, offset: Int) -> Self {
        match offset {
            0 => self,
            ..0 => Self::binary(Operator::Subtract, self, Self::Constant(-offset)),
            _ => Self::binary(Operator::Add, self, Self::Constant(offset)),
        }
    }

    pub fn times(self, other: Self) -> Self {
        match (self, other) {
            (Self::Constant(1), only) | (only, Self::Constant(1)) => only,
            (a, b) => Self::binary(Operator::Multiply, a, b),
        }
    }

    /// The variable and the constant of `x`, `x+1` or `x-1`.
    pub fn as_offset(&self) -> Option<(V, Int)> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(variable) => Some((*variable, 0)),
            Self::Binary(operator, operands) => match (operator, &**operands) {
                (Operator::Add | Operator::Subtract, [inner, Self::Constant(step)])
                | (Operator::Add, [Self::Constant(step), inner]) => {
                    inner.as_offset().map(|(it, offset)| (it, operator.apply(offset, *step)))
                }
                _ => None,
            },
        }
    }

    #[inline(always)]
    pub fn evaluate(&self, value: &impl Fn(V) -> Int) -> Int {
        match self {
            Self::Constant(constant) => *constant,
            Self::Variable(variable) => value(*variable),
            Self::Binary(operator, operands) => Self::apply(*operator, operands, value),
        }
    }

    /// Apart from `evaluate`, so that the usual plain bound costs no call.
    #[inline(never)]
    fn apply(operator: Operator, [a, b]: &[Self; 2], value: &impl Fn(V) -> Int) -> Int {
        operator.apply(a.evaluate(value), b.evaluate(value))
    }

    /// A span that holds every value of the expression, given one for each variable.
    pub fn range(&self, span: &dyn Fn(V) -> Span) -> Span {
        match self {
            Self::Constant(constant) => *constant..=*constant,
            Self::Variable(variable) => span(*variable),
            Self::Binary(operator, operands) => {
                operator.range(operands[0].range(span), operands[1].range(span))
            }
        }
    }

    /// Why the expression may have no integer value, if that can happen.
    pub fn undefined(&self, span: &dyn Fn(V) -> Span) -> Option<&'static str> {
        let Self::Binary(operator, operands) = self else { return None };
        let right = operands[1].range(span);
        match operator {
            Operator::Divide if right.contains(&0) => Some("it may divide by zero"),
            Operator::Power if *right.start() < 0 => Some("its exponent may be negative"),
            _ => operands.iter().find_map(|operand| operand.undefined(span)),
        }
    }

    pub fn mentions(&self, is_wanted: &dyn Fn(V) -> bool) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(variable) => is_wanted(*variable),
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.mentions(is_wanted)),
        }
    }

    /// From left to right, with repeats.
    pub fn variables(&self) -> Vec<V> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Variable(variable) => vec![*variable],
            Self::Binary(_, operands) => operands.iter().flat_map(Self::variables).collect(),
        }
    }

    /// With an expression in place of each variable.
    pub fn map<W: Copy>(&self, new: &mut impl FnMut(V) -> Expression<W>) -> Expression<W> {
        match self {
            Self::Constant(constant) => Expression::Constant(*constant),
            Self::Variable(variable) => new(*variable),
            Self::Binary(operator, operands) => {
                Expression::binary(*operator, operands[0].map(new), operands[1].map(new))
            }
        }
    }
}

/// Gives the number with a name, or says why there is none. A length is called `len(s)`.
pub type Resolve<'a> = &'a dyn Fn(&str) -> Lowered<Variable>;

struct Names<'a> {
    resolve: Resolve<'a>,
    is_exact: bool,
}

impl Meaning<Variable> for Names<'_> {
    fn is_exact(&self) -> bool {
        self.is_exact
    }

    fn own(&mut self, syntax: &Syntax) -> Option<Lowered<Variable>> {
        match syntax {
            Syntax::Name(name) => Some((self.resolve)(name)),
            Syntax::Call("len", operands) => match operands[..] {
                [Syntax::Name(name)] => Some((self.resolve)(&format!("len({name})"))),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Scaled<Variable> {
    /// White space counts for nothing, so `200 000` is one number.
    pub fn parse(text: &str, resolve: Resolve, is_exact: bool) -> Lowered<Variable> {
        let text: String = text.split_whitespace().collect();
        Self::of(&Syntax::parse(&text)?, &mut Names { resolve, is_exact })
    }
}

impl Expression {
    /// An integer.
    pub fn parse(text: &str, resolve: Resolve) -> Result<Self, String> {
        match Scaled::parse(text, resolve, false)? {
            Scaled { value, unit: 1 } => Ok(value),
            _ => Err("a decimal is no count".into()),
        }
    }

    pub fn field(field: FieldId) -> Self {
        Self::Variable(Variable::Field(field))
    }

    pub fn minus_one(self) -> Self {
        self.plus(-1)
    }

    pub fn names(&self, field: FieldId) -> bool {
        self.mentions(&|variable| variable.field() == Some(field))
    }

    /// The fields that it names, in input order.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields: Vec<_> = self.variables().into_iter().filter_map(Variable::field).collect();
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// The last of [`Self::fields`].
    pub fn last_field(&self) -> Option<FieldId> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(variable) => variable.field(),
            Self::Binary(_, operands) => operands.iter().filter_map(Self::last_field).max(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Expression, Scaled};

    fn parse(text: &str) -> Result<Expression, String> {
        Expression::parse(text, &|name| match name {
            "n" => Ok(Scaled::whole(Expression::field(0))),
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
            [("n+", "ends too soon"), ("2n", "2n is no integer"), ("m", "no m"), ("n%2", "\"%\"")]
        {
            assert!(parse(text).unwrap_err().contains(message), "{text}");
        }
        assert_eq!(parse("5/n").unwrap().undefined(&|_| 0..=3), Some("it may divide by zero"));
        assert_eq!(parse("5/n").unwrap().undefined(&|_| 1..=3), None);
    }
}
