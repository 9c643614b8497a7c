//! `judge stress`, on the problem of counting an input's bytes.

use crate::harness::{Desk, failure, wait_until};

const STRESS: &str = "stress mine --gen gen --brute brute";

/// The generator takes one seed, below 2^31, and prints from 1 to 40 lines.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("gen", "[ $# = 1 ] && [ \"$1\" -lt 2147483648 ] && seq $((40 - $1 % 40))")
        .script("brute", "wc -c")
        .script("mine", "wc -c");
    desk
}

#[test]
fn agreement_is_accepted_with_seeds_that_fit_in_31_bits() {
    // Just below a multiple of 2^31, so that the seeds wrap around during the run.
    let seed = 3 * (1_u64 << 31) - 4;
    let report = desk().verdict(&format!("{STRESS} --cases 30 --seed {seed}"), "AC");
    assert_eq!(report["runs"], 30);
    assert!(report["notes"].as_array().unwrap().is_empty(), "{report}");
}

#[test]
fn a_smaller_failing_input_is_sought_and_saved() {
    let desk = desk();
    desk.script("mine", "head -n 2 | wc -c");
    let report = desk.verdict(&format!("{STRESS} --cases 5 --seed 0"), "WA");
    assert_eq!(failure(&report, "input"), "1\n2\n3\n");
    assert_eq!(failure(&report, "found_in"), "seed 37");
    assert_eq!(desk.read(failure(&report, "saved")), "1\n2\n3\n");
}

#[test]
fn a_crash_is_blamed_on_the_right_program() {
    let crashing = |name| {
        desk().script(name, "echo oops >&2; exit 1").run(&format!("{STRESS} --seed 3 --time 1"))
    };
    crashing("gen").says(2, &["the generator gen failed on seed 3", "oops"]);
    crashing("brute").says(2, &["the brute force brute failed", "oops"]);
    crashing("mine").says(1, &["Runtime error", "oops"]);
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    desk()
        .script("gen", "echo 1")
        .run(&format!("{STRESS} --cases 20"))
        .says(0, &["repeats itself: 1 distinct input in 20 runs"]);
}

#[test]
fn the_comparison_flags_apply() {
    desk()
        .script("mine", "echo $(wc -c).0001")
        .verdict(&format!("{STRESS} --cases 5 --tolerance 0.001"), "AC");
}

#[test]
fn the_headline_counts_the_inputs_and_says_that_few_prove_little() {
    desk()
        .run(&format!("{STRESS} --cases 5"))
        .says(0, &["Accepted on 5 inputs, which is little evidence"]);
}

#[test]
fn the_generator_gets_its_arguments_after_the_seed_or_around_it() {
    for (arguments, input) in [("'a b' -n", "7|a b|-n|\n"), ("x --seed={seed}", "x|--seed=7|\n")] {
        let desk = desk();
        desk.script("gen", "printf '%s|' \"$@\"; echo").script("mine", "exit 1");
        let report = desk
            .verdict(&format!("{STRESS} --seed 7 --time 0.01 --gen-args \"{arguments}\""), "RE");
        assert_eq!(failure(&report, "input"), input);
    }
}

#[test]
fn a_checker_needs_no_brute_force() {
    let desk = desk();
    desk.script("check", r#"[ "$(wc -c < "$1")" = "$(cat "$2")" ]"#);
    desk.verdict("stress mine --gen gen --checker check --cases 5", "AC");
    desk.script("mine", "echo 0").verdict("stress mine --gen gen --checker check --time 0.1", "WA");
    desk.run("stress mine --gen gen").says(2, &["--brute"]);
}

#[test]
fn a_saved_failure_is_tried_first_for_the_generator_that_made_it() {
    let desk = desk();
    desk.script("mine", "wc -c | sed 's/^6$/7/'");
    let report = desk.verdict(&format!("{STRESS} --seed 30 --until-failure"), "WA");
    assert_eq!(failure(&report, "found_in"), "seed 37");
    let once = format!("{STRESS} --seed 0 --cases 1");
    assert_eq!(failure(&desk.verdict(&once, "WA"), "found_in"), failure(&report, "saved"));
    desk.script("brute", "wc -c # mended").verdict(&once, "WA");
    desk.script("gen", "echo 1").verdict(&once, "AC");
}

#[test]
fn a_generator_with_other_arguments_is_another_problems() {
    let desk = desk();
    desk.script("gen", "seq $2").script("mine", "wc -c | sed 's/^6$/7/'");
    desk.verdict(&format!("{STRESS} --cases 1 --gen-args 3"), "WA");
    desk.script("brute", "wc -c # another");
    desk.verdict(&format!("{STRESS} --cases 1 --gen-args 2"), "AC");
}

#[test]
fn it_runs_again_when_a_program_is_saved() {
    let desk = desk();
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let mut judge =
        desk.command(&format!("{STRESS} --time 0.05 --watch")).stdout(log).spawn().unwrap();
    wait_until("the first run is over", || desk.read("log").contains("Watching"));
    desk.script("brute", "echo 0");
    wait_until("the second run fails", || desk.read("log").contains("Wrong answer"));
    judge.kill().unwrap();
    judge.wait().unwrap();
}
