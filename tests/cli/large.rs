//! Faults that show only on large inputs, and the references that reach those.

use serde::Deserialize;
use serde_json::Value;

use crate::harness::{Desk, failure, needs, repo, root};

const HEAPS: &str = "cases = 't'\ninput = ['n', 'a[n]']\noutput = ['First', 'Second']\n\
    bounds = { t = [1, 100], n = [1, 1000], a = [1, 1e9] }\n";
const NUMBER: &str = "cases = 't'\ninput = ['n']\noutput = ['First', 'Second']\n\
    bounds = { t = [1, 100], n = [1, 1e9] }\n";
/// Few cases, but enough that every stage has something to spend.
const BRIEFLY: &str = "--seed 1 --cases 200";

fn game(manifest: &str, rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/problem.toml", manifest).write("g/rules.py", rules);
    desk
}

/// A C solution for [`HEAPS`] that takes the XOR of `grundy`, a function of the heap `h` at index `i`.
fn xor_of(grundy: &str) -> String {
    format!(
        r#"#include <stdio.h>
int main() {{
    int t, n, h;
    for (scanf("%d", &t); t-- && scanf("%d", &n);) {{
        int sum = 0;
        for (int i = 0; i < n && scanf("%d", &h); i++)
            sum ^= {grundy};
        puts(sum ? "First" : "Second");
    }}
}}"#
    )
}

/// A C solution for [`NUMBER`], where the first player wins if `wins` holds for `n`.
fn wins_if(wins: &str) -> String {
    format!(
        r#"#include <stdio.h>
int main() {{
    int t, n;
    for (scanf("%d", &t); t-- && scanf("%d", &n);) puts({wins} ? "First" : "Second");
}}"#
    )
}

fn total(report: &Value, field: &str) -> u64 {
    report["stages"].as_array().unwrap().iter().map(|stage| stage[field].as_u64().unwrap()).sum()
}

#[test]
#[ignore = "slow"]
fn a_period_that_the_rules_prove_answers_every_heap() {
    needs!("python3", "gcc");
    let desk = game(HEAPS, "def heap_moves(h):\n    return range(max(0, h - 3), h)");
    let report =
        desk.write("mine.c", xor_of("h % 4")).verdict(&format!("g mine.c {BRIEFLY}"), "AC");
    assert_eq!(report["unchecked"], 0);
    desk.write("mine.c", xor_of("(h + (h > 700000000)) % 4"));
    let report = desk.verdict(&format!("g mine.c {BRIEFLY}"), "WA");
    let heap: u64 = failure(&report, "input").split_whitespace().last().unwrap().parse().unwrap();
    assert!((700_000_001..=700_000_004).contains(&heap), "{heap}");
    assert_eq!(report["failure"]["explanation"]["evidence"], "tables");
}

/// Each of these has the period 2 as far as any table goes, and other moves beyond that.
#[test]
fn a_period_that_is_only_observed_answers_nothing() {
    needs!("python3");
    for condition in [
        "h > 10**8",
        "h in {999999999}",
        "h % 10**9 == 999999999",
        "len(str(h)) > 8",
        "isinstance(h, int) and h > 10**8",
        "type(h) is int and h > 10**8",
        "is_huge(h)",
    ] {
        let rules = format!(
            "def is_huge(h):\n    try:\n        return h // 10**8 > 0\n    except Exception:\n        return False\n\
             def heap_moves(h):\n    return [h - 2] if {condition} else [h - 1] if h else []"
        );
        game(HEAPS, &rules)
            .feed("solve g --effort 20000", "1\n1\n999999999\n")
            .says(2, &["beyond the oracle"]);
    }
}

#[test]
fn a_proved_period_gives_the_values_of_a_plain_table() {
    needs!("python3");
    for amounts in ["1,3,4", "2,5,7", "4,9,12", "3", "1,50,51"] {
        let rules =
            format!("def heap_moves(h):\n    return [h - k for k in [{amounts}] if k <= h]");
        let values = grundy_judge::grundy_values(&format!("subtract:{amounts}"), 900_100).unwrap();
        let pairs = || (900_000..900_100).map(|heap| (heap, 1 + heap % 17));
        let input: String = pairs().map(|(a, b)| format!("2\n{a} {b}\n")).collect();
        let word =
            |(a, b): (usize, usize)| if values[a] == values[b] { "Second\n" } else { "First\n" };
        let solved = game(HEAPS, &rules).feed("solve g --effort 3000", format!("100\n{input}"));
        assert_eq!(solved.says(0, &[]).out, pairs().map(word).collect::<String>(), "{amounts}");
    }
}

const NIM_BY_PROTOCOL: &str = r#"#include <stdio.h>
#include <string.h>
int main() {
    char verb[9];
    for (int n, h; scanf("%8s", verb) == 1; puts("end"), fflush(stdout)) {
        if (!strcmp(verb, "start") && scanf("%d", &n)) {
            for (int i = 0; i < n && scanf("%d", &h); i++) printf("%s%d", i ? " | " : "to ", h);
            puts("");
        } else if (!strcmp(verb, "moves") && scanf("%d", &h)) {
            if (h > 100000) { puts("full"); fflush(stdout); return main(); }
            while (h--) printf("to %d\n", h);
        } else {
            scanf("%*[^\n]");
        }
    }
}"#;

#[test]
#[ignore = "slow"]
fn tables_and_mirrored_heaps_reach_long_lists_in_either_kind_of_rules() {
    needs!("python3", "gcc");
    let python = "def heap_moves(h):\n    return range(h)";
    for (file, rules) in [("g/rules.py", python), ("g/rules.c", NIM_BY_PROTOCOL)] {
        let desk = Desk::new();
        desk.write("g/problem.toml", HEAPS).write(file, rules).write("mine.c", xor_of("h"));
        let report = desk.verdict(&format!("g mine.c {BRIEFLY}"), "AC");
        assert!(total(&report, "by_tables") > 0 && total(&report, "by_mirror") > 0, "{file}");
        let report = desk
            .write("mine.c", xor_of("i < 999 ? h : 0"))
            .verdict(&format!("g mine.c {BRIEFLY}"), "WA");
        assert!(failure(&report, "input").starts_with("1\n1000\n"), "{file}");
        desk.feed("explain g --effort 9000", "1\n4\n1000000000 50 1000000000 9\n")
            .says(0, &["By mirrored heaps, the first player wins", "Their XOR is 59"]);
    }
}

#[test]
fn equal_heaps_do_not_cancel_unless_play_is_impartial_and_normal() {
    needs!("python3");
    let nim = "def heap_moves(h):\n    return range(h)";
    for (keys, rules) in [
        ("play = 'misere'", nim),
        ("goal = 'min'", nim),
        ("endless = 'draw'", nim),
        ("", "def heap_moves(h, *, me):\n    return range(me, h)"),
        ("", &format!("{nim}\ndef final_value():\n    return 1")),
    ] {
        game(&format!("{HEAPS}{keys}"), rules)
            .feed("solve g --effort 5000", "1\n4\n9000 9000 7000 7000\n")
            .says(2, &["beyond the oracle"]);
    }
}

#[test]
fn a_quick_win_is_found_behind_a_move_that_leads_nowhere() {
    needs!("python3");
    let rules = "def moves(n):\n    return [n - 1] * (n > 0) + [0] * (n % 1000 == 7)";
    let desk = game(NUMBER, rules);
    desk.feed("explain g --effort 3000", "1\n999999008\n").says(0, &["Second", "→ 999999007 →"]);
    desk.feed("solve g --effort 3000", "1\n999999500\n").says(2, &["beyond the oracle"]);
}

/// No search gets far in this game, and it is no sum. The first player wins unless 3 divides n.
const ONE_OR_TWO: &str = "def moves(n):\n    return [n - k for k in (1, 2) if k <= n]";

#[test]
fn an_acceptance_says_that_large_answers_went_unchecked_until_a_second_solution_checks_them() {
    needs!("python3", "gcc");
    let desk = game(NUMBER, ONE_OR_TWO);
    desk.write("mine.c", wins_if("n % 3")).write("other.c", wins_if("n / 3 * 3 != n"));
    let ran = desk.run(&format!("g mine.c {BRIEFLY}"));
    ran.says(0, &["greatest value", "not checked 1,000,000,000", "add --against FILE"]);
    assert!(ran.out.starts_with("Accepted, but large answers were not checked"), "{}", ran.out);
    let ran = desk.run(&format!("g mine.c --against other.c {BRIEFLY}"));
    assert!(ran.says(0, &["second solution"]).out.starts_with("Accepted   g"), "{}", ran.out);
    desk.run("g mine.c --against mine.c").says(2, &["cannot be judged against itself"]);
}

#[test]
fn a_difference_beyond_the_oracle_blames_neither_program() {
    needs!("python3", "gcc");
    let desk = game(NUMBER, ONE_OR_TWO);
    desk.write("mine.c", wins_if("n % 3"))
        .write("g/reference.c", wins_if("n % 3 || n > 300000000"));
    let report = desk.verdict(&format!("g mine.c {BRIEFLY}"), "UNSURE");
    assert_eq!(failure(&report, "against"), "g/reference.c");
    let number: u64 = failure(&report, "input")[2..].trim().parse().unwrap();
    assert!(number % 3 == 0 && number > 300_000_000, "{number}");
    assert!(desk.path(".judge/g/1.in").exists() && !desk.path(".judge/g/1.out").exists());
    desk.run("g mine.c --cases 1")
        .says(2, &["One of these two is wrong", "mine.c and g/reference.c (samples"]);
}

#[test]
#[ignore = "slow"]
fn the_oracle_settles_a_difference_that_shrinks_into_its_reach() {
    needs!("python3", "gcc");
    let desk = game(NUMBER, ONE_OR_TWO);
    // Only the oracle's deepest search gets this far.
    desk.write("right.c", wins_if("n % 3")).write("wrong.c", wins_if("n % 3 || n > 150000"));
    let report = desk.verdict(&format!("g wrong.c --against right.c {BRIEFLY}"), "WA");
    assert!(report["failure"]["against"].is_null(), "{report}");
    assert_eq!(report["failure"]["explanation"]["evidence"], "oracle");
    std::fs::remove_dir_all(desk.path(".judge")).unwrap();
    desk.run(&format!("g right.c --against wrong.c {BRIEFLY}"))
        .says(2, &["the second solution wrong.c is wrong", "prints \"First\", but by the oracle"]);
}

#[test]
fn a_second_solution_is_on_trial_in_the_catalogue_too() {
    let desk = Desk::new();
    let wrong = repo("cases/wythoff/wrong/squares-overflow.wa.rs");
    desk.run(&format!("wythoff --against {wrong} {BRIEFLY}"))
        .says(2, &["is wrong", "by the theory"]);
    desk.verdict(&format!("wythoff --against {} {BRIEFLY}", repo("solutions/wythoff.rs")), "AC");
}

#[test]
#[ignore = "slow"]
fn what_a_second_solution_cannot_finish_is_not_checked() {
    needs!("python3", "gcc");
    let desk = game(NUMBER, ONE_OR_TWO);
    desk.write("mine.c", wins_if("n % 3"));
    for (stop, notes) in
        [("({ for (volatile int i = 0;; i = 0); 0; })", 1), ("(__builtin_trap(), 0)", 2)]
    {
        desk.write("g/reference.c", wins_if(&format!("(n > 5000000 ? {stop} : n % 3)")));
        let report = desk.verdict("g mine.c --seed 1 --time 1", "AC");
        let sizes = report["sizes"].as_array().unwrap();
        let second = sizes.iter().find(|sizes| sizes["evidence"] == "reference").unwrap();
        assert!(second["greatest"]["magnitude"].as_u64() <= Some(5_000_000), "{second}");
        assert!(report["unchecked"].as_u64() > Some(0));
        // Whether the deadline has a note too depends on the machine.
        let about_it = |note: &&Value| {
            note.as_str().is_some_and(|it| it.contains("second solution") && !it.contains("--full"))
        };
        assert_eq!(report["notes"].as_array().unwrap().iter().filter(about_it).count(), notes);
    }
}

#[test]
#[ignore = "slow"]
fn an_export_takes_its_large_answers_from_the_second_solution() {
    needs!("python3", "gcc");
    let desk = game(NUMBER, ONE_OR_TWO);
    desk.write("g/solution.c", wins_if("n % 3"))
        .write("g/wrong/large.wa.c", wins_if("n % 3 || n > 900000000"));
    desk.run("export g small --format kattis --seed 1")
        .says(0, &["Left out: g/wrong/large.wa.c", "--against"]);
    let ran = desk.run("export g large --format kattis --seed 1 --against g/solution.c");
    assert!(!ran.says(0, &[]).out.contains("Left out"), "{}", ran.out);
    desk.verdict("test g/solution.c large/data/secret", "AC");
    desk.verdict("test g/wrong/large.wa.c large/data/secret", "WA");
}

/// Each solution is right where the oracle reaches, and takes two large numbers for doubles.
#[test]
#[ignore = "slow"]
fn consistency_covers_endless_lists_of_moves_partizan_play_and_final_values() {
    needs!("python3");
    let pair =
        "cases = 't'\ninput = ['a b']\nbounds = { t = [1, 1000], a = [0, 1e18], b = [0, 1e18] }\n";
    let own_pile =
        "def moves(a, b, *, me):\n    return [(a - 1 + me, b - me)] if a and b else []\n";
    for (output, rules, answer) in [
        ("['A', 'B']", "def heap_moves(h):\n    return range(h)".to_owned(), "'BA'[f(a) != f(b)]"),
        (
            "['A', 'B']",
            format!("{own_pile}def final_value(a):\n    return a > 0"),
            "'BA'[f(a) > f(b)]",
        ),
        (
            "'value'",
            format!("{own_pile}def final_value(a):\n    return a"),
            "max(0, int(f(a) - f(b)))",
        ),
    ] {
        let desk = game(&format!("{pair}output = {output}"), &rules);
        for (reader, verdict) in [("int", "AC"), ("float", "WA")] {
            let solution = format!(
                "f = {reader}\nfor _ in range(int(input())):\n    a, b = map(int, input().split())\n    print({answer})"
            );
            desk.write("mine.py", solution).verdict("g mine.py --seed 1 --cases 1000", verdict);
        }
    }
}

#[test]
#[ignore = "slow"]
fn an_overflow_on_unchecked_inputs_is_unsure_and_shown_with_its_line() {
    needs!("python3", "gcc");
    let manifest =
        "input = ['n', 'a[n]']\noutput = ['A', 'B']\nbounds = { n = [1, 1000], a = [1, 1e9] }";
    let desk =
        game(manifest, "def moves(a):\n    return [[a[0] - 1] * (a[0] > 1) + a[1:]] if a else []");
    let c = "#include <stdio.h>\nint main() {\n  int n, h, sum = 0;\n  for (scanf(\"%d\", &n); n-- && scanf(\"%d\", &h);)\n    sum += h;\n  puts(sum & 1 ? \"A\" : \"B\");\n}";
    let rust = "fn main() {\n  let text = std::io::read_to_string(std::io::stdin()).unwrap();\n  let heaps = text.split_whitespace().skip(1).map(|word| word.parse::<i32>().unwrap());\n\n  let sum: i32 = heaps.sum();\n  println!(\"{}\", if sum & 1 == 1 { 'A' } else { 'B' });\n}";
    for (file, text) in [("mine.c", c), ("mine.rs", rust)] {
        let report =
            desk.write(file, text).verdict(&format!("g {file} --seed 1 --cases 20"), "UNSURE");
        let found = &report["undefined_behaviour"];
        assert!(found["fault"].as_str().unwrap().contains("overflow"), "{found}");
        assert_eq!(found["line"], 5, "{found}");
        assert!(found["input"].as_str().unwrap().starts_with("3\n"), "{found}");
        desk.verdict(&format!("g {file} --sanitize --cases 1"), "RE");
    }
    desk.run("g mine.c --cases 1").says(2, &["UNSURE", "on line 5", "sum += h;"]);
    desk.write("mine.c", c.replace("sum += h", "sum ^= h"));
    assert!(desk.verdict("g mine.c --cases 20", "AC")["undefined_behaviour"].is_null());
}

/// Rules that are right, in ways that only matter on large positions.
#[test]
#[ignore = "slow"]
fn right_solutions_pass_whatever_the_rules_do_with_large_positions() {
    needs!("python3", "gcc");
    let changes_in_place = "def moves(a):\n    for i in range(len(a)):\n        if a[i]:\n            \
        a[i] -= 1\n            yield a\n            a[i] += 1";
    let remembers_the_input = "def moves(left):\n    return [left - k for k in (1, 2) if k <= left]\n\
        def final_value(n, me):\n    return (me == 1) == (n % 2 == 0)";
    let loops_over_a_field = "def start(n):\n    return [n % 8]\n\
        def heap_moves(h, n):\n    return [h - 1 for k in range(n) if k == 0 < h]";
    let overflows =
        "def heap_moves(h):\n    return [h - 1] * (h > 0) * len(range(1 + h // 9999 * 10**19))";
    let recurses = "def depth(n):\n    return n and 1 + depth(n - 1)\ndef moves(n):\n    return [n - 1] * (depth(n // 9) >= 0 < n)";
    let has_a_wide_mask = "def moves(n, mask=1 << 20000):\n    return [(n - 1, mask)] * (n > 0)";
    let is_always_in_reach = "def moves(n):\n    return [0] * (n > 0)";
    for (manifest, rules, solution) in [
        (HEAPS, changes_in_place, xor_of("h % 2")),
        (NUMBER, remembers_the_input, wins_if("n % 3 != n % 2")),
        (NUMBER, loops_over_a_field, wins_if("n % 2")),
        (HEAPS, overflows, xor_of("h % 2")),
        (NUMBER, recurses, wins_if("n % 2")),
        (NUMBER, has_a_wide_mask, wins_if("n % 2")),
        (&NUMBER.replace("100]", "1e5]"), is_always_in_reach, wins_if("n > 0")),
    ] {
        game(manifest, rules)
            .write("mine.c", solution)
            .verdict("g mine.c --seed 1 --time 0.6", "AC");
    }
}

#[derive(Deserialize)]
struct Fault {
    name: String,
    example: Option<String>,
    right: String,
    wrong: String,
}

/// Judges each planted fault on default settings, and gives the names of those that get through.
fn missed(seed: u64, has_reference: bool) -> (Vec<String>, usize) {
    #[derive(Deserialize)]
    struct Faults {
        fault: Vec<Fault>,
    }
    let faults = toml::from_str::<Faults>(include_str!("../faults/large.toml")).unwrap().fault;
    let is_missed = |fault: &&Fault| {
        let (folder, file) = match &fault.example {
            Some(example) => (format!("examples/{example}"), "solution.cpp"),
            None => ("src/folder/template".into(), "solution.py"),
        };
        let right = std::fs::read_to_string(root().join(&folder).join(file)).unwrap();
        assert!(right.contains(&fault.right), "{}", fault.name);
        let against = format!("--against {}", repo(&format!("{folder}/{file}")));
        let against = if has_reference { &against } else { "" };
        let report = Desk::new()
            .write(file, right.replace(&fault.right, &fault.wrong))
            .json(&format!("{} {file} --seed {seed} {against}", repo(&folder)));
        assert_ne!(report["verdict"], "CE", "{}", fault.name);
        report["verdict"] == "AC" && report["undefined_behaviour"].is_null()
    };
    (faults.iter().filter(is_missed).map(|fault| fault.name.clone()).collect(), faults.len())
}

#[test]
#[ignore = "slow"]
fn the_rules_alone_catch_two_thirds_of_the_planted_faults() {
    needs!("python3", "g++");
    let (missed, count) = missed(1, false);
    assert!(3 * missed.len() <= count, "{missed:?}");
}

#[test]
#[ignore = "slow"]
fn a_second_solution_catches_every_planted_fault() {
    needs!("python3", "g++");
    assert_eq!(missed(1, true).0, [""; 0]);
}
