//! Folders with neither rules nor a brute force, and problems whose many outputs nothing checks.

use serde_json::Value;

use crate::harness::{Desk, failure, needs};

const LIST: &str = "input = ['n', 'a[n]']\nbounds = { n = [1, 1000], a = [1, 1e9] }\n";
const RUN: &str = "p mine.py --seed 1 --cases 60";
const SUM: &str = "print(sum(a))";
const TODO: &str = "# TODO: print the answer here, and delete this line.";

fn program(body: &str) -> String {
    format!("n = int(input())\na = list(map(int, input().split()))\n{body}\n")
}

fn problem(keys: &str, solution: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", format!("{LIST}{keys}")).write("mine.py", program(solution));
    desk.write("p/samples/1.in", "3\n1 2 4\n").write("p/samples/1.out", "7\n");
    desk
}

fn count(report: &Value, stage: &str, key: &str) -> u64 {
    let stages = report["stages"].as_array().unwrap();
    stages.iter().find(|row| row["name"] == stage).unwrap()[key].as_u64().unwrap()
}

#[test]
fn a_layout_alone_finds_crashes_and_says_that_answers_were_not_checked() {
    needs!("python3");
    let desk = problem("", "print(7)");
    desk.run(RUN)
        .says(0, &["Accepted on the samples, but no other answer was checked", "brute.py"]);

    desk.write("mine.py", program("assert n < 900\nprint(7)"));
    let report = desk.verdict(RUN, "RE");
    assert_eq!(failure(&report, "input"), format!("900\n{}\n", ["1"; 900].join(" ")));
    for keys in ["guessed = true", "unread = ['n is small.']"] {
        desk.write("p/problem.toml", format!("{LIST}{keys}"));
        assert_eq!(failure(&desk.verdict(RUN, "UNSURE"), "verdict"), "RE");
    }
    desk.write("mine.py", program("print(8)"));
    assert_eq!(failure(&desk.verdict(RUN, "WA"), "input"), "3\n1 2 4\n");
}

#[test]
fn a_layout_alone_finds_an_overflow() {
    needs!("gcc");
    let desk = problem("", SUM);
    let source = "#include <stdio.h>\nint main() { int n, a, sum = 0; scanf(\"%d\", &n);\n\
        while (n-- && scanf(\"%d\", &a)) sum += a;\nprintf(\"%d\\n\", sum); }";
    let report = desk.write("mine.c", source).verdict("p mine.c --seed 1 --cases 60", "UNSURE");
    assert_eq!(report["undefined_behaviour"]["line"], 3);
}

#[test]
fn without_a_layout_that_allows_them_only_the_samples_run() {
    needs!("python3");
    let desk = problem("", "assert n == 3\nprint(7)");
    desk.write("p/problem.toml", "").run(RUN).says(0, &["on the samples only", "`input`"]);
    desk.write("p/problem.toml", LIST.replace("1e9", "3"));
    desk.run(RUN).says(0, &["on the samples only", "does not allow p/samples/1.in"]);
    problem("output = ['Yes', 'No']", SUM).run(RUN).says(2, &["does not suit `output`"]);
}

#[test]
fn a_second_solution_alone_checks_every_stage_and_proves_nothing() {
    needs!("python3");
    let desk = problem("", SUM);
    let report = desk.write("p/reference.py", program(SUM)).verdict(RUN, "AC");
    for stage in ["sweep", "random", "edges", "limits", "further"] {
        assert!(count(&report, stage, "by_reference") > 0, "{stage}");
    }
    desk.write("mine.py", program("print(sum(set(a)))"));
    let report = desk.verdict(RUN, "UNSURE");
    let found = ["found_in", "input", "against"].map(|key| failure(&report, key));
    assert_eq!(found, ["sweep", "2\n1 1\n", "p/reference.py"]);
    desk.write("p/reference.py", program("print(8)")).run(RUN).says(2, &["reference.py is wrong"]);
}

#[test]
fn a_slow_second_solution_gets_as_many_cases_an_input_as_it_can_answer() {
    needs!("python3");
    let desk = Desk::new();
    let each = |body| format!("for _ in range(int(input())):\n    n = int(input())\n    {body}\n");
    desk.write(
        "p/problem.toml",
        "cases = 't'\ninput = ['n']\nbounds = { t = [1, 1e4], n = [1, 1e9] }",
    );
    desk.write("p/reference.py", each("sum(range(200000)); print(n)"));
    desk.write("mine.py", each("print(n + (n == 40))"));
    let report = desk.verdict("p mine.py --seed 1 --cases 20000", "UNSURE");
    assert_eq!(["found_in", "input"].map(|key| failure(&report, key)), ["sweep", "1\n40\n"]);
}

#[test]
fn a_second_solution_that_fails_is_quoted_and_the_verdict_says_how_little_was_checked() {
    needs!("python3");
    let desk = problem("", SUM);
    desk.write("p/reference.py", "import absent");
    desk.run(RUN).says(0, &["on the samples, but", "No module named 'absent'", "gave no answer"]);
    desk.write("p/reference.py", program("assert n == 1 and a[0] < 3\nprint(a[0])"));
    desk.run(RUN).says(0, &["Accepted on the samples and", "AssertionError"]);
}

#[test]
fn a_brute_force_with_its_todo_is_none() {
    needs!("python3");
    let desk = problem("", "print(sum(set(a)))");
    desk.write("other.py", program(SUM))
        .write("p/brute.cpp", "does not compile\n// ".to_owned() + TODO);
    desk.run(&format!("{RUN} --against other.py"))
        .says(2, &["One of these two is wrong", "brute.cpp was not used", "line 2"]);
    desk.feed("solve p", "1\n1\n").says(2, &["no answer is known", "brute.cpp was not used"]);
    desk.write("p/brute.py", program(SUM)).verdict(RUN, "WA");
}

#[test]
fn among_many_outputs_a_difference_is_no_proof_and_hides_no_crash() {
    needs!("python3");
    // Any item is right, and the sample has the last.
    for other in ["notes.txt", "reference.py", "brute.py"] {
        let desk = problem("many_outputs = true", "print(a[0])");
        desk.write("p/samples/1.out", "4\n").write(&format!("p/{other}"), program("print(min(a))"));
        desk.run(RUN).says(2, &["UNSURE: Wrong answer", "Many outputs are right", "accept_output"]);
        desk.write("mine.py", program("assert n < 9\nprint(a[0])"));
        assert_eq!(failure(&desk.verdict(RUN, "RE"), "input"), "9\n1 1 1 1 1 1 1 1 1\n", "{other}");
    }
    let desk = problem("", "print(a[0])");
    desk.write("p/problem.toml", "many_outputs = true").verdict(RUN, "UNSURE");
}

#[test]
fn a_checker_or_accept_output_settles_many_outputs_and_export_needs_one() {
    needs!("python3");
    let rules = "def accept_output(a, out):\n    return out.int() in a\n";
    let checker = "import sys\na, given = (open(it).read().split() for it in sys.argv[1:3])\n\
        sys.exit(0 if len(given) == 1 and given[0] in a[1:] else 1)\n";
    for (name, text) in [("p/rules.py", rules), ("p/checker.py", checker)] {
        let desk = problem("many_outputs = true", "print(a[0])");
        desk.write("p/samples/1.out", "4\n").write(name, text).verdict(RUN, "AC");
        desk.write("mine.py", program("print(3)")).verdict(RUN, "WA");
        desk.write("p/reference.py", program("print(min(a))"));
        desk.write("mine.py", program("print(a[0] if n > 1 else 1)")).verdict(RUN, "WA");
    }
    let desk = problem("many_outputs = true", SUM);
    desk.write("p/brute.py", program(SUM));
    desk.run("export p out --format oj").says(2, &["many right outputs", "checker"]);
}
