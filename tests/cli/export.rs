//! `judge export`. `scripts/check-export.sh` also puts the packages through the real tools.

use std::process::{Command, Stdio};

use crate::harness::{Desk, needs, repo};

// The exit statuses of a Kattis input validator.
const VALID: i32 = 42;
const INVALID: i32 = 43;

/// Exports the problem, and runs its input validator on each input.
fn check_validator(problem: &str, valid: &str, invalid: &[&str]) {
    let desk = Desk::new();
    desk.run(&format!("export {problem} package --format kattis --seed 1")).says(0, &[]);
    let validate = |input: &str| {
        desk.write("input", input);
        let status = Command::new("python3")
            .arg(desk.path("package/input_validators/validate.py"))
            .stdin(std::fs::File::open(desk.path("input")).unwrap())
            .stderr(Stdio::null())
            .status();
        status.unwrap().code()
    };
    assert_eq!(validate(valid), Some(VALID));
    for input in invalid {
        assert_eq!(validate(input), Some(INVALID), "{input:?}");
    }
}

#[test]
fn the_tests_accept_the_solution_and_reject_the_wrong_ones() {
    let desk = Desk::new();
    desk.run("export wythoff a --format oj --seed 1").says(0, &["Wrote"]);
    desk.verdict(&format!("test {} a/test", repo("solutions/wythoff.rs")), "AC");
    desk.verdict(
        &format!("test {} a/test", repo("cases/wythoff/wrong/double-golden-ratio.wa.rs")),
        "WA",
    );
    desk.run("export wythoff b --format oj --seed 1").says(0, &[]);
    assert!(desk.read("a/test/4-limits-001.in") == desk.read("b/test/4-limits-001.in"));
    desk.run("export wythoff a --format kattis").says(2, &["already holds something"]);
}

#[test]
fn the_validator_checks_spacing_and_the_closing_line() {
    needs!("python3");
    let invalid = [
        "1 2\n",
        "0 0\n",
        "1  2\n0 0\n",
        "1 02\n0 0\n",
        "1 2\r\n0 0\r\n",
        "1 2\n0 0",
        "1 2\n0 0\n\n",
        "1 0\n0 0\n",
    ];
    check_validator("euclids-game", "1 2\n0 0\n", &invalid);
}

#[test]
fn the_validator_checks_counts_and_letters() {
    needs!("python3");
    let invalid = ["2\n2\nXI\n", "1\n2\nXX\n", "1\n3\nXI\n", "1\n2\nIO\n", "1\n1\nI\n1\nI\n"];
    check_validator("bowling-pins", "1\n2\nXI\n", &invalid);
}

#[test]
fn the_validator_checks_order_bounds_and_line_breaks() {
    needs!("python3");
    let invalid = ["2 4\n3 2\n", "2 4\n2 5\n", "2 4\n2 3 \n", "2 4 2 3\n", ""];
    check_validator("stones", "2 4\n2 3\n", &invalid);
}

#[test]
#[ignore = "slow"]
fn a_users_problem_is_exported_with_its_solutions_and_its_title() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new g").says(0, &[]);
    desk.write("g/wrong/period-six.wa.py", desk.read("g/solution.py").replace("% 7", "% 6"));
    desk.write(
        "g/problem.toml",
        desk.read("g/problem.toml").replace("One, Three or Four", "100% \\\\input{x}: \\\"a\\\""),
    );
    desk.run("export g package --format kattis --seed 1").says(0, &["Wrote"]);
    desk.verdict("test package/submissions/accepted/solution.py package/data", "AC");
    desk.verdict(
        "test package/submissions/wrong_answer/period_six_wa.py package/data/secret",
        "WA",
    );
    assert!(
        desk.read("package/problem_statement/problem.en.tex")
            .starts_with("\\problemname{100\\% \\textbackslash{}input\\{x\\}: ``a''}")
    );
    assert!(desk.read("package/problem.yaml").starts_with(r#"name: "100% \\input{x}: \"a\"""#));
}
