//! The numbers that a source spells, such as `1e9 + 7` and `1 << 20`.

use super::tokens::{Syntax, Token, tokens};

/// Smaller ones come up in every small case.
const LEAST: i128 = 4;

/// In order, each once. For a language with another syntax, that of C does well enough.
pub fn constants(source: &str, syntax: Syntax) -> Vec<i128> {
    let tokens = tokens(source, syntax);
    let mut constants = Vec::new();
    let mut place = 0;
    while place < tokens.len() {
        let (value, length) = constant_at(&tokens[place..]).unwrap_or((0, 1));
        constants.extend((value >= LEAST).then_some(value));
        place += length;
    }
    constants.sort_unstable();
    constants.dedup();
    constants
}

/// The constant that the tokens begin with, and how many of them spell it.
pub(super) fn constant_at(tokens: &[Token]) -> Option<(i128, usize)> {
    chain(tokens, 0).filter(|&(value, _)| value < 1 << 100)
}

/// As a modulus is.
pub(super) fn is_prime(value: i128) -> bool {
    value.try_into().is_ok_and(primal_check::miller_rabin)
}

/// The operators, from the one that binds least.
const OPERATORS: [&[&str]; 4] = [&["<<"], &["+", "-"], &["*", "/"], &["**"]];

fn chain(tokens: &[Token], level: usize) -> Option<(i128, usize)> {
    let Some(operators) = OPERATORS.get(level) else { return Some((literal(tokens.first()?)?, 1)) };
    let (mut value, mut length) = chain(tokens, level + 1)?;
    while let Some(operator) = tokens.get(length).filter(|it| operators.contains(&it.text))
        && let Some((right, more)) = chain(&tokens[length + 1..], level + 1)
    {
        value = match operator.text {
            "<<" => value.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
            "+" => value.checked_add(right),
            "-" => value.checked_sub(right),
            "*" => value.checked_mul(right),
            "/" => value.checked_div(right),
            _ => value.checked_pow(right.try_into().ok()?),
        }?;
        length += 1 + more;
    }
    Some((value, length))
}

fn literal(token: &Token) -> Option<i128> {
    let greatest = match token.text {
        "INT_MAX" | "INT32_MAX" => Some(i32::MAX.into()),
        _ => None,
    };
    if !token.is_number() {
        return greatest;
    }
    let text = token.text.to_lowercase().replace(['_', '\''], "");
    let digits = text.split(['u', 'l', 'i']).next()?;
    match digits.strip_prefix("0x") {
        Some(hex) => i128::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or_else(|| {
            let real: f64 = digits.parse().ok()?;
            (real.fract() == 0.0).then_some(real as i128)
        }),
    }
}

#[test]
fn constants_are_worked_out_and_comments_and_strings_passed_over() {
    let source = "const int N = 2e5 + 5, M = 1'000'000'007; // 77\n\
        if (x > 1LL << 40 && c != '9') puts(\"123\"); /* 88 */ y = 0x3f + n * 0.5;";
    assert_eq!(constants(source, Syntax::C), [63, 200_005, 1_000_000_007, 1 << 40]);
    let source = "M = 2 * 10**9 + 7  # 55\nx = n // 1000\n'''\n66'''";
    assert_eq!(constants(source, Syntax::Python), [1000, 2_000_000_007]);
    assert_eq!(constants("for i in 0..1_000usize { f::<'a>(9); }", Syntax::Rust), [9, 1000]);
}
