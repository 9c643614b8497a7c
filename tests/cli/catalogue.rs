//! Every problem's shipped and wrong solutions.

use grundy_judge::Problem;

use crate::harness::{Desk, failure, repo, root};

/// Even the slowest machine judges this much, so what is caught here is caught by default.
const LEAST: &str = "--cases 32";

fn wrong(problem: &str, name: &str) -> String {
    format!("{problem} {} {LEAST}", repo(&format!("cases/{problem}/wrong/{name}.rs")))
}

#[test]
fn every_shipped_solution_is_accepted() {
    let ran = Desk::new().run("all --seed 1 --cases 200 --json");
    let reports = ran.json();
    let verdicts =
        reports.as_array().unwrap().iter().map(|report| {
            (report["problem"].as_str().unwrap(), report["verdict"].as_str().unwrap())
        });
    assert_eq!(
        verdicts.collect::<Vec<_>>(),
        Problem::names().map(|name| (name, "AC")).collect::<Vec<_>>()
    );
    assert_eq!(ran.code, 0);
}

#[test]
fn every_wrong_solution_earns_its_verdict_on_a_valid_input() {
    for problem in Problem::names() {
        for entry in std::fs::read_dir(root().join("cases").join(problem).join("wrong")).unwrap() {
            let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
            let verdict = name.rsplit('.').next().unwrap().to_uppercase();
            let report =
                Desk::new().verdict(&format!("{} --seed 1", wrong(problem, &name)), &verdict);
            assert_eq!(
                Problem::named(problem).unwrap().solve(failure(&report, "input")).unwrap(),
                failure(&report, "expected"),
                "{problem} {name}"
            );
        }
    }
}

#[test]
fn published_errors_shrink_to_their_smallest_inputs() {
    let input = |problem, name| {
        failure(&Desk::new().verdict(&wrong(problem, name), "WA"), "input").to_owned()
    };
    assert_eq!(input("and-cards", "lowest-bit-first.wa"), "1\n1\n");
    assert_eq!(input("number-reducing", "inverted-parity.wa"), "1\n1\n");
    assert_eq!(input("wythoff", "double-golden-ratio.wa").lines().count(), 1);
}

#[test]
fn faults_of_large_values_and_long_lists_are_caught_and_shrunk_on_every_seed() {
    let seeds = if std::env::var_os("CI").is_some() { 20 } else { 3 };
    for (problem, name, verdict, most_tokens) in [
        ("nim", "sixteen-bit-xor.wa", "WA", 4),
        ("nim", "win-when-large.wa", "WA", 53),
        ("nim", "xor-kept-between-cases.wa", "WA", 7),
        ("nim", "array-one-short.re", "RE", 10_001),
        ("counter-game", "float-logarithm.wa", "WA", 2),
        ("counter-game", "signed-input.wa", "WA", 2),
    ] {
        for seed in 0..seeds {
            let report =
                Desk::new().verdict(&format!("{} --seed {seed}", wrong(problem, name)), verdict);
            let input = failure(&report, "input");
            assert!(
                input.split_whitespace().count() <= most_tokens
                    && input.len() <= 2 * most_tokens + 24,
                "{name}, seed {seed}: {input:.200}"
            );
        }
    }
}
