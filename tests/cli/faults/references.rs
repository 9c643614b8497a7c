//! Rules and brute forces that must not cost a run its inputs, and reports that say what they did cost.

use serde_json::{Value, json};

use super::{ONE_NUMBER, TAKE_ONE_OR_TWO, game};
use crate::harness::{Desk, failure, needs, repo};

const BRIEFLY: &str = "--seed 1 --cases 40";

fn stage<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["stages"].as_array().unwrap().iter().find(|stage| stage["name"] == name).unwrap()
}

/// A problem in `g` that is answered by the script `brute`, which is also the solution `right`.
fn scripted(manifest: &str, rules: &str, brute: &str) -> Desk {
    let desk = game(manifest, rules);
    desk.script("g/brute", brute).script("right", brute);
    desk
}

#[test]
fn a_quick_promise_leaves_time_for_every_one_of_the_largest_inputs() {
    needs!("python3");
    let manifest =
        "input = ['n u v', 'tree(n)']\nbounds = { n = [2, 3e5], u = [1, 'n'], v = [1, 'n'] }";
    let desk = scripted(manifest, "def valid_input(u, v):\n    return u != v", "read n _; echo $n");
    let report = desk.verdict("g right --seed 1 --time 0.1", "AC");
    assert_eq!(stage(&report, "limits")["runs"], 14);
    assert!(!report["notes"].to_string().contains("valid_input"), "{}", report["notes"]);
}

#[test]
fn a_promise_gets_the_fields_that_it_takes_and_its_error_shows_no_others() {
    needs!("python3");
    let manifest = "input = ['n k', 'a[n]']\nbounds = { n = [1, 3], k = [1, 3], a = [1, 3] }";
    let desk = scripted(manifest, "def valid_input(**all):\n    return all['a'][0] == 3", "echo 1");
    assert!(desk.run("gen g --seed 1").says(0, &[]).out.lines().nth(1).unwrap().starts_with('3'));
    desk.write("g/rules.py", "def valid_input(k):\n    return k // 0");
    desk.run("g right").says(2, &["on the case \"k = 1\""]);
}

#[test]
fn small_cases_are_all_checked_even_where_the_answer_is_an_empty_line() {
    needs!("gcc");
    let program = |each: &str, after: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int t, n, a; scanf(\"%d\", &t);\n\
             while (t-- && scanf(\"%d\", &n)) {{ {each} while (n-- && scanf(\"%d\", &a))\n\
             if (a == 3 || a == 7) printf(\"%d \", a); {after} }} }}"
        )
    };
    let desk = Desk::new();
    let bounds = "bounds = { t = [1, 2000], n = [1, 6], a = [1, 9] }";
    desk.write("p/problem.toml", format!("cases = 't'\ninput = ['n', 'a[n]']\n{bounds}"));
    let count = r#"printf("%d ", n);"#;
    // Empty answers, empty second lines, and blank lines that only part the answers.
    for (each, after) in [
        ("", r#"puts("");"#),
        (&format!(r#"{count} puts("");"#), r#"puts("");"#),
        (count, r#"puts(t ? "\n" : "");"#),
    ] {
        desk.write("p/brute.c", program(each, after)).write("mine.c", program(each, after));
        let report = desk.verdict(&format!("p mine.c {BRIEFLY}"), "AC");
        assert!(report["positions"].as_u64() > Some(10_000));
        assert_eq!(report["unchecked"], 0, "{each} {after}");
    }
    desk.write("p/brute.c", program("", r#"puts("");"#))
        .write("mine.c", program(r#"if (n == 6) printf("0 ");"#, r#"puts("");"#));
    let report = desk.verdict(&format!("p mine.c {BRIEFLY}"), "WA");
    assert_eq!(failure(&report, "input"), "1\n6\n1 1 1 1 1 1\n");
}

#[test]
fn the_first_line_names_each_size_that_stayed_far_below_its_bound() {
    needs!("python3");
    let word = "input = ['s[n]']\nletters = { s = 'a-z' }\nbounds = { n = [1, 1e5] }";
    let desk = scripted(word, "def valid_input(s):\n    return len(s) <= 78", "echo 1");
    let ran = desk.run(&format!("g right {BRIEFLY}"));
    let first = ran.says(0, &[]).out.lines().next().unwrap();
    assert!(first.contains("the length of s reached only 78 of 100,000"), "{first}");

    let rows = "cases = 't'\ninput = ['n k', 'n * w[len]']\nletters = { w = 'ab' }\nsum = { len = 600 }\n\
                bounds = { t = [1, 50], n = [1, 1000], k = [1, 1000], len = [2, 1000] }";
    let brute = "read t; yes 1 | head -n $t";
    let short = |rules: &str, flags: &str| {
        let report =
            scripted(rows, rules, brute).verdict(&format!("g right {BRIEFLY} {flags}"), "AC");
        report["shortfalls"].clone()
    };
    assert_eq!(short("", ""), json!([]));
    assert_eq!(
        short("def valid_input(n, k):\n    return n <= 3 and k <= 2", "--batch 20"),
        json!([
            { "name": "n", "reached": 3, "bound": 300 },
            { "name": "k", "reached": 2, "bound": 1000 },
            { "name": "the number of cases", "reached": 20, "bound": 50 },
        ])
    );
}

#[test]
#[ignore = "slow"]
fn rules_that_take_the_time_are_named_and_the_solution_is_not_blamed() {
    needs!("python3");
    let manifest = "interactive = true\ninput = ['n']\nbounds = { n = [1, 1e9] }";
    let rules = "import time\ndef moves(n):\n    return []\ndef final_value():\n    return 1\n\
                 def interact(n, game):\n    time.sleep(0.3 * (n > 1000))\n    return True";
    let desk = game(manifest, rules);
    desk.script("right", "read n");
    desk.run("g right --seed 1 --time 0.2").says(0, &["The time went to interact (", "left out"]);
}

#[test]
fn a_table_that_is_out_of_reach_ends_and_says_how_far_it_got() {
    needs!("python3");
    let desk = Desk::new();
    desk.run(&format!("explore {} --up-to 12 --time 0.01", repo("examples/three-coloring")))
        .says(0, &["The table stops after", "its 2 s ran out"]);
    let ran = desk.run("explore octal:0.007 --up-to 10000000 --time 0.01 --csv");
    let last = ran.says(0, &[]).out.lines().count() - 2;
    assert!(ran.err.replace(',', "").contains(&format!("stops at {last} as")), "{}", ran.err);
}

#[test]
fn false_is_not_taken_for_a_draw() {
    needs!("python3");
    let manifest = ONE_NUMBER.replace("'Second'", "'Second', 'Draw'");
    game(&manifest, &format!("{TAKE_ONE_OR_TWO}def final_value(me):\n    return me == 1"))
        .feed("solve g", "3")
        .says(2, &["gave False", "give 1, -1 or 0"]);
}
