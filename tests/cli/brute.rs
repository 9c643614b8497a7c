//! Problems that are no games: a brute force in the oracle's place.

use crate::harness::{Desk, failure, needs};

const LISTS: &str =
    "cases = 't'\ninput = ['n', 'a[n]']\nbounds = { t = [1, 100], n = [1, 100], a = [1, 1e9] }\n";
const BRIEFLY: &str = "--seed 1 --time 0.3";

/// A C program for [`LISTS`]. `body` prints the answer to case `c`, whose list `a` has `n` values.
fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\nlong long a[100], sum;\nint main() {{ int t, n; scanf(\"%d\", &t);\n\
         for (int c = 1; c <= t && scanf(\"%d\", &n); c++) {{ sum = 0;\n\
         for (int i = 0; i < n; i++) scanf(\"%lld\", a + i), sum += a[i];\n{body} }} }}"
    )
}

fn problem(keys: &str, brute: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", format!("{LISTS}{keys}")).write("p/brute.c", program(brute));
    desk
}

const SUM: &str = r#"printf("%lld\n", sum);"#;

#[test]
fn cases_share_runs_and_a_failure_is_shrunk_saved_and_tried_first() {
    needs!("gcc");
    let desk = problem("", SUM);
    desk.write("mine.c", program(r#"printf("%lld\n", sum + (n > 2 && a[2] > 1000));"#));
    let report = desk.verdict(&format!("p mine.c {BRIEFLY}"), "WA");
    assert_eq!(
        (failure(&report, "input"), failure(&report, "expected")),
        ("1\n3\n1 1 1001\n", "1003\n")
    );
    assert!(
        report["stages"][1]["by_brute"].as_u64()
            > Some(10 * report["stages"][1]["runs"].as_u64().unwrap())
    );
    assert_eq!(failure(&desk.verdict("p mine.c", "WA"), "found_in"), "samples");
    assert_eq!(desk.feed("solve p", "1\n2\n3 4\n").says(0, &[]).out, "7\n");
    desk.run("play p").says(2, &["is no game"]);
}

#[test]
fn a_brute_force_that_overflows_or_hangs_on_large_cases_only_does_not_reach_them() {
    needs!("gcc");
    for brute in [
        r#"int small = 0; for (int i = 0; i < n; i++) small += (int)a[i]; printf("%d\n", small);"#,
        r#"static long long b[10]; for (int i = 0; i < n; i++) b[i] = a[i]; sum = 0; for (int i = 0; i < n; i++) sum += b[i]; printf("%lld\n", sum);"#,
        r#"for (volatile int mask = 0; mask < 1 << n; mask++) if (mask == (1 << n) - 1) printf("%lld\n", sum);"#,
    ] {
        let report = problem("", brute)
            .write("mine.c", program(SUM))
            .verdict(&format!("p mine.c {BRIEFLY}"), "AC");
        assert!(
            report["unchecked"].as_u64() > Some(0)
                && report["stages"][2]["by_brute"].as_u64() > Some(0),
            "{brute}"
        );
    }
}

#[test]
fn a_build_command_of_the_users_own_still_traps_an_overflow() {
    needs!("gcc");
    let brute =
        r#"int small = 0; for (int i = 0; i < n; i++) small += (int)a[i]; printf("%d\n", small);"#;
    problem("", brute)
        .config("[languages.c]\nbuild = 'gcc -O3 -o {dir}/program {source}'")
        .write("mine.c", program(SUM))
        .verdict(&format!("p mine.c {BRIEFLY}"), "AC");
}

#[test]
fn answers_of_varying_length_and_numbered_ones_are_told_apart() {
    needs!("gcc");
    let lines = r#"for (int i = 0; i < n; i++) printf("%lld\n", a[i]);"#;
    let numbered = r#"printf("Case #%d: %lld\n", c, sum);"#;
    for (keys, body) in [("", lines), ("case_label = 'Case #{}:'", numbered)] {
        problem(keys, body)
            .write("mine.c", program(body))
            .verdict(&format!("p mine.c {BRIEFLY}"), "AC");
    }
    problem("", numbered)
        .write("mine.c", program(numbered))
        .run(&format!("p mine.c {BRIEFLY}"))
        .says(2, &["case_label"]);
}

#[test]
fn a_tolerance_or_a_checker_lets_other_outputs_pass() {
    needs!("gcc");
    let near = program(r#"printf("%.3f\n", sum + 0.001);"#);
    problem("tolerance = 0.01", SUM)
        .write("mine.c", &near)
        .verdict(&format!("p mine.c {BRIEFLY}"), "AC");
    let desk = problem("", SUM);
    desk.write("mine.c", near).verdict(&format!("p mine.c {BRIEFLY}"), "WA");
    desk.script("p/checker", r#"cut -d. -f1 "$2" | cmp -s - "$3""#)
        .write("p/samples/1.in", "1\n1\n5\n")
        .write("p/samples/1.out", "5.5\n");
    desk.verdict(&format!("p mine.c {BRIEFLY}"), "AC");
    desk.write("mine.c", program(r#"printf("%lld\n", sum % 9);"#));
    assert_eq!(failure(&desk.verdict(&format!("p mine.c {BRIEFLY}"), "WA"), "input"), "1\n1\n9\n");
}

#[test]
fn a_brute_force_that_is_wrong_or_broken_is_no_verdict() {
    needs!("gcc");
    let desk = problem("", "return 3;");
    desk.write("mine.c", program(SUM))
        .run("p mine.c")
        .says(2, &["even the smallest case", "status 3"]);
    desk.write("p/brute.c", program(SUM)).write("p/1.in", "1\n1\n5\n").write("p/1.out", "6\n");
    desk.run("p mine.c").says(2, &["the sample says \"6\" and the brute force gives \"5\""]);
}

#[test]
#[ignore = "slow"]
fn a_second_solution_checks_what_the_brute_force_cannot_and_both_are_exported() {
    needs!("gcc");
    let desk = problem("", &format!("if (n > 5) return 1; {SUM}"));
    desk.write("p/solution.c", program(SUM))
        .write("mine.c", program(r#"printf("%lld\n", sum + (n > 90));"#));
    desk.verdict(&format!("p mine.c {BRIEFLY}"), "AC");
    desk.run(&format!("p mine.c --against p/solution.c {BRIEFLY}"))
        .says(2, &["UNSURE: One of these two is wrong"]);
    desk.run("export p out --format oj --seed 1 --against p/solution.c").says(0, &["Wrote"]);
    desk.verdict("test p/solution.c out", "AC");
    desk.verdict("test mine.c out", "WA");
}

#[test]
#[ignore = "slow"]
fn a_new_problem_with_a_brute_force_works_as_it_stands() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new p --brute").says(0, &["brute.py"]);
    desk.run(&format!("p {BRIEFLY}")).says(0, &["stage cases runs", "brute force"]);
}

#[test]
fn a_guessed_layout_is_named_in_every_verdict_until_it_is_confirmed() {
    needs!("gcc");
    let desk = Desk::new();
    desk.write("a.in", "\u{feff}2\r\n3\r\n1 2 7\r\n4\r\n5 5 5 1").write("a.out", "10\n16\n");
    desk.run("new p --sample a.in").says(0, &["cases = t, each n / a[n]"]);
    desk.write("mine.c", program(r#"printf("%lld\n", sum % 50);"#));
    desk.run("p mine.c")
        .says(0, &["Accepted on the samples, but no other answer was checked", "brute.py"]);
    desk.write("p/brute.c", program(SUM));
    desk.run("p mine.c").says(2, &["UNSURE: Wrong answer, but without proof", "guessed = true"]);
    assert_eq!(desk.verdict("p mine.c", "UNSURE")["is_guessed"], true);
    desk.run("export p out --format oj").says(2, &["not confirmed", "guessed = true"]);
    desk.write("p/problem.toml", desk.read("p/problem.toml").replace("guessed = true", ""));
    assert!(!desk.run("p mine.c").says(1, &["Wrong answer"]).out.contains("guess"));
}
