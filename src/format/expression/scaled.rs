//! From syntax to integer arithmetic. A decimal or a fraction is an integer over a constant, so
//! nothing is ever rounded by chance.

use super::operator::Operator::{self, *};
use super::syntax::Syntax;
use super::{Expression, Int};

/// The number `value / unit`.
#[derive(Clone, Debug)]
pub struct Scaled<V> {
    pub value: Expression<V>,
    /// Positive.
    pub unit: Int,
}

pub type Lowered<V> = Result<Scaled<V>, String>;

/// What the words of an expression mean.
pub trait Meaning<V> {
    /// Whether there are fractions. If not, `/` rounds down.
    fn is_exact(&self) -> bool;
    /// Nothing for plain arithmetic.
    fn own(&mut self, syntax: &Syntax) -> Option<Lowered<V>>;
}

impl<V: Copy> Scaled<V> {
    pub fn whole(value: Expression<V>) -> Self {
        Self { value, unit: 1 }
    }

    pub fn of(syntax: &Syntax, meaning: &mut impl Meaning<V>) -> Lowered<V> {
        if let Some(own) = meaning.own(syntax) {
            return own;
        }
        match syntax {
            Syntax::Number(word) => match literal(word) {
                Some(number) if number.unit == 1 || meaning.is_exact() => Ok(number),
                Some(_) => {
                    Err(format!("{word} is no integer; a field with a point goes in `decimals`"))
                }
                _ if meaning.is_exact() => Err(format!("{word} is no number within ±10^38")),
                _ => Err(format!("{word} is no integer")),
            },
            Syntax::Call(name @ ("min" | "max"), operands) => {
                let operator = if *name == "min" { Min } else { Max };
                let mut operands = operands.iter().map(|operand| Self::of(operand, meaning));
                let first = operands.next().expect("a call has an operand")?;
                operands.try_fold(first, |result, next| result.with(operator, next?))
            }
            Syntax::Call("abs", operands) if operands.len() == 1 => {
                let operand = Self::of(&operands[0], meaning)?;
                let opposite = Self::whole(Expression::Constant(0)).with(Subtract, operand.clone());
                operand.with(Max, opposite?)
            }
            Syntax::Sign(sign @ ("+" | "-" | "*" | "/" | "//" | "^"), operands) => {
                let (a, b) = (Self::of(&operands[0], meaning)?, Self::of(&operands[1], meaning)?);
                match *sign {
                    "+" => a.with(Add, b),
                    "-" => a.with(Subtract, b),
                    "*" => a.times(b),
                    "/" if meaning.is_exact() => a.times(b.inverse()?),
                    "^" => a.power(b, meaning.is_exact()),
                    _ => a.with(Divide, b),
                }
            }
            Syntax::Sign(sign, _) | Syntax::Call(sign, _) => Err(format!(
                "\"{sign}\" is out of place; the signs are + - * / ^, min, max and abs"
            )),
            _ => Err("it must be a number; conditions go in `require`".into()),
        }
    }

    /// For an operator that needs its operands in one unit.
    pub fn with(self, operator: Operator, other: Self) -> Lowered<V> {
        let unit = product(self.unit / Gcd.apply(self.unit, other.unit), other.unit)?;
        let value = Expression::binary(operator, self.rounded_down(unit), other.rounded_down(unit));
        Ok(Self { value, unit: if operator == Divide || operator.is_test() { 1 } else { unit } })
    }

    fn times(self, other: Self) -> Lowered<V> {
        let unit = product(self.unit, other.unit)?;
        Ok(Self { value: self.value.times(other.value), unit })
    }

    fn inverse(self) -> Lowered<V> {
        match self.value {
            Expression::Constant(0) => Err("it divides by zero".into()),
            Expression::Constant(value) => Ok(Self {
                value: Expression::Constant(self.unit * value.signum()),
                unit: value.saturating_abs(),
            }),
            _ => Err("/ is exact here, and takes a constant; multiply out, or write //".into()),
        }
    }

    fn power(self, exponent: Self, is_exact: bool) -> Lowered<V> {
        match (exponent.value, exponent.unit) {
            (Expression::Constant(times @ -127..0), 1) if is_exact => {
                self.inverse()?.power(Self::whole(Expression::Constant(-times)), is_exact)
            }
            (times, 1) if self.unit == 1 => {
                Ok(Self::whole(Expression::binary(Power, self.value, times)))
            }
            (Expression::Constant(times @ 0..128), 1) => Ok(Self {
                value: Expression::binary(Power, self.value, Expression::Constant(times)),
                unit: (0..times).try_fold(1, |unit, _| product(unit, self.unit))?,
            }),
            _ => Err("an exponent must be an integer, and that of a fraction a constant".into()),
        }
    }

    /// How many `1 / unit` it is.
    pub fn rounded_down(self, unit: Int) -> Expression<V> {
        self.rounded(unit, false)
    }

    pub fn rounded(self, unit: Int, is_up: bool) -> Expression<V> {
        let common = Gcd.apply(unit, self.unit);
        let value = self.value.times(Expression::Constant(unit / common));
        match self.unit / common {
            1 => value,
            divisor => {
                let lifted = value.plus(if is_up { divisor - 1 } else { 0 });
                Expression::binary(Divide, lifted, Expression::Constant(divisor))
            }
        }
    }
}

fn product(a: Int, b: Int) -> Result<Int, String> {
    a.checked_mul(b).ok_or_else(|| "it has more than 38 digits after the point".into())
}

fn literal<V>(word: &str) -> Option<Scaled<V>> {
    let (digits, zeros) = digits_of(word)?;
    let power = Int::checked_pow(10, zeros.unsigned_abs())?;
    let digits: Int = digits.parse().ok()?;
    let (value, unit) = if zeros < 0 { (digits, power) } else { (digits.checked_mul(power)?, 1) };
    let common = Gcd.apply(value, unit);
    Some(Scaled { value: Expression::Constant(value / common), unit: unit / common })
}

/// `1000`, `1_000`, `2.5e5` or `0.25`, as digits and the power of ten that they count.
pub fn digits_of(word: &str) -> Option<(String, i32)> {
    let word = word.replace('_', "");
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<i32>().ok()?.checked_sub(fraction.len() as i32)?;
    let digits = format!("{whole}{fraction}");
    digits.bytes().all(|digit| digit.is_ascii_digit()).then_some((digits, zeros))
}
