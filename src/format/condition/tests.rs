//! Conditions are met by construction, with variety, and still hold after shrinking.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::SeedableRng;

use crate::format::tests::FILLS;
use crate::format::{Case, Fill, Format, Int, Rng, Shape};
use crate::manifest::Statement;

fn format(manifest: &str) -> Arc<Format> {
    Statement::parse(manifest).unwrap_or_else(|error| panic!("{manifest}\n{error}")).format
}

/// `n k / a[n]`, with `a` up to `most`.
fn list(most: &str, keys: &str) -> String {
    format!(
        "input = ['n k', 'a[n]']\nbounds = {{ n = [1, 5000], k = [1, 1e9], a = [1, '{most}'] }}\n{keys}"
    )
}

fn text(letters: &str, keys: &str) -> String {
    format!(
        "input = ['s[n]']\nbounds = {{ n = [1, 5000] }}\nletters = {{ s = '{letters}' }}\n{keys}"
    )
}

fn count(values: &[Int], wanted: Int) -> usize {
    values.iter().filter(|&&value| value == wanted).count()
}

fn is_prime(number: Int) -> bool {
    number > 1 && (2..=number.isqrt() as i64).all(|factor| number as i64 % factor != 0)
}

type Check = fn(&Case) -> bool;

/// Each with the longest case that it allows, and a check that shares nothing with the judge's.
fn promises() -> Vec<(String, usize, Check)> {
    let rows = |keys| {
        format!(
            "input = ['n', 'n * l r']\nbounds = {{ n = [1, 5000], l = [1, 1e5], r = [1, 1e5] }}\n{keys}"
        )
    };
    let grid = |keys| {
        format!(
            "input = ['n m', 'n * g[m]']\nbounds = {{ n = [1, 90], m = [1, 90] }}\nletters = {{ g = '.#SG' }}\n{keys}"
        )
    };
    vec![
        (list("1e9", "require = ['k < n', 'n % 2 == 1']"), 4999, |it| {
            it.pair().1 < it.n() && it.n() % 2 == 1
        }),
        (list("1e9", "require = ['n % k == 0']"), 5000, |it| it.n() % it.pair().1 == 0),
        (list("1e9", "require = ['sum(a) == k']"), 5000, |it| {
            it.list().iter().sum::<Int>() == it.pair().1
        }),
        (list("1e9", "require = ['sum(a) == 3000']"), 3000, |it| {
            it.list().iter().sum::<Int>() == 3000
        }),
        (list("1e9", "require = ['sum(a) % n == 0']"), 5000, |it| {
            it.list().iter().sum::<Int>() % it.n() == 0
        }),
        (list("1e9", "require = ['sum(a) == k', 'a % 2 == 1']"), 5000, |it| {
            it.list().iter().sum::<Int>() == it.pair().1 && it.list().iter().all(|a| a % 2 == 1)
        }),
        (list("1e9", "require = ['sum(a) == k']\ndistinct = ['a']"), 5000, |it| {
            it.list().iter().sum::<Int>() == it.pair().1
                && BTreeSet::from_iter(it.list()).len() == it.list().len()
        }),
        (list("1e9", "require = ['sum(a) == k', 'a[i] >= a[i+1]']"), 5000, |it| {
            it.list().iter().sum::<Int>() == it.pair().1 && it.list().is_sorted_by(|a, b| a >= b)
        }),
        (list("1e9", "require = ['2 * max(a) < sum(a)']"), 5000, |it| {
            2 * it.list().iter().max().unwrap() < it.list().iter().sum()
        }),
        (list("1e9", "require = ['xor(a) == 0']"), 5000, |it| {
            it.list().iter().fold(0, |a, b| a ^ b) == 0
        }),
        (list("1e9", "require = ['gcd(a) == 6']"), 5000, |it| it.list().iter().all(|a| a % 6 == 0)),
        (list("1e9", "require = ['min(a) == k']"), 5000, |it| {
            *it.list().iter().min().unwrap() == it.pair().1
        }),
        (list("1e9", "require = ['count(a, 7) == n // 2']"), 5000, |it| {
            count(it.list(), 7) == it.list().len() / 2
        }),
        (list("4000", "require = ['a[i] > a[i+1]']"), 4000, |it| {
            it.list().is_sorted_by(|a, b| a > b)
        }),
        (list("1e9", "require = ['a[i+1] - a[i] >= k']"), 5000, |it| {
            it.list().is_sorted_by(|a, b| b - a >= it.pair().1)
        }),
        (list("1e9", "require = ['abs(a[i] - a[i+1]) == 1']"), 5000, |it| {
            it.list().is_sorted_by(|a, b| (a - b).abs() == 1)
        }),
        (list("1e9", "require = ['a[1] == 1', 'a[n] == k', 'a <= k']"), 5000, |it| {
            it.list()[0] == 1 && it.list().last() == Some(&it.pair().1)
        }),
        (list("1e6", "require = ['is_prime(a)', 'is_prime(k)']\ndistinct = ['a']"), 5000, |it| {
            it.list().iter().all(|&a| is_prime(a)) && is_prime(it.pair().1)
        }),
        (list("n", "require = ['a[i] != i']\ndistinct = ['a']"), 5000, |it| {
            it.list().iter().zip(1..).all(|(&a, i)| a != i)
        }),
        (list("2*n", "require = ['a % 2 == 0']\nincreasing = ['a']"), 5000, |it| {
            it.list().iter().zip(1..).all(|(&a, i)| a == 2 * i)
        }),
        (rows("require = ['l < r', '(r - l) % 2 == 1']"), 5000, |it| {
            it.columns[0].iter().zip(&it.columns[1]).all(|(l, r)| (r - l) % 2 == 1)
        }),
        (rows("require = ['l <= r', 'r[i] < l[i+1]']"), 5000, |it| {
            it.columns[1].iter().zip(&it.columns[0][1..]).all(|(r, l)| r < l)
        }),
        (rows("require = ['l <= r', 'sum(r - l + 1) <= 1e5']"), 5000, |it| {
            it.columns[0].iter().zip(&it.columns[1]).map(|(l, r)| r - l + 1).sum::<Int>() <= 100_000
        }),
        (rows("require = ['gcd(l, r) == 1', 'l != r']\ndistinct = ['l r']"), 5000, |it| {
            it.columns[0].iter().zip(&it.columns[1]).all(|(l, r)| l % 2 + r % 2 > 0)
        }),
        (
            grid(r#"require = ["count(g, 'S') == 1", "count(g, 'G') == 1", "g[1][1] != '#'"]"#),
            90,
            |it| count(it.list(), 2) == 1 && count(it.list(), 3) == 1 && it.list()[0] != 1,
        ),
        (grid(r#"require = ["count(g[i], 'S') == 1", "n * m <= 1000"]"#), 30, |it| {
            it.list().chunks(it.pair().1 as usize).all(|row| count(row, 2) == 1)
                && it.list().len() <= 1000
        }),
        (text("01", r#"require = ["count(s, '0') == count(s, '1')"]"#), 5000, |it| {
            2 * count(it.list(), 0) == it.list().len()
        }),
        (text("ab", "require = ['s[i] != s[i+1]']"), 5000, |it| {
            it.list().is_sorted_by(|a, b| a != b)
        }),
        (text("abc", "require = ['s[i] == s[n+1-i]']"), 5000, |it| {
            it.list().iter().eq(it.list().iter().rev())
        }),
        (text("0-9", r#"require = ["matches(s, '[1-9].*2023')"]"#), 5000, |it| {
            it.list().ends_with(&[2, 0, 2, 3]) && it.list()[0] != 0
        }),
        (text("ab", r#"require = ["matches(s, '(aab)*')"]"#), 4998, |it| {
            it.list().chunks(3).all(|three| three == [0, 0, 1])
        }),
        (text("ab", r#"require = ["not matches(s, '.*bb.*')"]"#), 5000, |it| {
            it.list().is_sorted_by(|a, b| a + b < 2)
        }),
    ]
}

#[test]
fn every_promise_is_met_at_every_size_and_in_every_fill() {
    let mut misses = Vec::new();
    for (manifest, longest, holds) in promises() {
        let (format, rng) = (format(&manifest), &mut Rng::seed_from_u64(1));
        let mut reached = 0;
        for (fill, length) in FILLS.iter().flat_map(|fill| [6, 5000].map(|length| (fill, length))) {
            let cap = if length > 6 { format.max_magnitude() } else { 7 };
            let shape = Shape::new(length..=length, cap, Fill::Uniform, fill.clone()).full();
            match format.random(&shape, rng) {
                Some(case) => {
                    assert!(holds(&case), "{manifest}\n{}", format.inline(&case));
                    reached += usize::from(format.length(&case) + 10 >= longest.min(length));
                }
                None => misses.push(format!("{manifest}\nno case of {length} in {fill:?}")),
            }
        }
        if reached < 2 * FILLS.len() - 2 {
            misses.push(format!("{manifest}\nonly {reached} were of full length"));
        }
        let smallest: Vec<Case> = format.sweep().take(3).collect();
        assert!(smallest.len() == 3 && smallest.iter().all(holds), "{manifest}");
    }
    assert!(misses.is_empty(), "{}", misses.join("\n\n"));
}

#[test]
fn the_heaviest_case_keeps_its_sizes_under_any_seed() {
    let edges = "input = ['n m', 'm * u v']\nrequire = ['u < v']\n\
                 bounds = { n = [2, 3000], m = [1, 3000], u = [1, 'n'], v = [1, 'n'] }";
    for manifest in [
        format!("{edges}\nshape = {{ 'u v' = 'simple connected' }}"),
        format!("{edges}\nshape = {{ 'u v' = 'simple dag' }}"),
        "input = ['n', 'n * l r']\nbounds = { n = [1, 3000], l = [1, 1e5], r = ['l', 1e5] }\n\
         require = ['r[i] < l[i+1]', '(r - l) % 2 == 1']".into(),
        "input = ['n m', 'a[n]', 'b[m]']\nbounds = { n = [1, 3000], m = [1, 6000], a = [0, 1], b = [0, 1] }\n\
         require = ['2 * n <= m']".into(),
        "input = ['n', 'n * a b']\nbounds = { n = [1, 3000], a = [1, 1e9], b = ['a', 1e9] }\nrequire = ['b[i] < a[i+1]']".into(),
        "input = ['n m', 'a[n]', 'b[n]']\nbounds = { n = [1, 3000], m = [1, 1e9], a = [1, 1e9], b = [1, 1e9] }\n\
         require = ['sum(a) + sum(b) == m']".into(),
    ] {
        let format = format(&manifest);
        let shape = Shape::new(3000..=3000, 1 << 30, Fill::greatest(), Fill::Uniform).full();
        for seed in 0..8 {
            let case = format.random(&shape, &mut Rng::seed_from_u64(seed));
            assert_eq!(case.map(|case| case.columns[0].len()), Some(3000), "{manifest}");
        }
    }
}

#[test]
fn shrinking_keeps_every_promise_and_is_not_stopped_by_it() {
    for (manifest, _, holds) in promises() {
        let (format, rng) = (format(&manifest), &mut Rng::seed_from_u64(2));
        let case = format.random(&Shape::uniform(40..=40, 1000).full(), rng).expect(&manifest);
        let shrunk = format.shrink(vec![case], |candidates| {
            Ok(candidates
                .map(|it| it.cases)
                .inspect(|it| assert!(holds(&it[0]), "{manifest}"))
                .next())
        });
        let shrunk = shrunk.unwrap().remove(0);
        assert!(format.length(&shrunk) <= 5, "{manifest}\n{}", format.inline(&shrunk));
    }
}

#[test]
fn an_order_gives_neighbours_and_far_pairs_alike() {
    let format =
        format("input = ['a b']\nbounds = { a = [1, 1e9], b = [1, 1e9] }\nrequire = ['a < b']");
    let rng = &mut Rng::seed_from_u64(1);
    let cases =
        (0..1000).map(|_| format.random(&Shape::uniform(0..=0, 1 << 30), rng).unwrap().pair());
    let gaps: Vec<Int> = cases.map(|(a, b)| b - a).collect();
    let far = gaps.iter().filter(|&&gap| gap > 100_000_000).count();
    assert!(count(&gaps, 1) > 100 && far > 400, "{} neighbours, {far} far", count(&gaps, 1));
}

#[test]
fn a_false_condition_is_named_with_its_line_and_values() {
    let rows = "input = ['n', 'n * l r']\nbounds = { n = [1, 9], l = [1, 9], r = [1, 9] }\nrequire = ['l < r', 'sum(l) <= 2 * n']";
    let halves = "input = ['n k']\nbounds = { n = [1, 9], k = [1, 9] }\nrequire = ['k >= n / 2']";
    for (manifest, input, message) in [
        (
            rows,
            "3\n1 2\n3 3\n1 2\n",
            "line 3: \"l < r\" does not hold at i = 2: l[2] = 3, r[2] = 3",
        ),
        (rows, "1\n3 4\n", "line 2: \"sum(l) <= 2 * n\" does not hold: the sum is 3, n = 1"),
        (halves, "5 2\n", "line 1: \"k >= n / 2\" does not hold: n = 5, k = 2"),
    ] {
        assert_eq!(format(manifest).read(input).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_condition_means_what_it_says() {
    let grid = "input = ['n m q', 'n * k g[m]', 'a[q]']\n\
                bounds = { n = [1, 9], m = [1, 9], q = [1, 9], k = [0, 99], g = [0, 9], a = [0, 99] }";
    let words = "input = ['n m', 'n * s[m] t[len]']\nletters = { s = 'a', t = 'a' }\n\
                 bounds = { n = [1, 9], m = [1, 9], len = [1, 9] }";
    let queries =
        "input = ['2 * query']\nkinds = { query = ['1 x', '2'] }\nbounds = { x = [1, 9] }";
    for (layout, condition, legal, illegal) in [
        (grid, "a <= max(g)", "2 1 2  0 3  0 9  9 9", "1 1 2  0 3  3 20"),
        (grid, "k == sum(g)", "2 2 1  3 1 2  4 2 2  0", "2 1 1  3 1  3 2  0"),
        (grid, "2 * sum(g[i]) <= sum(g)", "2 1 1  0 1  0 1  0", "2 1 1  0 1  0 2  0"),
        (grid, "count(g[i][i], 0) == 1", "2 2 1  0 0 0  0 0 1  0", "2 2 1  0 1 0  0 1 1  0"),
        (grid, "g[i][j] <= g[i+1][j]", "2 2 1  0 5 1  0 5 2  0", "2 2 1  0 1 5  0 2 4  0"),
        (words, "len(t) <= len(s)", "1 3  aaa aa", "3 1  a aaa  a a  a a"),
        (queries, "any(query == 2 or x > 5)", "1 1  2", "1 1  1 5"),
    ] {
        let format = format(&format!("{layout}\nrequire = ['{condition}']"));
        assert_eq!(
            [legal, illegal].map(|it| format.read(it).is_ok()),
            [true, false],
            "{condition}"
        );
    }
}

#[test]
fn a_condition_that_could_be_misread_is_refused() {
    let layout = "input = ['n m', 'a[n]', 'b[m]', 's[n]']\nletters = { s = 'ab' }\n\
                  bounds = { n = [1, 1e5], m = [1, 1e5], a = [1, 1e18], b = [1, 9] }";
    for (condition, cause) in [
        ("a[0] == 1", "subscripts count from 1"),
        ("a != b", "differ in length"),
        ("a[i] != b[j]", "at most 2,000"),
        ("n = m", "equality is =="),
        ("n + m", "no condition"),
        ("n / m > 1", "multiply out"),
        ("a * a * a - n == 1", "may pass 10^38"),
        ("n > 1e5", "no values within the bounds"),
        ("sum(b) > 9 * 1e5", "no values within the bounds"),
        ("count(s, 'c') == 1", "s never holds c"),
        ("s < 5", "s[i]"),
        ("matches(s, '(a')", "cannot be read"),
        ("sum(n) > 1", "takes a list"),
        ("mex(a) > 1", "no function"),
        ("x > 1", "x is no field"),
        ("sum((a - 9) * a * (1 - n % 2 * 2)) == 0", "may pass 10^38"),
        ("a[i + 2 * 10^38] > 1", "no list is that long"),
        ("matches(s, 'a*+a')", "*+ means different things"),
        ("matches(s, '[a[b]]')", "[b means different things"),
        ("count(a, i) == 2", "one value to count"),
        ("count(a, a) == 2", "one value to count"),
    ] {
        let error = Statement::parse(&format!("{layout}\nrequire = [\"{condition}\"]")).err();
        let error = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(error.starts_with("line 4") && error.contains(cause), "{condition}: {error}");
    }
}
