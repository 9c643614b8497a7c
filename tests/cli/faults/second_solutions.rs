//! A second solution where many outputs are right.

use serde_json::Value;

use super::game;
use crate::harness::{Desk, failure, needs};

const AGAINST: &str = "g mine.c --against second.c --seed 1 --cases 40";
const NUMBERS: &str = "cases = 't'\ninput = ['n']\nbounds = { t = [1, 20], n = [1, 1e9] }\n";

/// A C program for [`NUMBERS`], which does `body` for each `n`.
fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\nint main() {{ int t, n; scanf(\"%d\", &t);\n\
         while (t-- && scanf(\"%d\", &n)) {{ {body} }} }}"
    )
}

/// The greatest product of two numbers that add up to n, and one of those. `large` goes in its
/// place past the brute force's reach.
fn product(factor: &str, large: &str) -> String {
    program(&format!(
        r#"long long a = {factor}, product = a * (n - a); if (n > 5000) {{ {large}; }}
           printf("%lld %lld\n", product, a);"#
    ))
}

const ACCEPT_PRODUCT: &str = "def accept_output(n, out, value):
    product, a = out.int(), out.int()
    return product == value() and a * (n - a) == product";

/// As testlib's do, it fails on an answer file that is wrong.
const CHECKER: &str = r#"#include <stdio.h>
int main(int count, char **names) {
    FILE *in = fopen(names[1], "r"), *out = fopen(names[2], "r"), *answer = fopen(names[3], "r");
    long long t, n, product, a, best, b;
    for (fscanf(in, "%lld", &t); t--;) {
        fscanf(in, "%lld", &n);
        if (fscanf(answer, "%lld%lld", &best, &b) < 2 || b * (n - b) != best) return 3;
        if (fscanf(out, "%lld%lld", &product, &a) < 2 || a * (n - a) != product) return 1;
        if (product != best) return product < best ? 1 : 3;
    }
}"#;

fn products(file: &str, check: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/problem.toml", NUMBERS).write(file, check);
    desk.write("g/brute.c", product("n / 2", "return 1")).write("second.c", product("n / 2", ""));
    desk
}

#[track_caller]
fn disputed(desk: &Desk) -> Value {
    let ran = desk.run(&format!("{AGAINST} --json"));
    let report = ran.json();
    assert_eq!((report["verdict"].as_str(), ran.code), (Some("UNSURE"), 2), "{report}");
    assert_eq!(failure(&report, "against"), "second.c");
    report
}

#[test]
fn it_gives_the_value_or_the_answer_file_and_only_a_fault_without_it_is_a_proof() {
    needs!("python3", "gcc");
    const WORSE: &str = "a--; product = a * (n - a)";
    for (file, check) in [("g/rules.py", ACCEPT_PRODUCT), ("g/checker.c", CHECKER)] {
        let desk = products(file, check);
        let report = desk.write("mine.c", product("n - n / 2", "")).verdict(AGAINST, "AC");
        assert_eq!(report["unchecked"], 0, "{file}");

        desk.write("mine.c", product("n / 2", "a = 1"));
        let report = desk.verdict(AGAINST, "WA");
        assert_eq!(failure(&report, "input"), "1\n5001\n");

        desk.write("mine.c", product("n / 2", WORSE));
        assert_eq!(failure(&disputed(&desk), "input"), "1\n5001\n");

        desk.write("mine.c", product("n / 2", "")).write("second.c", product("n / 2", WORSE));
        disputed(&desk);
    }
}

#[test]
fn a_word_in_another_spelling_is_no_proof() {
    needs!("python3", "gcc");
    let desk =
        game(NUMBERS, "def accept_output(out, value):\n    return out.word().upper() == value()");
    desk.write("g/brute.c", program(r#"if (n > 5000) return 1; puts("YES");"#))
        .write("second.c", program(r#"puts(n > 5000 ? "NO" : "YES");"#))
        .write("mine.c", program(r#"puts("yes");"#));
    disputed(&desk);
}

#[test]
fn in_a_game_its_values_are_those_under_which_its_own_output_passes() {
    needs!("python3", "gcc");
    let rules = "def moves(n):
    return [n - k for k in (1, 2) if k <= n]
def accept_output(n, out, value):
    to = out.int()
    return to == -1 if value() < 0 else to in moves(n) and value(n=to, me=1) > 0";
    let playing = |large: &str| {
        program(&format!(r#"printf("%d\n", n > 9e8 ? {large} : n % 3 ? n - n % 3 : -1);"#))
    };
    let right = playing("n % 3 ? n - n % 3 : -1");
    let desk = game(NUMBERS, rules);
    let report = desk.write("second.c", &right).write("mine.c", &right).verdict(AGAINST, "AC");
    assert_eq!(report["unchecked"], 0);
    disputed(desk.write("mine.c", playing("-1")));
    let report = desk.write("mine.c", playing("n - 3")).verdict(AGAINST, "WA");
    assert!(report["failure"]["against"].is_null());
}

#[test]
fn an_output_that_is_no_answer_at_all_needs_no_second_solution() {
    needs!("python3", "gcc");
    let desk = game(&format!("{NUMBERS}output = ['First', 'Second']"), super::TAKE_ONE_OR_TWO);
    desk.write("second.c", program(r#"puts(n % 3 ? "First" : "Second");"#))
        .write("mine.c", program(r#"puts(n > 9e8 ? "Third" : n % 3 ? "First" : "Second");"#));
    desk.verdict(AGAINST, "WA");
}
