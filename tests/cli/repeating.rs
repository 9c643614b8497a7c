//! With `--seed` and `--cases`, a run is the same for any `--jobs`.

use crate::harness::{Desk, failure, needs};

const LISTS: &str =
    "cases = 't'\ninput = ['n', 'a[n]']\nbounds = { t = [1, 20], n = [1, 40], a = [1, 1e6] }\n";
const WORDS: &str = "output = ['First', 'Second']\n";
/// Take one stone from any heap. The first player wins if the sum is odd.
const RULES: &str = "def moves(a):\n    \
    return [a[:i] + [x - 1] + a[i + 1:] for i, x in enumerate(a) if x]\n";

/// A C program that prints `answer` for the `sum` of each list, and copies its input into a new
/// file of the folder `log`, if that is there.
fn program(answer: &str, log: &str) -> String {
    format!(
        r#"#include <stdio.h>
#include <stdlib.h>
int main() {{
    char name[] = "{log}/XXXXXX";
    int copy = mkstemp(name), t, n, x;
    for (scanf("%d", &t); t-- && scanf("%d", &n);) {{
        long long sum = 0;
        for (int i = 0; i < n && scanf("%d", &x); i++) sum += x, dprintf(copy, "%d ", x);
        dprintf(copy, "\n");
        {answer};
    }}
}}"#
    )
}

/// Holds a right and a wrong solution of the problem in `p` to one seed, with one job and with four.
#[track_caller]
fn repeats(desk: &Desk, right: &str, wrong: &str) {
    let log = desk.path("log");
    desk.write("right.c", program(right, log.to_str().unwrap()));
    desk.write("wrong.c", program(wrong, "nowhere"));
    let [one, four] = [1, 4].map(|jobs| {
        let flags = format!("--seed 3 --cases 200 --jobs {jobs} --no-sandbox");
        std::fs::create_dir(&log).unwrap();
        let passed = desk.verdict(&format!("p right.c {flags}"), "AC");
        let files = std::fs::read_dir(&log).unwrap().map(|entry| entry.unwrap().path());
        let mut inputs: Vec<_> = files.map(|it| std::fs::read_to_string(it).unwrap()).collect();
        inputs.sort();
        let failed = desk.verdict(&format!("p wrong.c {flags}"), "WA");
        assert_ne!(failure(&failed, "found_in"), "sweep");
        for folder in [&log, &desk.path(".judge")] {
            std::fs::remove_dir_all(folder).unwrap();
        }
        (inputs, passed["positions"].clone(), failed["failure"].clone())
    });
    assert!(one.0.len() > 30, "{}", one.0.len());
    assert!(one.0 == four.0, "{} inputs, and then {}", one.0.len(), four.0.len());
    assert_eq!((one.1, one.2), (four.1, four.2));
}

const ODD: &str = r#"puts(sum % 2 ? "First" : "Second")"#;
const ODD_OR_LONG: &str = r#"puts(sum % 2 || (n > 5 && sum > 9) ? "First" : "Second")"#;

#[test]
fn with_rules() {
    needs!("python3", "gcc");
    let desk = Desk::new();
    desk.write("p/problem.toml", format!("{WORDS}{LISTS}")).write("p/rules.py", RULES);
    repeats(&desk, ODD, ODD_OR_LONG);
}

#[test]
fn with_rules_that_also_check_the_output() {
    needs!("python3", "gcc");
    let accepts =
        "def accept_output(out, value):\n    return (out.word() == 'First') == (value() > 0)";
    let desk = Desk::new();
    desk.write("p/problem.toml", LISTS).write("p/rules.py", format!("{RULES}{accepts}"));
    repeats(&desk, ODD, ODD_OR_LONG);
}

/// Its time doubles with each item, so that its reach ends where a measurement could go either way.
#[test]
fn with_a_brute_force() {
    needs!("gcc");
    let slow = r#"for (volatile long long i = 0; i < 1LL << n; i++); printf("%lld\n", sum)"#;
    let desk = Desk::new();
    desk.write("p/problem.toml", LISTS).write("p/brute.c", program(slow, "nowhere"));
    repeats(&desk, r#"printf("%lld\n", sum)"#, r#"printf("%lld\n", sum + (n > 9 && sum > 999))"#);
}
