//! Integers of up to millions of digits, kept in decimal so that reading and writing stay linear.

use std::cmp::Ordering;
use std::fmt;

use super::Int;
use super::expression::{Syntax, digits_of};

/// The letters of a long number. A case holds it as a word of these.
pub const LETTERS: &str = "0123456789-";
const MINUS: Int = 10;
const MAX_DIGITS: usize = 2_000_000;
/// A power of anything but ten takes quadratic time.
const MAX_POWER_DIGITS: f64 = 50_000.0;
/// A digit times a factor of this size, with a carry, fits in an [`Int`].
const MAX_FACTOR: Int = Int::pow(10, 36);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Long {
    pub is_negative: bool,
    /// The first is the highest, and is 0 only in zero itself.
    pub digits: Vec<u8>,
}

impl Long {
    pub fn new(is_negative: bool, digits: impl IntoIterator<Item = u8>) -> Self {
        let digits: Vec<u8> = digits.into_iter().skip_while(|&digit| digit == 0).collect();
        if digits.is_empty() {
            return Self { is_negative: false, digits: vec![0] };
        }
        Self { is_negative, digits }
    }

    pub fn of(value: Int) -> Self {
        Self::new(value < 0, value.unsigned_abs().to_string().bytes().map(|digit| digit - b'0'))
    }

    /// A stray sign counts as a 9, so only a word that [`Self::word`] gives back is well formed.
    pub fn of_word(word: &[Int]) -> Self {
        let digits = word.strip_prefix(&[MINUS]);
        Self::new(digits.is_some(), digits.unwrap_or(word).iter().map(|&digit| digit.min(9) as u8))
    }

    pub fn word(&self) -> Vec<Int> {
        let digits = self.digits.iter().map(|&digit| Int::from(digit));
        self.is_negative.then_some(MINUS).into_iter().chain(digits).collect()
    }

    /// Of its word.
    pub fn length(&self) -> usize {
        self.digits.len() + usize::from(self.is_negative)
    }

    /// Nothing past 36 digits.
    pub fn small(&self) -> Option<Int> {
        (self.digits.len() <= MAX_FACTOR.ilog10() as usize).then(|| {
            let size = self.digits.iter().fold(0, |size, &digit| 10 * size + Int::from(digit));
            if self.is_negative { -size } else { size }
        })
    }

    /// A constant such as `10^1000-1` or `5*2^300`. Of two operands, one must be small.
    pub fn constant(syntax: &Syntax) -> Option<Self> {
        let (sign, [a, b]) = match syntax {
            Syntax::Number(word) => {
                let (digits, zeros) = digits_of(word)?;
                return Self::new(false, digits.bytes().map(|it| it - b'0')).padded(zeros.into());
            }
            Syntax::Sign(sign, operands) => (*sign, &**operands),
            _ => return None,
        };
        let (a, b) = (Self::constant(a)?, Self::constant(b)?);
        match (sign, a.small(), b.small()) {
            ("+", _, Some(b)) => Some(a.plus(b)),
            ("+", Some(a), _) => Some(b.plus(a)),
            ("-", _, Some(b)) => Some(a.plus(-b)),
            ("-", Some(a), _) => Some(b.times(-1).plus(a)),
            ("*", _, Some(b)) => Some(a.times(b)),
            ("*", Some(a), _) => Some(b.times(a)),
            ("^", Some(10), Some(zeros)) => Self::of(1).padded(zeros),
            ("^", Some(base @ 2..), Some(exponent @ 0..)) => Self::power(base, exponent),
            _ => None,
        }
    }

    fn padded(mut self, zeros: Int) -> Option<Self> {
        let zeros = usize::try_from(zeros).ok().filter(|&zeros| zeros < MAX_DIGITS)?;
        self.digits.extend(std::iter::repeat_n(0, zeros));
        Some(Self::new(self.is_negative, self.digits))
    }

    fn power(base: Int, exponent: Int) -> Option<Self> {
        ((base as f64).log10() * exponent as f64 <= MAX_POWER_DIGITS).then(|| {
            let power = bigdecimal::num_bigint::BigUint::from(base as u128).pow(exponent as u32);
            Self::new(false, power.to_radix_be(10))
        })
    }

    pub fn plus(&self, step: Int) -> Self {
        match self.small() {
            Some(small) => Self::of(small + step),
            None => self.stretched(1, if self.is_negative { -step } else { step }),
        }
    }

    fn times(&self, factor: Int) -> Self {
        Self::new(self.is_negative != (factor < 0), self.stretched(factor.abs(), 0).digits)
    }

    /// With its size multiplied and then added to, which must not take that below zero.
    fn stretched(&self, factor: Int, mut carry: Int) -> Self {
        let mut old = self.digits.iter().rev();
        let mut digits = Vec::with_capacity(self.digits.len() + 1);
        while carry > 0 || (old.len() > 0 && (carry < 0 || factor != 1)) {
            carry += factor * old.next().map_or(0, |&digit| Int::from(digit));
            digits.push(carry.rem_euclid(10) as u8);
            carry = carry.div_euclid(10);
        }
        Self::new(self.is_negative, old.rev().copied().chain(digits.into_iter().rev()))
    }

    /// From 0 up, for a positive modulus of up to 19 digits.
    pub fn remainder(&self, modulus: Int) -> Int {
        let size = self.digits.chunks(18).fold(0, |high, chunk| {
            chunk.iter().fold(high, |value, &digit| 10 * value + Int::from(digit)) % modulus
        });
        (if self.is_negative { -size } else { size }).rem_euclid(modulus)
    }
}

/// Its text in Python, with a long run of one digit written as a product.
pub fn to_python(number: &Long) -> String {
    const LONG_RUN: usize = 20;
    let text = number.to_string();
    let runs = text.as_bytes().chunk_by(|a, b| a == b).map(|run| match run.len() {
        ..LONG_RUN => String::from_utf8_lossy(run).into_owned(),
        length => format!("' + '{}' * {length} + '", char::from(run[0])),
    });
    format!("'{}'", runs.collect::<String>())
}

impl Ord for Long {
    fn cmp(&self, other: &Self) -> Ordering {
        let sizes = (self.digits.len(), &self.digits).cmp(&(other.digits.len(), &other.digits));
        let values = if self.is_negative { sizes.reverse() } else { sizes };
        other.is_negative.cmp(&self.is_negative).then(values)
    }
}

impl PartialOrd for Long {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Long {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits: String = self.digits.iter().map(|&digit| char::from(b'0' + digit)).collect();
        write!(formatter, "{}{digits}", if self.is_negative { "-" } else { "" })
    }
}

#[test]
fn long_numbers_count_as_integers_do() {
    let constant = |text| Long::constant(&Syntax::parse(text).unwrap()).unwrap();
    assert_eq!(constant("10^50-1").to_string(), "9".repeat(50));
    assert_eq!(constant("1-2e40").to_string(), format!("-1{}", "9".repeat(40)));
    assert_eq!(constant("2^128-1").to_string(), u128::MAX.to_string());
    let values = [-(1 << 125), -7, 0, 9, 10, MAX_FACTOR - 1, MAX_FACTOR, 10 * MAX_FACTOR, 1 << 125];
    for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
        let (long, step) = (Long::of(a), b % 1000);
        assert_eq!(long.cmp(&Long::of(b)), a.cmp(&b));
        assert_eq!(long.plus(step), Long::of(a + step));
        assert_eq!(long.times(step % 3), Long::of(a * (step % 3)));
        assert_eq!(long.remainder(998_244_353), a.rem_euclid(998_244_353));
        assert_eq!(Long::of_word(&long.word()), long);
    }
}
