//! Kinds of line, blocks, decimals, long numbers and conditions, through the commands.

use crate::harness::{Desk, failure, needs, repo, root};

const QUERIES: &str = r#"
input = ["n q", "a[n]", "q * query"]
kinds = { query = ["1 p x", "2 l r", "'NAME' w[len]"] }
bounds = { n = [1, 2e5], q = [1, 2e5], a = [0, 1e9], p = [1, "n"], x = [0, 1e9], l = [1, "n"], r = ["l", "n"], len = [1, 5] }
letters = { w = "ab" }
require = ["count(query, 2) >= 1"]
"#;

fn desk_with(manifest: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", manifest);
    desk
}

fn generated(desk: &Desk, arguments: &str) -> String {
    desk.run(&format!("gen p {arguments}")).says(0, &[]).out.clone()
}

#[test]
fn validate_names_the_file_the_line_the_field_and_the_promise() {
    let blocks = "input = ['q', 'q * (k; k * u v; z)']\nrequire = ['u + v <= z']\n\
                  bounds = { q = [1, 9], k = [1, 9], u = [1, 9], v = [1, 9], z = [1, 9] }";
    let numbers =
        "input = ['x n']\ndecimals = { x = 2 }\nbounds = { x = [-1.5, 9], n = [1, '10^40'] }";
    for (manifest, input, flaw) in [
        (
            QUERIES,
            "1 1\n5\n4 1\n",
            "line 3: query in row 1 of 1 is \"4\"; it must be one of 1, 2, NAME",
        ),
        (
            QUERIES,
            "2 1\n5 5\n2 2 1\n",
            "line 3: r in row 1 of 1 is \"1\"; it must be an integer from 2 to 2",
        ),
        (
            QUERIES,
            "1 1\n5\nNAME ab\n",
            "line 3: \"count(query, 2) >= 1\" does not hold: the count is 0",
        ),
        (QUERIES, "1 1 5\n2 1 1\n", "line 1: the line should end after q"),
        (blocks, "2\n1\n1 1\n2\n2\n1 1\n2 2\n3\n", "line 7: \"u + v <= z\" does not hold at i = 2"),
        (
            numbers,
            "0.125 1\n",
            "x is \"0.125\"; it must be a number from -1.5 to 9 with at most 2 digits",
        ),
        (numbers, "1 01\n", "line 1: n must be an integer from 1 to 10^40, with no leading zero"),
        (numbers, "1 1e5\n", "line 1: n is \"1e5\"; it must be an integer from 1 to 10^40"),
    ] {
        let desk = desk_with(manifest);
        desk.write("good.in", generated(&desk, "--seed 1")).write("bad.in", input);
        desk.run("validate p good.in bad.in").says(1, &["good.in: legal", "bad.in: ", flaw]);
    }
    let desk = desk_with(QUERIES);
    desk.write("windows.in", "\u{feff}1 1 \r\n5\r\n2 1 1\r\n\r\n");
    desk.run("validate p windows.in --json").says(0, &["\"legal\":true"]);
    desk.write("p/no-answer.in", "1 1\n5\n3\n")
        .run("validate p p/no-answer.in")
        .says(1, &["line 3"]);
    desk.run("gen p").says(0, &[]);
    desk.run("validate p missing.in").says(2, &["missing.in"]);
    desk.feed("validate nim", "2\n1 0\n").says(1, &["standard input: line 2"]);
}

#[test]
fn the_largest_input_is_at_its_bounds() {
    let graph = "input = ['n m', 'm * u v']\nshape = { 'u v' = 'simple' }\n\
                 bounds = { n = [1, 100], m = [0, 2000], u = [1, 'n'], v = [1, 'n'] }";
    for (manifest, first_line) in [
        ("input = ['n']\nbounds = { n = [1, 2e5] }", "200000"),
        ("input = ['n']\nbounds = { n = [1, 17] }", "17"),
        ("input = ['n']\nbounds = { n = [1, 1e9] }\nrequire = ['is_prime(n)']", "999999937"),
        (graph, "100 2000"),
        (
            &graph.replace("'n m'", "'m'").replace("n = [1, 100], ", "").replace("'n'", "100"),
            "2000",
        ),
        (QUERIES, "200000 200000"),
    ] {
        let desk = desk_with(manifest);
        let input = generated(&desk, "--size max --seed 1");
        assert_eq!(input.lines().next(), Some(first_line));
        desk.feed("validate p", input).says(0, &["legal"]);
    }
}

#[test]
fn a_condition_that_nothing_meets_is_named() {
    let desk = desk_with(
        "input = ['n', 'a[n]']\nbounds = { n = [1, 2e5], a = [1, 1e9] }\n\
         require = ['n >= 1', 'a % 2 == 0', 'sum(a) % 2 == 1']",
    );
    desk.run("gen p --size max").says(2, &["meets the condition", "% 2 =="]);
}

#[test]
fn hooks_get_and_give_tuples_fractions_and_long_integers() {
    needs!("python3");
    let desk = desk_with(
        r#"input = ["n x", "q", "q * query", "2 * (k; k * u)"]
        kinds = { query = ["1 y", "'NAME' w[len]"] }
        bounds = { n = [1, "10^50"], x = [0, 9], q = [1, 9], y = [0, 9], len = [1, 3], k = [1, 4], u = [1, 9] }
        decimals = { x = 2, y = 1 }
        letters = { w = "ab" }"#,
    );
    desk.write(
        "p/rules.py",
        "from fractions import Fraction\n\
         def repair_input(n, x, query, u):\n    \
             assert type(n) is int and type(x) is Fraction and type(query[0]) is tuple\n    \
             return dict(n=10**45 + 1, x=Fraction(5, 4), query=[(1, Fraction(1, 2)), ('NAME', 'ba')], u=[[7], [8, 9]])\n\
         def valid_input(n, x, query, u):\n    \
             return (n % 10, 4 * x, query[1], u[1]) == (1, 5, ('NAME', 'ba'), [8, 9]) and query[0][1] * 2 == 1\n",
    );
    let repaired = format!("1{}1 1.25\n2\n1 0.5\nNAME ba\n1\n7\n2\n8\n9\n", "0".repeat(44));
    assert_eq!(generated(&desk, "--seed 1"), repaired);
    desk.feed("validate p", repaired.replace("1.25", "1.2")).says(1, &["valid_input turns down"]);

    // An exported validator gives the hook the same values.
    desk.write("p/brute.py", "print(0)");
    desk.run("export p out --format kattis --seed 1").says(0, &[]);
    let validator =
        walkdir::WalkDir::new(desk.path("out/input_validators")).into_iter().flatten().last();
    for (input, code) in [(repaired.clone(), 42), (repaired.replace("0.5", "0.4"), 43)] {
        desk.write("test.in", input);
        let mut python = std::process::Command::new("python3");
        python.arg(validator.as_ref().unwrap().path());
        python.stdin(std::fs::File::open(desk.path("test.in")).unwrap());
        assert_eq!(python.output().unwrap().status.code(), Some(code));
    }
}

#[test]
fn rules_play_on_kinds_of_line_and_exact_decimals() {
    needs!("python3");
    let desk = desk_with(
        "input = ['x', '2 * step']\nkinds = { step = ['1 d', '2'] }\ndecimals = { x = 1, d = 1 }\n\
         bounds = { x = [0, 2], d = [0.1, 1] }\noutput = ['First', 'Second']",
    );
    desk.write("p/rules.py", "def moves(x, *, step):\n    return [x - it[1] for it in step if it[0] == 1 and it[1] <= x]\n");
    // In floating point, 0.3 has room for only two steps of 0.1.
    desk.feed("solve p", "0.3\n1 0.1\n2\n").says(0, &["First"]);
    assert!(!desk.feed("explain p", "0.3\n1 0.1\n2\n").says(0, &["0.2"]).out.contains("Fraction"));
    desk.run("explore p").says(2, &["explore takes integers and letters"]);
}

#[test]
#[ignore = "slow"]
fn failures_shrink_to_three_queries_points_or_digits() {
    needs!("python3", "g++");
    type Count = fn(&str) -> usize;
    let examples: [(&str, Count); 4] = [
        ("range-updates-and-sums", |input| input.lines().count() - 2),
        ("vasiliys-multiset", |input| input.lines().count() - 1),
        ("points-in-line", |input| input.lines().count() - 1),
        ("almost-everywhere-zero", |input| input.lines().next().unwrap().len()),
    ];
    for (name, count) in examples {
        let mut wrong =
            std::fs::read_dir(root().join("examples").join(name).join("wrong")).unwrap();
        let wrong = wrong.next().unwrap().unwrap().file_name().into_string().unwrap();
        let [folder, wrong] = [name.into(), format!("{name}/wrong/{wrong}")]
            .map(|it| repo(&format!("examples/{it}")));
        let report = Desk::new().verdict(&format!("{folder} {wrong} --seed 1 --cases 2400"), "WA");
        let input = failure(&report, "input");
        assert!(count(input) <= 3, "{name}: {input}");
    }
}
