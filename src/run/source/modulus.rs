//! The large prime that a source takes remainders by.

use super::constants::{constant_at, is_prime};
use super::tokens::{Syntax, tokens};

const LEAST: i128 = 100_000_000;
/// A name's value begins within so many tokens of it, as in `MOD: i64 = 1_000_000_007`.
const DEFINITION: usize = 4;

pub fn modulus(source: &str, syntax: Syntax) -> Option<i128> {
    let tokens = tokens(source, syntax);
    let operands = (1..tokens.len()).filter(|&place| tokens[place - 1].text == "%");
    let value = |operand: usize| {
        let operand = (operand..tokens.len()).find(|&it| !["=", "("].contains(&tokens[it].text))?;
        let mut starts = operand..operand + 1;
        if tokens[operand].is_word() {
            let name = tokens.iter().position(|it| it.text == tokens[operand].text)?;
            starts = name + 1..tokens.len().min(name + 1 + DEFINITION);
        }
        starts.find_map(|start| constant_at(&tokens[start..])).map(|(value, _)| value)
    };
    operands.filter_map(value).find(|&value| value >= LEAST && is_prime(value))
}

#[test]
fn a_modulus_is_a_large_prime_that_follows_a_percent_sign() {
    for (source, syntax, expected) in [
        ("const ll M = 1e9 + 7; x %= M;", Syntax::C, Some(1_000_000_007)),
        ("#define P 998244353\ny = x % 2 % P;", Syntax::C, Some(998_244_353)),
        ("const M: i64 = 998_244_353; x % M", Syntax::Rust, Some(998_244_353)),
        ("print(x % (10**9 + 7))", Syntax::Python, Some(1_000_000_007)),
        ("int INF = 1e9 + 7; x = INF % 2;", Syntax::C, None),
        ("x % 1000000000; y %", Syntax::C, None),
    ] {
        assert_eq!(modulus(source, syntax), expected, "{source}");
    }
}
