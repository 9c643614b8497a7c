use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::rules::divisors::Divisors;
use crate::catalog::theory::prime_factors;
use crate::format::{Case, Int, Rng};
use crate::game::{Game, LOSS, Score};
use crate::reference::{Answer, Outcome};

const MANIFEST: &str = concat!(
    include_str!("../../../examples/win-or-freeze/problem.toml"),
    r#"
idea = "A number loses when it has exactly two prime factors, and any with more can move to one."
"#
);

const ACCEPT_OUTPUT: &str = r#"
def prime_factors(number):
    count, divisor = 0, 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            number, count = number // divisor, count + 1
        else:
            divisor += 1
    return count + (number > 1)


def accept_output(q, out):
    count = prime_factors(q)
    if out.int() != (2 if count == 2 else 1):
        return "the other player wins"
    if count == 2:
        return True
    move = out.int(0, q - 1)
    return move == 0 if count < 2 else move > 1 and q % move == 0 and prime_factors(move) == 2
"#;

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, |case| Divisors(case.n() as u64), theory)
        .query(query)
        .accept(accept, ACCEPT_OUTPUT)
        .craft(craft)
        .hard(hard)
}

/// The oracle and theory both name the least winning move, so that they can be compared.
fn answer(winning_move: Option<Int>) -> Answer {
    let text = winning_move.map_or("2".into(), |number| format!("1\n{number}"));
    Answer::text(Some(winning_move.is_some().into()), text)
}

fn theory(case: &Case) -> Answer {
    answer(match prime_factors(case.n())[..] {
        [] | [_] => Some(0),
        [_, _] => None,
        [least, next, ..] => Some(least * next),
    })
}

fn query(case: &Case, value: &mut dyn FnMut(&Case) -> Option<Score>) -> Option<Answer> {
    if value(case)? == LOSS {
        return Some(answer(None));
    }
    let mut moves: Vec<Int> =
        Divisors(case.n() as u64).moves().map(|next| next.to.0.into()).collect();
    moves.sort_unstable();
    for number in moves {
        if value(&Case::new([number], []))? == LOSS {
            return Some(answer(Some(number)));
        }
    }
    Some(answer(Some(0)))
}

fn accept(
    case: &Case,
    output: &mut dyn Iterator<Item = &[u8]>,
    outcome: &dyn Fn(Case) -> Option<Outcome>,
) -> Option<String> {
    let mut next = || {
        let token = std::str::from_utf8(output.next()?).ok()?;
        token.parse::<Int>().ok().filter(|number| number.to_string() == token)
    };
    let loses = |number| outcome(Case::new([number], [])) == Some(Outcome::SecondWins);
    let q = case.n();
    let winner = if loses(q) { 2 } else { 1 };
    if next() != Some(winner) {
        return Some(format!("the winner is player {winner}."));
    }
    if winner == 2 {
        return None;
    }
    match next() {
        None => Some("a number should follow the 1.".into()),
        Some(0) if Divisors(q as u64).moves().next().is_none() => None,
        Some(number) if number < 2 || number >= q || q % number != 0 => {
            Some(format!("{number} is no legal move."))
        }
        Some(number) if loses(number) => None,
        Some(number) => Some(format!("the move to {number} loses.")),
    }
}

/// A product of two primes that is a little below the number.
fn craft(case: &mut Case, rng: &mut Rng) {
    let prime_up_to =
        |most: Int| (2..=most).rev().find(|&number| prime_factors(number).len() == 1).unwrap_or(2);
    let root = case.n().isqrt();
    let smaller = prime_up_to(rng.random_range(root / 16..=root));
    case.numbers[0] = smaller * prime_up_to(case.n() / smaller);
}

/// Trial division runs longest on large primes, and stops wrongly at their squares and cubes.
fn hard() -> Vec<Case> {
    let numbers = [
        9_999_999_999_971,
        3_162_277 * 3_162_277,
        3_162_251 * 3_162_277,
        21_529 * 21_529 * 21_529,
        2 * 2_236_057 * 2_236_057,
        1 << 43,
    ];
    numbers.into_iter().map(|q| Case::new([q], [])).collect()
}
