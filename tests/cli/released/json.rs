//! Every JSON field, with its type. Added fields are allowed.

use serde_json::{Value, json};

use super::{NAMES, assert_holds, desk_with, items};
use crate::harness::{Desk, needs};

const REPORT: &str = "problem:text solution:text verdict:text seed:count? positions:count
    runs:count distinct:count distinct_is_estimate:flag unchecked:count slowest_seconds:number
    peak_memory_mb:number time_limit_seconds:number memory_limit_mb:count seconds:number
    stages:array notes:texts failure:object?";
const STAGE: &str = "name:text evidence:text positions:count first_wins:count second_wins:count
    by_oracle:count by_theory:count unchecked:count runs:count seconds:number";
const FAILURE: &str = "input:text expected:text actual:text message:text stderr:text found_in:text
    shrunk_from:text? case:count? saved:text? difference:object? explanation:object?";
const EXPLANATION: &str =
    "case:text answer:text first_wins:flag? evidence:text reason:text line:array skipped:count";
const SUMMARY: &str = "name:text title:text source:text rules:text";

/// Checks fields given as `name:type`. After a `?` the value may be null, but not missing.
#[track_caller]
fn assert_types(object: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        let (name, kind) = field.split_once(':').unwrap();
        let value = object.get(name).unwrap_or_else(|| panic!("no {name} in {object}"));
        let fits = match kind.trim_end_matches('?') {
            "text" => value.is_string(),
            "count" => value.is_u64(),
            "number" => value.is_number(),
            "flag" => value.is_boolean(),
            "array" => value.is_array(),
            "object" => value.is_object(),
            "texts" => value.as_array().is_some_and(|texts| texts.iter().all(Value::is_string)),
            other => panic!("no type {other}"),
        };
        assert!(fits || kind.ends_with('?') && value.is_null(), "{field} is {value}");
    }
}

#[track_caller]
fn assert_report(report: &Value) {
    assert_types(report, REPORT);
    for stage in report["stages"].as_array().unwrap() {
        assert_types(stage, STAGE);
    }
    if report["verdict"] != "AC" {
        assert_types(&report["failure"], FAILURE);
    }
}

#[test]
fn an_acceptance() {
    needs!("python3", "gcc");
    let flags = "--seed 5 --cases 10 --time-limit 3 --memory-limit 100";
    let report = desk_with("whole").verdict(&format!("whole whole/solution.c {flags}"), "AC");
    assert_report(&report);
    let wanted = json!({
        "problem": "whole", "solution": "whole/solution.c", "seed": 5, "unchecked": 0,
        "distinct_is_estimate": false, "time_limit_seconds": 3.0, "memory_limit_mb": 100,
    });
    assert_holds(&report, wanted);
    for name in ["sweep", "random", "edges", "limits"] {
        let stage = items(&report["stages"]).iter().find(|stage| stage["name"] == name);
        assert_eq!(stage.unwrap()["evidence"], "oracle", "{name}");
    }
}

#[test]
fn a_rejection() {
    let desk = Desk::new();
    desk.script("mine", "echo thinking >&2; awk 'NR % 2 { print \"Win\" }'");
    let report = desk.verdict("nim ./mine --seed 1 --cases 200", "WA");
    assert_report(&report);
    let failure = &report["failure"];
    let wanted = json!({
        "input": "2\n1 1\n", "expected": "Lost\n", "actual": "Win\n", "case": 1,
        "found_in": "sweep", "saved": ".judge/nim/1.in",
    });
    assert_holds(failure, wanted);
    assert!(failure["stderr"].as_str().unwrap().contains("thinking"));
    assert_types(failure, "shrunk_from:text");
    assert_types(&failure["explanation"], EXPLANATION);
    assert_holds(&failure["explanation"], json!({"answer": "Lost", "first_wins": false}));
}

#[test]
fn test() {
    let desk = Desk::new();
    desk.script("mine", "cat");
    desk.write("tests/1.in", "1\n").write("tests/1.out", "1\n");
    desk.write("tests/2.in", "1\n2 3 4\n").write("tests/2.ans", "1\n2 3 5\n");
    let report = desk.verdict("test ./mine tests", "WA");
    assert_report(&report);
    assert_holds(&report, json!({"problem": "tests", "solution": "./mine", "seed": null}));
    for test in items(&report["tests"]) {
        assert_types(test, "name:text verdict:text seconds:number memory_mb:number");
    }
    assert_holds(&report["tests"][0], json!({"name": "1.in", "verdict": "AC"}));
    assert_holds(&report["tests"][1], json!({"name": "2.in", "verdict": "WA"}));
    let difference = json!({
        "line": 2, "token": 3, "expected": "5", "actual": "4",
        "expected_line": "2 3 5", "actual_line": "2 3 4",
    });
    assert_holds(&report["failure"]["difference"], difference);
}

#[test]
fn stress() {
    let desk = Desk::new();
    desk.script("gen", "echo 7").script("brute", "cat").script("mine", "echo 7");
    let command = "stress ./mine --gen ./gen --brute ./brute --seed 3 --cases 4";
    let report = desk.verdict(command, "AC");
    assert_report(&report);
    assert_holds(&report, json!({"problem": "stress", "solution": "./mine", "seed": 3, "runs": 4}));
    assert_eq!(report["stages"][0]["evidence"], "brute");

    desk.script("mine", "echo 8");
    let report = desk.verdict(command, "WA");
    assert_report(&report);
    let wanted = json!({
        "input": "7\n", "expected": "7\n", "actual": "8\n", "saved": ".judge/stress-mine/1.in",
    });
    assert_holds(&report["failure"], wanted);
}

#[test]
fn all() {
    // Judging the whole catalogue takes minutes, and a failed build gives the same fields.
    let desk = Desk::new();
    desk.config("[languages.rust]\nprobe = 'true'\nbuild = 'false'\n");
    let ran = desk.run("all --seed 1 --cases 1 --json");
    assert_eq!(ran.code, 1);
    let reports = ran.json();
    for name in NAMES.split_whitespace() {
        let report = items(&reports).iter().find(|report| report["problem"] == name).expect(name);
        assert_report(report);
        assert_eq!(report["verdict"], "CE");
    }
}

#[test]
fn list() {
    let list = Desk::new().json("list");
    for name in NAMES.split_whitespace() {
        assert_types(items(&list).iter().find(|entry| entry["name"] == name).expect(name), SUMMARY);
    }
}

#[test]
fn show() {
    let desk = Desk::new();
    let shown = desk.json("show stones");
    assert_types(&shown, SUMMARY);
    assert_types(&shown, "idea:text note:text input:texts output:text bounds:texts");
    let wanted = json!({"name": "stones", "time_limit_seconds": 2.0, "memory_limit_mb": 1024});
    assert_holds(&shown, wanted);
    assert_holds(&shown["samples"][0], json!({"input": "2 4\n2 3\n", "output": "First\n"}));

    let source = desk.run("show stones --solution").out;
    assert!(source.contains("fn main"));
    assert_holds(
        &desk.json("show stones --solution"),
        json!({"name": "stones", "solution": source}),
    );
}

#[test]
fn solve() {
    let input = "2\n1 1\n3\n2000000000 1000000007 123456789\n";
    let solved = Desk::new().feed("solve nim --effort 1000 --json", input).json();
    assert_types(&solved, "states:count");
    assert_holds(&solved, json!({"output": "Lost\nWin\n", "by_oracle": 1, "by_theory": 1}));
}

#[test]
fn explain() {
    let desk = Desk::new();
    let input = "2\n1 2\n3\n2000000000 1000000007 123456789\n";
    let explained = desk.feed("explain nim --effort 1000 --json", input).json();
    for (index, evidence) in ["oracle", "theory"].into_iter().enumerate() {
        assert_types(&explained[index], EXPLANATION);
        let wanted = json!({"answer": "Win", "first_wins": true, "evidence": evidence});
        assert_holds(&explained[index], wanted);
    }
    assert_holds(&explained[0], json!({"case": "2 / 1 2", "skipped": 0}));
    for step in items(&explained[0]["line"]) {
        assert_types(step, "position:text");
        assert_holds(step, json!({"gain": null}));
    }

    let scored = desk.feed("explain deque --json", "2\n1 5\n").json();
    assert_holds(&scored[0], json!({"answer": "4", "first_wins": null}));
    let gains: Vec<_> = items(&scored[0]["line"]).iter().map(|step| &step["gain"]).collect();
    assert_eq!(json!(gains), json!([null, 5, 1]));
}

#[test]
fn generate() {
    let desk = Desk::new();
    let input = desk.run("gen wythoff --seed 9").out;
    desk.feed("solve wythoff", &input).says(0, &[]);
    let wanted = json!({"problem": "wythoff", "seed": 9, "input": input});
    assert_holds(&desk.json("gen wythoff --seed 9"), wanted);
}

#[test]
fn explore() {
    let desk = Desk::new();
    let heaps = desk.json("explore subtract:1,3,4 --up-to 20");
    assert_types(&heaps, "conjectures:texts notes:texts");
    let grundy = [0, 1, 0, 1, 2, 3, 2].repeat(3);
    let wanted = json!({
        "game": "subtract:1,3,4", "grundy": grundy, "losing": [0, 2, 7, 9, 14, 16],
        "preperiod": 0, "period": 7, "proved": true, "cases": null, "lead": null,
    });
    assert_holds(&heaps, wanted);
    assert_holds(&heaps["axes"][0], json!({"name": "n", "first": 0, "last": 20}));

    let grid = desk.json("explore wythoff --up-to 2");
    let wanted = json!({
        "grundy": [0, 1, 2, 1, 2, 0, 2, 0, 1], "losing": [[0, 0], [1, 2], [2, 1]],
        "preperiod": null, "period": null, "proved": false,
    });
    assert_holds(&grid, wanted);
    assert_holds(&grid["axes"][1], json!({"name": "b", "first": 0, "last": 2}));

    let scored = desk.json("explore deque --up-to 1");
    assert_holds(&scored, json!({"axes": [], "cases": ["1 / 1"], "lead": [1], "grundy": null}));
    let misere = desk.json("explore misere-nim --up-to 1");
    assert_holds(&misere, json!({"losing": ["1 / 1"], "lead": null, "grundy": null}));
}

#[test]
fn bench() {
    needs!("python3", "gcc");
    let timed = desk_with("whole").json("bench whole --runs 2 --seed 4");
    assert_holds(&timed, json!({"problem": "whole", "runs": 2, "seed": 4}));
    let fields = "solution:text input_bytes:count median_seconds:number min_seconds:number
        max_seconds:number peak_memory_mb:number share_of_limit:number tenth_seconds:number
        hundredth_seconds:number";
    assert_types(&timed["solutions"][0], fields);
    assert_holds(&timed["solutions"][0], json!({"verdict": "AC", "message": null}));
}

#[test]
fn export() {
    needs!("python3", "gcc");
    let desk = desk_with("whole");
    let written = desk.json("export whole package --format oj --seed 4");
    assert_types(&written, "tests:count notes:texts");
    assert_holds(&written, json!({"problem": "whole", "dir": "package", "seed": 4}));
    let report = desk.verdict("test whole/solution.c package/test", "AC");
    assert_eq!(written["tests"], items(&report["tests"]).len());
}
