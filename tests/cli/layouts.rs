//! `judge test` on the layouts of other tools, and on solutions that use named files.

use serde_json::json;

use crate::harness::{Desk, failure, needs};

/// The names of the tests that were run on a solution which copies its input.
fn tests_among(files: &[(&str, &str)]) -> Vec<String> {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(&format!("t/{name}"), text);
    }
    let report = desk.script("copy", "cat").verdict("test copy t", "AC");
    let tests = report["tests"].as_array().unwrap().iter();
    tests.map(|test| test["name"].as_str().unwrap().into()).collect()
}

#[test]
fn each_sites_layout_is_read() {
    let polygon = [
        ("tests/01", "1"),
        ("tests/01.a", "1"),
        ("files/tests/checker-tests/01", "1"),
        ("files/tests/checker-tests/01.a", "2"),
    ];
    assert_eq!(tests_among(&polygon), ["tests/01"]);
    let atcoder = [("A/in/x.txt", "1"), ("A/out/x.txt", "1"), ("A/in/y", "2"), ("A/out/y", "2")];
    assert_eq!(tests_among(&atcoder), ["A/in/x.txt", "A/in/y"]);
    assert_eq!(tests_among(&[("in/max_00.in", "1"), ("out/max_00.out", "1")]), ["in/max_00.in"]);
    let kattis = [
        ("data/secret/big/1.in", "1"),
        ("data/secret/big/1.ans", "1"),
        ("data/secret/big/1.out", "2"),
        ("data/invalid_output/1.in", "1"),
        ("data/invalid_output/1.ans", "2"),
    ];
    assert_eq!(tests_among(&kattis), ["data/secret/big/1.in"]);
}

#[test]
fn an_input_without_its_answer_beside_whole_tests_is_an_error() {
    for (input, answer, other, missing) in [
        ("tests/01", "tests/01.a", "tests/02", "tests/02.a"),
        ("in/a.txt", "out/a.txt", "in/b.txt", "out/b.txt"),
    ] {
        let desk = Desk::new();
        desk.script("copy", "cat").write("t/2024", "").write("t/in/README.md", "");
        desk.write(&format!("t/{input}"), "1").write(&format!("t/{answer}"), "1");
        desk.verdict("test copy t", "AC");
        desk.write(&format!("t/{other}"), "2");
        desk.run("test copy t").says(2, &["no expected output for 1 input", missing]);
    }
}

#[test]
fn a_packages_own_validator_is_pointed_out_and_gets_its_flags() {
    let desk = Desk::new();
    desk.write("t/data/1.in", "1").write("t/data/1.ans", "2").script("copy", "cat");
    desk.write("t/output_validator/check.py", "")
        .run("test copy t")
        .says(2, &["UNSURE", "add --validator"]);
    desk.script("check", r#"[ "$4|$5" = "-x|a b" ] && exit 42; exit 43"#);
    desk.verdict("test copy t --validator check --validator-flags \"-x 'a b'\"", "AC");
    desk.verdict("test copy t --validator check", "WA");
}

#[test]
fn cphs_tests_are_found_beside_the_source_with_their_limits() {
    let desk = Desk::new();
    let task = |output: &str| {
        let tests = [
            json!({"id": 1, "input": "1\r\n", "output": "1"}),
            json!({"id": 2, "input": "2", "output": output}),
        ];
        json!({"name": "A", "timeLimit": 3000, "memoryLimit": 1024, "interactive": false, "tests": tests}).to_string()
    };
    desk.write("c/.cph/.copy_0a1b.prob", task("2")).write("c/.cph/.copy_b_0a1b.prob", task("3"));
    desk.script("c/copy", "cat");
    for tests in ["", "c", "c/.cph"] {
        assert_eq!(desk.verdict(&format!("test c/copy {tests}"), "AC")["time_limit_seconds"], 3.0);
    }
    let report = desk.verdict("test c/copy c/.cph/.copy_b_0a1b.prob", "WA");
    assert_eq!(failure(&report, "found_in"), "test 2");
    desk.script("other", "cat").run("test other").says(2, &["name the tests"]);
}

#[test]
fn named_files_are_given_by_flags_or_seen_in_the_source() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("t/1.in", "5\n").write("t/1.out", "5\n").script("copy", "cp input.txt output.txt");
    desk.verdict("test copy t --input-file input.txt --output-file output.txt", "AC");
    desk.run("test copy t --input-file ../input.txt").says(2, &["just the name"]);
    for source in [
        "open('paint.out', 'w').write(open('paint.in').read())",
        "name = 'paint'\nopen(name + '.out', 'w').write(open(f'{name}.in').read())",
    ] {
        desk.write("a.py", source).run("test a.py t").says(0, &["as on USACO"]);
    }
}
