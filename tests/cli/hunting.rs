//! The searches that watch the solution: for time-outs, for overflow, and for branches never taken.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::harness::{Desk, needs, single_spaced, stage};

#[derive(Deserialize)]
struct Problem {
    manifest: String,
    brute: Option<String>,
    rules: Option<String>,
    solutions: BTreeMap<String, String>,
    faults: Vec<Fault>,
}

#[derive(Deserialize)]
struct Fault {
    name: String,
    solution: String,
    change: [String; 2],
    verdict: String,
    says: Vec<String>,
}

fn problems() -> BTreeMap<String, Problem> {
    toml::from_str(include_str!("../faults/hunted.toml")).unwrap()
}

impl Problem {
    /// It is the folder `p`, beside its right solutions.
    fn desk(&self) -> Desk {
        let desk = Desk::new();
        desk.write("p/problem.toml", &self.manifest);
        for (file, text) in [("p/brute.py", &self.brute), ("p/rules.py", &self.rules)] {
            text.iter().for_each(|text| _ = desk.write(file, text));
        }
        self.solutions.iter().for_each(|(file, text)| _ = desk.write(file, text));
        desk
    }

    fn planted(&self, name: &str) -> (Desk, &Fault) {
        let fault = self.faults.iter().find(|fault| fault.name == name).unwrap();
        let (right, [old, new]) = (&self.solutions[&fault.solution], &fault.change);
        assert!(right.contains(old), "{name}");
        let desk = self.desk();
        desk.write(&fault.solution, right.replace(old, new));
        (desk, fault)
    }
}

#[test]
#[ignore = "slow"]
fn each_fault_that_no_small_case_shows_is_found_and_named() {
    needs!("python3", "gcc", "g++");
    let mut missed = Vec::new();
    for problem in problems().values() {
        for Fault { name, .. } in &problem.faults {
            let (desk, fault) = problem.planted(name);
            let ran = desk.run(&format!("p {} --seed 1", fault.solution));
            let report = single_spaced(&ran.out);
            let status = if fault.verdict == "UNSURE" { 2 } else { 1 };
            let heading = match &*fault.verdict {
                "TLE" => "Time limit exceeded",
                "WA" => "Wrong answer",
                other => other,
            };
            let is_named = fault.says.iter().all(|phrase| report.contains(phrase));
            if ran.code != status || !report.contains(heading) || !is_named {
                missed.push(format!("{name}:\n{}{}", ran.out, ran.err));
            }
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
#[ignore = "slow"]
fn the_right_solutions_pass_the_same_searches() {
    needs!("python3", "gcc", "g++");
    for problem in problems().values() {
        let desk = problem.desk();
        for file in problem.solutions.keys() {
            desk.verdict(&format!("p {file} --seed 1 --time 1 --time-limit 5"), "AC");
        }
    }
}

#[test]
fn an_acceptance_lists_the_lines_that_no_input_reached() {
    needs!("python3", "gcc");
    let desk = problems()["sum"].desk();
    for (file, line) in [("sum.c", 6), ("sum.rs", 6), ("sum.py", 3)] {
        let report = desk.verdict(&format!("p {file} --seed 1 --cases 50"), "AC");
        assert_eq!(report["unreached_lines"], serde_json::json!([line]), "{file}");
    }
    desk.run("p sum.py --cases 50").says(0, &["reached the code on line 3"]);
}

#[test]
fn a_longer_run_makes_more_probes() {
    needs!("python3", "gcc");
    let desk = problems()["words"].desk();
    let probes = |cases| {
        let report = desk.verdict(&format!("p count.c --seed 1 --cases {cases}"), "AC");
        ["branches", "cost", "extremes"]
            .map(|name| stage(&report, name)["probes"].as_u64().unwrap())
    };
    let (few, more) = (probes(200), probes(800));
    assert!(few.iter().zip(more).all(|(&few, more)| few < more), "{few:?} {more:?}");
}

#[test]
#[ignore = "slow"]
fn bench_times_the_costliest_pattern() {
    needs!("python3", "g++");
    let problems = problems();
    let (desk, _) = problems["pairs"].planted("unordered-map");
    desk.write("p/problem.toml", problems["pairs"].manifest.replace("2e5", "8000"));
    desk.run("bench p map.cpp --runs 1 --time-limit 20").says(0, &["share one bucket"]);
}
