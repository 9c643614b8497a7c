//! An expression as text: for a statement, or for the Python of an exported validator.

use super::operator::Operator::{self, *};
use super::{Expression, Int};

struct Style<'a, V> {
    name: &'a dyn Fn(V) -> String,
    number: fn(Int) -> String,
    sign: fn(Operator) -> Sign,
}

enum Sign {
    /// With how tightly it binds.
    Infix(&'static str, u8),
    Call(&'static str),
    /// A call that gets each operand as a function.
    Lazy(&'static str),
}

const SUM: u8 = 4;
const PRODUCT: u8 = 5;
const POWER: u8 = 6;

fn usual_sign(operator: Operator) -> Sign {
    match operator {
        Or => Sign::Infix(" or ", 1),
        And => Sign::Infix(" and ", 2),
        Less => Sign::Infix(" < ", 3),
        AtMost => Sign::Infix(" <= ", 3),
        Equal => Sign::Infix(" == ", 3),
        Unequal => Sign::Infix(" != ", 3),
        Add => Sign::Infix("+", SUM),
        Subtract => Sign::Infix("-", SUM),
        Multiply => Sign::Infix("*", PRODUCT),
        Divide => Sign::Infix("/", PRODUCT),
        Power => Sign::Infix("^", POWER),
        Min => Sign::Call("min"),
        Max => Sign::Call("max"),
        Remainder => Sign::Call("remainder"),
        Xor => Sign::Call("operator.xor"),
        Gcd => Sign::Call("math.gcd"),
    }
}

impl<V: Copy> Expression<V> {
    /// As a statement would print it.
    pub fn spell(&self, name: &dyn Fn(V) -> String) -> String {
        self.render(&Style { name, number: spell_number, sign: usual_sign }, 0)
    }

    /// The functions that it calls are in `export/validator.py`.
    pub fn to_python(&self, name: &dyn Fn(V) -> String) -> String {
        let sign = |operator| match operator {
            Divide => Sign::Call("quotient"),
            Power => Sign::Call("power"),
            // Both sides are evaluated, since a clause holds wherever one does not exist.
            And => usual_sign(Min),
            Or => Sign::Lazy("either"),
            other => usual_sign(other),
        };
        self.render(&Style { name, number: |number| number.to_string(), sign }, 0)
    }

    /// In parentheses if it binds less tightly than `least`.
    fn render(&self, style: &Style<V>, least: u8) -> String {
        let (text, precedence) = match self {
            Self::Variable(variable) => return (style.name)(*variable),
            Self::Constant(constant) => match (style.number)(*constant) {
                text if text.contains('-') => (text, SUM),
                text if text.contains('^') => (text, POWER),
                text => return text,
            },
            Self::Binary(operator, operands) => match ((style.sign)(*operator), &**operands) {
                (Sign::Call(name), [a, b]) => {
                    return format!("{name}({}, {})", a.render(style, 0), b.render(style, 0));
                }
                (Sign::Lazy(name), [a, b]) => {
                    return format!(
                        "{name}(lambda: {}, lambda: {})",
                        a.render(style, 0),
                        b.render(style, 0)
                    );
                }
                (Sign::Infix(sign, own), [a, b]) => {
                    let left = own + u8::from(*operator == Power || operator.is_comparison());
                    (format!("{}{sign}{}", a.render(style, left), b.render(style, own + 1)), own)
                }
            },
        };
        if precedence < least { format!("({text})") } else { text }
    }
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
