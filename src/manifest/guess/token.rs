//! What a token looks like. Numbers are only as a program would print them, since `007` is a string.

use crate::format::Int;

/// Beyond these, an integer is long, and a fraction is none that a format has.
const MOST_DIGITS: usize = 20;
const MOST_DECIMALS: usize = 18;

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    token == "0" || (is_digits(digits) && !digits.starts_with('0'))
}

/// An integer that is not long.
pub fn number(token: &str) -> Option<Int> {
    token.parse().ok().filter(|_| token.len() <= MOST_DIGITS && is_integer(token))
}

pub fn is_long(token: &str) -> bool {
    token.len() > MOST_DIGITS && is_integer(token)
}

/// The digits after the point, if it has one.
pub fn decimals(token: &str) -> Option<usize> {
    let (whole, fraction) = token.split_once('.')?;
    let is_whole = whole == "-0" || number(whole).is_some();
    (is_whole && is_digits(fraction) && fraction.len() <= MOST_DECIMALS).then_some(fraction.len())
}

/// An integer of any length, or a decimal.
pub fn is_numeric(token: &str) -> bool {
    is_integer(token) || decimals(token).is_some()
}

/// Numeric tokens are strings of digits if all are long, or if some are and they keep to 0 and 1 or
/// do without 0.
pub fn are_numbers(tokens: &[&str]) -> bool {
    let are_bits = || tokens.iter().all(|token| token.bytes().all(|it| b"01".contains(&it)));
    let has_zero = || tokens.iter().any(|token| token.contains('0'));
    match tokens.iter().filter(|token| is_long(token)).count() {
        0 => true,
        long => long < tokens.len() && has_zero() && !are_bits(),
    }
}
