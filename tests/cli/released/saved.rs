//! Failing inputs that earlier runs left under `.judge/`.

use std::fs;

use super::{copy, desk_with, stored};
use crate::harness::{Desk, failure, needs};

/// Judges a script that crashes on a saved `line`, and otherwise runs `answers`.
fn assert_tried_first(desk: &Desk, problem: &str, line: &str, answers: &str) {
    desk.script(
        "mine",
        &format!("input=$(cat)\necho \"$input\" | grep -qx '{line}' && exit 1\n{answers}"),
    );
    let report = desk.verdict(&format!("{problem} ./mine --seed 1 --cases 1 --batch 1"), "RE");
    assert_eq!(failure(&report, "found_in"), "samples");
    assert!(failure(&report, "input").contains(line));
}

#[test]
fn saved_inputs_are_tried_first_with_or_without_an_answer() {
    for line in ["1000003 77 1000003", "424242 424242"] {
        let desk = Desk::new();
        copy(&desk, "saved", ".judge");
        let answers = "case $input in *424242*) echo Lost ;; *) echo Win ;; esac";
        assert_tried_first(&desk, "nim", line, answers);
    }
}

#[test]
fn a_folders_inputs_are_saved_under_its_name() {
    needs!("python3");
    let desk = desk_with("whole");
    copy(&desk, "saved", ".judge");
    let answers = "for n in $(echo \"$input\" | tail -n +2); do
        if [ $((n % 3)) = 0 ]; then echo Second; else echo First; fi
    done";
    assert_tried_first(&desk, "./whole/", "18", answers);
}

/// Version 1 saved no mark of the generator. The mark of version 2 was written by that version.
#[test]
fn stress_inputs_of_both_versions_are_kept_and_can_be_run() {
    let desk = Desk::new();
    copy(&desk, "saved", ".judge");
    desk.script("gen", "echo $(($1 % 100))").script("brute", "cat").script("mine", "grep -vx 77");
    let stress = "stress mine --gen gen --brute brute --seed 1 --cases 1";
    let report = desk.verdict(stress, "RE");
    assert_eq!(failure(&report, "found_in"), ".judge/stress-mine/2.in");
    assert!(report["notes"].to_string().contains("1 saved input in .judge/stress-mine"));
    assert_eq!(desk.verdict("test brute .judge/stress-mine", "AC")["runs"], 2);
}

#[test]
fn a_new_failure_takes_the_next_number_and_overwrites_nothing() {
    let desk = Desk::new();
    copy(&desk, "saved", ".judge");
    desk.script("mine", "if grep -q 424242; then echo Lost; else echo Win; fi");
    let report = desk.verdict("nim ./mine --seed 1 --cases 50 --batch 1", "WA");
    assert_eq!(failure(&report, "saved"), ".judge/nim/3.in");
    assert_eq!(desk.read(".judge/nim/3.in"), failure(&report, "input"));
    assert_eq!(desk.read(".judge/nim/3.out"), "Lost\n");
    for file in ["nim/1.in", "nim/1.out", "nim/2.in"] {
        let original = fs::read_to_string(stored("saved").join(file)).unwrap();
        assert_eq!(desk.read(&format!(".judge/{file}")), original);
    }
}
