//! Chains such as `1 ≤ l, r ≤ n`, taken apart into relations between two values.

use super::math::{Parser, with_runs};
use super::term::Term;
use super::token::Token;

const RELATIONS: [&str; 7] = ["<=", "<", ">=", ">", "=", "!=", "∈"];

/// Each is paired with each, and no chain that people write has more.
const MOST_VALUES: usize = 20;

/// Values between commas, and the relation after them. The last link has none.
#[derive(Clone)]
struct Link<'a> {
    values: Vec<Term>,
    sign: &'a str,
}

/// Each way to read the chains that come next, the longest first, with the tokens after it.
pub fn chains(mut parser: Parser<'_>) -> Vec<(Vec<Term>, &[Token])> {
    let mut readings = Vec::new();
    let (mut links, mut values) = (Vec::new(), Vec::new());
    for _ in 0..MOST_VALUES {
        let Some(value) = parser.value() else { break };
        values.push(value);
        if !links.is_empty() {
            let whole = [&links[..], &[Link { values: values.clone(), sign: "" }]].concat();
            readings.extend(relations(whole).map(|relations| (relations, parser.rest)));
        }
        let has_comma = parser.take(",");
        // `a_2 … < a_n` leaves out the sign before its dots.
        let is_elided = !has_comma && parser.rest.first().is_some_and(|it| it.is_sign("…"));
        match parser.take_any(&RELATIONS).or(links.last().map(|it| it.sign).filter(|_| is_elided)) {
            Some(sign) => links.push(Link { values: std::mem::take(&mut values), sign }),
            None if has_comma => {}
            None => break,
        }
    }
    readings.reverse();
    readings
}

fn relations(links: Vec<Link>) -> Option<Vec<Term>> {
    let (mut relations, mut chain) = (Vec::new(), Vec::<Link>::new());
    for mut link in links {
        if link.values.len() > 1 {
            link.values = with_runs(&link.values);
        }
        if let Some(cut) = cut(&chain, &link) {
            chain.push(Link { values: link.values.drain(..cut).collect(), sign: "" });
            relations.extend(pairs(std::mem::take(&mut chain))?);
        }
        chain.push(link);
    }
    relations.extend(pairs(chain)?);
    Some(relations)
}

/// Where a comma ends one chain and opens the next. Where that is in doubt, all values share both
/// relations, which allows no more than the other reading does.
fn cut(chain: &[Link], link: &Link) -> Option<usize> {
    let before = chain.last().filter(|_| link.values.len() > 1 && !link.sign.is_empty())?.sign;
    let values = &link.values;
    let last_constant = values.iter().rposition(Term::is_constant);
    let is_repeated = |value| chain.iter().any(|it| it.values.contains(value));
    let goes_on = before.get(..1) == link.sign.get(..1) && !["=", "!=", "∈"].contains(&before);
    let is_shared = goes_on
        && last_constant.is_none()
        && !values.iter().any(is_repeated)
        && values.iter().all(|it| !["+", "-"].contains(&it.parts().0))
        && (chain.len() == 1 || values.iter().all(|it| it.is("abs") == values[0].is("abs")));
    match last_constant {
        _ if is_shared => None,
        Some(last) if last == values.len() - 1 => Some(last),
        Some(last) => Some(last + 1),
        None => Some(1),
    }
}

fn pairs(mut chain: Vec<Link>) -> Option<Vec<Term>> {
    let mut pairs = Vec::new();
    while let Some(dots) = chain.iter().position(|it| it.values.iter().any(|it| it.is("…"))) {
        pairs.extend(order(&mut chain, dots)?);
    }
    for window in chain.windows(2) {
        let [left, right] = [&window[0], &window[1]];
        let are_choices = right.values.len() > 1 && right.values.iter().all(Term::is_constant);
        let set = [Term::call("set", right.values.clone())];
        let (sign, rights) = match are_choices {
            true => (Some("∈").filter(|_| ["=", "∈"].contains(&left.sign))?, &set[..]),
            false => (left.sign, &right.values[..]),
        };
        for a in &left.values {
            pairs.extend(rights.iter().map(|b| Term::call(sign, [a.clone(), b.clone()])));
        }
    }
    Some(pairs)
}

/// Puts one run in the place of `a_1 < a_2 < … < a_n`, and gives what is then lost.
fn order(chain: &mut Vec<Link>, dots: usize) -> Option<Vec<Term>> {
    let base = |link: &Link| match &link.values[..] {
        [only] => only.as_variable().filter(|it| !it.1.is_empty()).map(|it| it.0.to_owned()),
        _ => None,
    };
    let (name, sign) = (base(chain.get(dots + 1)?)?, chain[dots].sign);
    let is_inside = |link: &&Link| base(link).as_ref() == Some(&name);
    let first = dots - chain[..dots].iter().rev().take_while(is_inside).count();
    let last = dots + chain[dots + 1..].iter().take_while(is_inside).count();
    let head = ["<", "<=", ">", ">="].iter().position(|it| *it == sign)?;
    if first == dots || chain[first..last].iter().any(|it| it.sign != sign) {
        return None;
    }
    let ends = [first, last].map(|end| chain[end].values[0].clone());
    let run = Term::call("run", ends.clone());
    let order = ["increasing", "nondecreasing", "decreasing", "nonincreasing"][head];
    let mut lost = vec![Term::call(order, [run.clone()])];
    chain.splice(first..=last, [Link { values: vec![run], sign: chain[last].sign }]);
    // That an end equals a value says of the others only that they lie to one side of it.
    let loose = if head < 2 { "<=" } else { ">=" };
    for (link, other, end) in
        [(first.wrapping_sub(1), first.wrapping_sub(1), 0), (first, first + 1, 1)]
    {
        if chain.get(link).is_some_and(|it| it.sign == "=") {
            lost.push(Term::call("=", [ends[end].clone(), chain[other].values[0].clone()]));
            chain[link].sign = loose;
        }
    }
    Some(lost)
}
