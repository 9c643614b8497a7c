use std::sync::Arc;

use super::Statement;
use crate::catalog::find;
use crate::format::Format;

fn format(layout: &str) -> Arc<Format> {
    Statement::parse(&format!("output = ['A', 'B']\n{layout}")).unwrap().format
}

#[test]
fn a_bad_input_names_the_line_the_field_and_the_bound() {
    for (problem, input, message) in [
        (
            "nim",
            "2\n1 0\n",
            "line 2: a[2] of 2 is \"0\"; it must be an integer from 1 to 2147483647",
        ),
        (
            "nim",
            "2\n1 two\n",
            "line 2: a[2] of 2 is \"two\"; it must be an integer from 1 to 2147483647",
        ),
        (
            "nim",
            "3\n1 2\n2\n1 1\n",
            "line 2: a[3] of 3 is missing; it must be an integer from 1 to 2147483647",
        ),
        (
            "nim",
            "2\n1 2 3\n",
            "line 2: the line should end after the 2 values of a, but \"3\" follows",
        ),
        (
            "nim",
            "1000000000000000000\n1\n",
            "line 1: n is \"1000000000000000000\"; it must be an integer from 2 to 10000",
        ),
        ("nim", "\n", "line 1: the input has no case"),
        (
            "and-cards",
            "1000000000000000000\n",
            "line 1: t is \"1000000000000000000\"; it must be an integer from 1 to 100000",
        ),
        ("and-cards", "3\n1\n\n2\n", "line 4: t = 3, but the input ends after 2 cases"),
        ("and-cards", "1\n1\n2\n", "line 3: \"2\" comes after the end of the input's 1 case"),
        ("fibonacci-nim", "2\n3\n", "line 2: the input must end with the line \"0\""),
        (
            "constrained-nim-2",
            "1 3 2\n5\n",
            "line 1: R is \"2\"; it must be an integer from 3 to 1000000000",
        ),
        ("stones", "2 5\n3 2\n", "line 2: a must be in increasing order"),
        ("stick-game", "5 2\n2 3\n", "line 2: p must contain 1"),
        ("stick-game", "5 2\n1 1\n", "line 2: p must not repeat a value"),
        ("bowling-pins", "1\n2\nIO\n", "line 3: s holds \"O\"; its letters must be among XI"),
        ("bowling-pins", "1\n3\nII\n", "line 3: s must have 3 letters, not 2"),
        (
            "game-on-tree",
            "4\n1 2\n2 1\n3 4\n",
            "line 3: tree must have no cycle, but this edge closes one",
        ),
        ("multiplication-game", &"2\n".repeat(31), "line 31: an input holds at most 30 cases"),
        (
            "sequential-nim",
            &format!("2\n100000\n{}\n1\n1\n", "1 ".repeat(100_000)),
            "line 5: the sum of n over the cases must be at most 100000",
        ),
    ] {
        assert_eq!(
            find(problem).unwrap().statement.format.read(input).unwrap_err().to_string(),
            message
        );
    }
}

#[test]
fn a_mistake_in_a_manifest_names_its_line() {
    for (line, message) in [
        ("bounds = { n = [1, 5] ", "line 3"),
        ("bounds = { n = [1, 10^9] }", "line 3: a power goes in quotes"),
        ("bound = { n = [1, 5] }", "line 3: unknown field `bound`"),
        ("bounds = { n = [1, 5] }", "line 2: a has no bounds"),
        ("bounds = { n = [5, 1], a = [1, 2] }", "line 3: the lower bound of n is above"),
        ("bounds = { n = [1, 5], a = [1, 'm'] }", "line 3: the bounds of a must be"),
        ("bounds = { n = [1, 5], a = [1, 'n^99'] }", "line 3: the bounds of a must be"),
        ("bounds = { n = [1, 1e18], a = [1, 2] }", "line 3: the length n must stay within"),
        ("bounds = { n = [1, 5], a = [1, 2], t = [1, 9] }", "line 3: t has bounds, but"),
        ("bounds = { n = [1, 5], a = [1, 2] }\ndistinct = ['b']", "line 4: b is not a list"),
        ("bounds = { n = [1, 5], a = [1, 2] }\ncases = 't'", "line 4: t has no bounds"),
        ("bounds = { n = [1, 5], a = [1, 2] }\nendless = 'never'", "line 4: endless is"),
        ("bounds = { n = [1, 5], a = [1, 2] }\ntime_limit = -1", "line 4: this limit must be"),
    ] {
        let error =
            Statement::parse(&format!("output = ['A', 'B']\ninput = ['n', 'a[n]']\n{line}\n"))
                .err()
                .unwrap()
                .to_string();
        assert!(error.starts_with(message), "{line}: {error}");
    }
}

#[test]
fn a_mistake_in_a_structure_names_its_line_and_its_cause() {
    let graph = "input = ['n m', 'm * u v']\nbounds = { n = [1, 5], m = [0, 9], u = [1, 'n'], v = [1, 'n'] }";
    for (manifest, line, cause) in [
        ("input = ['n', 'n*a b']\nbounds = { n = [1, 5] }", 1, "repeated lines need spaces"),
        ("input = ['n', 'm * a']\nbounds = { n = [1, 5] }", 1, "m is no earlier field"),
        ("input = ['n', 'n *']\nbounds = { n = [1, 5] }", 1, "name what each line holds"),
        (
            "input = ['n', 'n * a b']\nbounds = { n = [1, 5], a = [1, 'b'], b = [1, 2] }",
            2,
            "b is no earlier field",
        ),
        (
            "input = ['n', 'a[n]', 'k']\nbounds = { n = [1, 5], a = [1, 2], k = [1, 'a'] }",
            2,
            "a is a list",
        ),
        ("input = ['n k']\nbounds = { n = [0, 5], k = [1, '9/n'] }", 2, "divide by zero"),
        ("input = ['n']\nbounds = { n = [1, 'i'] }", 2, "i is no earlier field"),
        (
            "input = ['n', 'n * g[n]']\nbounds = { n = [9000, 9999], g = [0, 1] }",
            1,
            "at most 4000000 values",
        ),
        (&format!("{graph}\nshape = {{ 'u v' = 'planar' }}"), 3, "\"planar\" is no shape"),
        (&format!("{graph}\nshape = {{ u = 'tree' }}"), 3, "for two columns"),
        (&format!("{graph}\ndistinct = ['u n']"), 3, "n is not a list"),
        (&format!("{graph}\nsum = {{ 'n*k' = 9 }}"), 3, "k is no field"),
        (&format!("{graph}\nsum = {{ 'n+9' = 9 }}"), 3, "even the smallest case"),
        (&format!("{graph}\ncontains = {{ u = 0 }}"), 3, "u cannot contain this"),
        (
            "input = ['9 * q']\nkinds.q = ['1 s[k]', '2 a[k]']\nletters.s = 'ab'\nbounds = { k = [1, 5], a = [1, 5] }",
            2,
            "give the length of a another name",
        ),
        (
            "input = ['9 * q']\nkinds.q = ['1 x', '2 y']\npool.q = ['add x', 'remove y']\nletters = { x = 'ab', y = 'ba' }",
            3,
            "the same decimals, letters or words",
        ),
        (
            "input = ['9 * q']\nkinds.q = ['1 l r', '2 r']\nbounds = { l = [1, 9], r = ['l', 9] }",
            2,
            "r depends on l",
        ),
        ("input = ['9 * q']\nkinds.q = ['ADD x']\nbounds.x = [1, 9]", 2, "a word in quotes"),
        ("input = ['9 * (k; a[k]']", 1, "brackets do not pair up"),
        (
            "input = ['9 * (k * u; k)']\nbounds = { k = [1, 9], u = [1, 9] }",
            1,
            "k is no earlier field",
        ),
        ("input = ['x']\nbounds.x = [0.5, 1]", 2, "goes in `decimals`"),
        (
            "input = ['n', 'a[n]']\nbounds = { n = [1e20, 1e21], a = [1, 2] }\nrequire = ['sum(a) >= 2']",
            2,
            "must stay within",
        ),
        (&format!("{graph}\nplayers = ['Ann']"), 3, "two names"),
        (&format!("{graph}\ngoal = 'least'"), 3, "expected `max` or `min`"),
        (&format!("{graph}\noutput = 'difference'"), 3, "in scoring play"),
    ] {
        let error = Statement::parse(manifest).err().unwrap().to_string();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{manifest}: {error}"
        );
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let graph = |shape: &str| {
        format!(
            "input = ['n m', 'm * u v']\nbounds = {{ n = [1, 5], m = [0, 9], u = [1, 'n'], v = [1, 'n'] }}\nshape = {{ 'u v' = '{shape}' }}"
        )
    };
    let rows = "input = ['n', 'n * l r']\nbounds = { n = [1, 5], l = [1, 9], r = ['l+1', 9] }\ndistinct = ['l r']";
    let words = "input = ['n', 'n * w[k]']\nbounds = { n = [1, 5], k = [2, 3] }\nletters = { w = 'ab' }\nsum = { k = 6 }";
    for (layout, input, message) in [
        (
            rows,
            "2\n1 2\n3 3\n",
            "line 3: r in row 2 of 2 is \"3\"; it must be an integer from 4 to 9",
        ),
        (rows, "2\n1 2\n1 2\n", "line 3: l r must not repeat a row"),
        (
            rows,
            "2\n1 2 3\n4 5\n",
            "line 2: the line should end after row 1 of 2, but \"3\" follows",
        ),
        (
            words,
            "2\nab\nabab\n",
            "line 3: the string's length k in row 2 of 2 is 4; it must be from 2 to 3",
        ),
        (words, "3\nab\naba\nbb\n", "line 4: the sum of k over the cases must be at most 6"),
        (&graph("simple"), "3 2\n1 2\n2 1\n", "line 3: the graph u v must not repeat an edge"),
        (
            &graph("simple directed"),
            "3 2\n2 2\n2 1\n",
            "line 2: the graph u v must have no edge from a vertex to itself",
        ),
        (&graph("connected"), "3 1\n1 2\n", "line 2: the graph u v must be connected"),
        (&graph("dag"), "3 2\n1 2\n2 1\n", "line 3: the graph u v must have no directed cycle"),
    ] {
        assert_eq!(format(layout).read(input).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_sweep_gives_every_case_once() {
    for (layout, count) in [
        ("input = ['x y']\nbounds = { x = [-2, 3], y = ['x', 3] }", 21),
        ("input = ['n', 'a[n]']\nbounds = { n = [0, 3], a = [1, 3] }", 1 + 3 + 9 + 27),
        (
            "input = ['n', 'a[n]']\nbounds = { n = [1, 4], a = [1, 4] }\ndistinct = ['a']",
            4 + 12 + 24 + 24,
        ),
        ("input = ['n', 'a[n]']\nbounds = { n = [1, 4], a = [1, 4] }\nincreasing = ['a']", 15),
        (
            "input = ['s[n]']\nbounds = { n = [1, 4] }\nletters = { s = '.#' }\ncontains = { s = '#' }",
            1 + 3 + 7 + 15,
        ),
        ("input = ['n', 'tree(n)']\nbounds = { n = [1, 5] }", 1 + 1 + 2 + 6 + 24),
        (
            "input = ['n k', 'a[n]', 'b[n]']\nbounds = { n = [1, 2], k = [1, 'n'], a = [0, 1], b = [0, 1] }",
            4 + 2 * 16,
        ),
        ("input = ['n', 'p[n-1]']\nbounds = { n = [1, 5], p = [1, 'i'] }", 1 + 1 + 2 + 6 + 24),
        (
            "input = ['n m', 'n * g[m]']\nbounds = { n = [1, 2], m = [1, 2], g = [0, 1] }",
            2 + 4 + 4 + 16,
        ),
        ("input = ['n', 'n * k to[k]']\nbounds = { n = [1, 2], k = [0, 2], to = [1, 2] }", 7 + 49),
        (
            "input = ['n', 'a[n]']\nbounds = { n = [2, 3], a = [1, 3] }\nnondecreasing = ['a']",
            6 + 10,
        ),
        (
            "input = ['n m', 'm * u v']\nbounds = { n = [1, 4], m = [0, 6], u = [1, 'n'], v = [1, 'n'] }\nshape = { 'u v' = 'simple connected' }",
            1 + 1 + 4 + 38,
        ),
        (
            "input = ['n m', 'm * u v']\nbounds = { n = [1, 3], m = [0, 6], u = [1, 'n'], v = [1, 'n'] }\nshape = { 'u v' = 'simple dag' }",
            1 + 3 + 25,
        ),
    ] {
        let format = format(layout);
        let mut sweep = format.sweep();
        let cases: Vec<_> = sweep.by_ref().collect();
        assert!(sweep.is_complete, "{layout}");
        assert_eq!(
            (cases.len(), cases.iter().collect::<std::collections::HashSet<_>>().len()),
            (count, count),
            "{layout}"
        );
        assert!(
            cases.iter().all(|case| format.read(&format.write([case])).unwrap() == [case.clone()]),
            "{layout}"
        );
    }
}

/// Each key is checked here on the text of a case, by code that shares nothing with the format's.
#[test]
fn every_key_of_a_random_manifest_is_honoured_or_refused() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use crate::format::{Rng, Shape};

    type Holds = fn(&[i64]) -> bool;
    let promises: [(&str, Holds); 5] = [
        ("distinct = ['a']", |a| (1..a.len()).all(|i| !a[..i].contains(&a[i]))),
        ("increasing = ['a']", |a| a.is_sorted_by(|x, y| x < y)),
        ("nondecreasing = ['a']", |a| a.is_sorted()),
        ("contains.a = MEMBER", |a| a.contains(&3)),
        ("sum.n = 4", |a| a.len() <= 4),
    ];
    let rng = &mut Rng::seed_from_u64(1);
    let (mut refused, mut checked) = (0, 0);
    for _ in 0..400 {
        let is_letters = rng.random_bool(0.4);
        let layout = ["'a[n]'", "'n * a'"].choose(rng).unwrap();
        let (least, top) = (rng.random_range(1..=5), rng.random_range(2..=7));
        let values = match is_letters {
            true => format!("letters.a = '{}'", &"1234567"[..top]),
            false => format!("bounds.a = [1, {top}]"),
        };
        let chosen: Vec<_> = promises.iter().filter(|_| rng.random_bool(0.35)).collect();
        let keys = crate::text::join(chosen.iter().map(|(key, _)| key), "\n")
            .replace("MEMBER", if is_letters { "'3'" } else { "3" });
        let most_cases = rng.random_range(1..=6);
        let manifest = format!(
            "cases = 't'\nmax_cases = {most_cases}\ninput = ['n', {layout}]\nbounds.t = [1, 4]\nbounds.n = [{least}, 6]\n{values}\n{keys}"
        );
        let holds = |a: &[i64]| {
            (least..=6).contains(&a.len())
                && a.iter().all(|value| (1..=top as i64).contains(value))
                && chosen.iter().all(|(_, holds)| holds(a))
        };
        let Ok(Statement { format, .. }) = Statement::parse(&manifest) else {
            // The lists that would do if any does: all threes, or a run of different values.
            let runs = (1..=top as i64).map(|first| (first..).take(least).collect::<Vec<_>>());
            let mut lists = runs.chain([vec![3; least], vec![1; least]]);
            assert!(!lists.any(|list| holds(&list)), "{manifest}");
            refused += 1;
            continue;
        };
        assert!(format.room(usize::MAX).cases <= most_cases.min(4), "{manifest}");
        let random = (0..10).filter_map(|_| format.random(&Shape::uniform(0..=6, 9), rng));
        let cases: Vec<_> = format.sweep().take(20).chain(random).collect();
        assert!(!cases.is_empty(), "{manifest}");
        for case in cases.iter().filter(|case| format.allows(case)) {
            let mut text = String::new();
            format.write_case(case, &mut text);
            let digits = text.chars().skip(1).filter_map(|letter| letter.to_digit(10));
            assert!(holds(&digits.map(i64::from).collect::<Vec<_>>()), "{manifest}\n{text}");
            checked += 1;
        }
    }
    assert!(refused > 30 && checked > 3000, "{refused} refused, {checked} checked");
}
