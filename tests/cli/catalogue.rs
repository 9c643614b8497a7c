//! Every problem's shipped and wrong solutions.

use std::path::Path;
use std::process::Command;

use grundy_judge::{Problem, Size};

use crate::harness::{Desk, Ran, failure, is_ci, repo, root, single_spaced};

/// Even the slowest machine judges this many, so what is caught here is caught by default.
const FEWEST_CASES: usize = 32;
/// Outside CI, too slow solutions get this many seconds instead of their problem's limit. Finding
/// and shrinking a time-out takes many times the limit.
const SHORT_TIME_LIMIT: f64 = 0.1;

/// The arguments that judge a wrong solution.
fn wrong(problem: &str, name: &str) -> String {
    let path = repo(&format!("cases/{problem}/wrong/{name}.rs"));
    format!("{problem} {path} --cases {FEWEST_CASES}")
}

/// A quick form of the next test. It uses the binaries that Cargo has already built.
#[test]
fn every_shipped_solution_agrees_with_theory() {
    let desk = Desk::new();
    for name in Problem::names() {
        let problem = Problem::named(name).unwrap();
        if problem.is_interactive() {
            continue;
        }
        let solution = Path::new(env!("CARGO_BIN_EXE_judge")).with_file_name(name);
        for (size, seed) in [(Size::Small, 1), (Size::Small, 2), (Size::Max, 1)] {
            let input = problem.generate(size, seed).unwrap();
            let file = std::fs::File::open(desk.write("input", &input).path("input")).unwrap();
            let ran = Ran::of(Command::new(&solution).stdin(file));
            let expected = problem.by_theory(&input).unwrap();
            assert_eq!(ran.code, 0, "{name}: {}", ran.err);
            assert!(single_spaced(&ran.out) == single_spaced(&expected), "{name}: {input:.200}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_shipped_solution_is_accepted() {
    let ran = Desk::new().run("all --seed 1 --cases 200 --json");
    let reports = ran.json();
    let reports = reports.as_array().unwrap();
    assert_eq!(reports.len(), Problem::names().count());
    for (report, name) in reports.iter().zip(Problem::names()) {
        assert_eq!(report["problem"], name);
        assert_eq!(report["verdict"], "AC", "{name}");
    }
    assert_eq!(ran.code, 0);
}

/// Each wrong solution gets the verdict that ends its name, and the failing input is valid.
fn check_wrong_solutions(problem: &str) {
    for entry in std::fs::read_dir(root().join("cases").join(problem).join("wrong")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let verdict = name.rsplit('.').next().unwrap().to_uppercase();
        let mut arguments = format!("{} --seed 1", wrong(problem, name));
        if verdict == "TLE" && !is_ci() {
            arguments += &format!(" --time-limit {SHORT_TIME_LIMIT}");
        }
        let report = Desk::new().verdict(&arguments, &verdict);
        let named = Problem::named(problem).unwrap();
        let answer = named.solve(failure(&report, "input")).unwrap();
        let expected = if named.is_interactive() { "" } else { &answer };
        assert_eq!(failure(&report, "expected"), expected, "{problem} {name}");
    }
}

/// The problems are dealt out to several tests, so that they run in parallel.
mod every_wrong_solution_earns_its_verdict {
    macro_rules! parts {
        ($($(#[$attribute:meta])* $part:ident),+) => {
            const PARTS: &[&str] = &[$(stringify!($part)),+];
            $(
                #[test]
                $(#[$attribute])*
                fn $part() {
                    check_part(stringify!($part));
                }
            )+
        };
    }
    parts!(
        part_1,
        #[ignore = "slow"]
        part_2,
        #[ignore = "slow"]
        part_3,
        #[ignore = "slow"]
        part_4,
        #[ignore = "slow"]
        part_5,
        #[ignore = "slow"]
        part_6,
        #[ignore = "slow"]
        part_7,
        #[ignore = "slow"]
        part_8
    );

    fn check_part(part: &str) {
        let index = PARTS.iter().position(|&name| name == part).unwrap();
        for problem in grundy_judge::Problem::names().skip(index).step_by(PARTS.len()) {
            super::check_wrong_solutions(problem);
        }
    }
}

#[test]
fn published_errors_shrink_to_their_smallest_inputs() {
    let input = |problem, name| {
        let report = Desk::new().verdict(&wrong(problem, name), "WA");
        failure(&report, "input").to_owned()
    };
    assert_eq!(input("and-cards", "lowest-bit-first.wa"), "1\n1\n");
    assert_eq!(input("number-reducing", "inverted-parity.wa"), "1\n1\n");
    assert_eq!(input("wythoff", "double-golden-ratio.wa").lines().count(), 1);
}

/// On every seed, the fault is caught and its input is shrunk to `most_tokens` or fewer.
fn assert_caught_and_shrunk(problem: &str, name: &str, verdict: &str, most_tokens: usize) {
    // Most tokens shrink to one digit and a space. This leaves room for those that cannot.
    const SPARE_BYTES: usize = 24;
    let seeds = if is_ci() { 0..4 } else { 0..1 };
    for seed in seeds {
        let report =
            Desk::new().verdict(&format!("{} --seed {seed}", wrong(problem, name)), verdict);
        let input = failure(&report, "input");
        let context = format!("{name}, seed {seed}: {input:.200}");
        assert!(input.split_whitespace().count() <= most_tokens, "{context}");
        assert!(input.len() <= 2 * most_tokens + SPARE_BYTES, "{context}");
    }
}

#[test]
fn faults_of_large_values_are_caught_and_shrunk_on_every_seed() {
    assert_caught_and_shrunk("nim", "sixteen-bit-xor.wa", "WA", 4);
    assert_caught_and_shrunk("counter-game", "float-logarithm.wa", "WA", 2);
    assert_caught_and_shrunk("counter-game", "signed-input.wa", "WA", 2);
}

#[test]
fn faults_of_long_inputs_are_caught_and_shrunk_on_every_seed() {
    assert_caught_and_shrunk("nim", "win-when-large.wa", "WA", 53);
    assert_caught_and_shrunk("nim", "xor-kept-between-cases.wa", "WA", 7);
    assert_caught_and_shrunk("nim", "array-one-short.re", "RE", 10_001);
}
