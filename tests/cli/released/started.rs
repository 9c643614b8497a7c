//! Folders as `judge new` wrote them, and the failures that the same version saved for them.

use serde_json::{Value, json};

use super::{assert_holds, copy, desk_with, items};
use crate::harness::{Desk, failure, needs, repo};

/// A note names whatever a run leaves unread.
#[track_caller]
fn assert_all_is_read(report: &Value) {
    let notes = report["notes"].to_string();
    assert!(!notes.contains("Not used") && !notes.contains("Not run"), "{notes}");
}

fn desk_with_saved(problem: &str) -> Desk {
    let desk = desk_with(problem);
    copy(&desk, "saved", ".judge");
    desk
}

#[test]
fn each_starting_folder_accepts_its_own_solution() {
    needs!("python3", "g++");
    for (problem, title, solution) in [
        ("new-game", "One, Three or Four", "solution.py"),
        ("new-brute", "Maximum Subarray Sum", "solution.py"),
        ("new-like", "Matrix Game", "solution.py"),
        ("new-interactive", "Yamanote Line Game", "solution.cpp"),
    ] {
        let desk = desk_with(problem);
        assert_eq!(desk.json(&format!("show {problem}"))["title"], title);
        let report = desk.verdict(&format!("{problem} --seed 1 --cases 10"), "AC");
        assert_eq!(report["solution"], format!("{problem}/{solution}"));
        let samples = &items(&report["stages"])[0];
        assert_eq!(samples["name"], "samples");
        assert!(samples["positions"].as_u64() > Some(0), "{problem}");
        assert_all_is_read(&report);
    }
}

#[test]
fn a_guessed_layout_reads_its_samples_once_the_brute_force_is_written() {
    needs!("python3");
    let desk = desk_with("new-sample");
    let sums =
        "for _ in range(int(input())):\n    input()\n    print(sum(map(int, input().split())))";
    desk.write("new-sample/brute.py", sums).write("mine.py", sums);
    let report = desk.verdict("new-sample mine.py --seed 1 --cases 10", "AC");
    assert_holds(&report["stages"][0], json!({"name": "samples", "positions": 5}));
    assert_all_is_read(&report);
}

#[test]
fn a_folder_with_no_layout_is_judged_on_its_samples() {
    let desk = desk_with("new-unguessed");
    desk.script("right", "echo 1").script("wrong", "echo 2");
    desk.verdict("new-unguessed ./right", "AC");
    assert_eq!(failure(&desk.verdict("new-unguessed ./wrong", "WA"), "expected"), "1\n");
}

#[test]
fn a_saved_failure_is_found_again_and_is_not_saved_twice() {
    needs!("python3");
    // Each is wrong on its saved input alone.
    for (problem, right, wrong) in [
        ("new-game", "GRUNDY[heap % 7]", "GRUNDY[heap % 7] * (heap != 20)"),
        ("new-brute", "print(best)", "print(best - (first == -1 and rest == [0]))"),
    ] {
        let desk = desk_with_saved(problem);
        desk.write("mine.py", desk.read(&format!("{problem}/solution.py")).replace(right, wrong));
        let report = desk.verdict(&format!("{problem} mine.py --seed 1 --cases 1"), "WA");
        let saved = |extension: &str| format!(".judge/{problem}/1.{extension}");
        assert_eq!(failure(&report, "found_in"), "samples");
        assert_eq!(failure(&report, "input"), desk.read(&saved("in")));
        assert_eq!(failure(&report, "expected"), desk.read(&saved("out")));
        assert_eq!(failure(&report, "saved"), saved("in"));
    }
}

#[test]
fn a_saved_game_is_played_again_against_its_opponent() {
    needs!("python3", "g++");
    let desk = desk_with_saved("new-interactive");
    let wrong = repo("tests/released/programs/forgets-numbers.cpp");
    let report = desk.verdict(&format!("new-interactive {wrong} --seed 1 --cases 1"), "WA");
    let saved = ".judge/new-interactive/1.in";
    let wanted =
        json!({"found_in": "samples", "input": "2\n", "opponent": "line 1", "saved": saved});
    assert_holds(&report["failure"], wanted);
}

#[test]
fn a_saved_stress_input_is_known_by_its_generator_and_its_arguments() {
    let desk = Desk::new();
    copy(&desk, "saved", ".judge");
    desk.script("gen", "echo $(($1 % 100))").script("brute", "cat").script("solver", "grep -vx 77");
    let stress = "stress solver --gen gen --brute brute --seed 1 --cases 1 --gen-args";
    let report = desk.verdict(&format!("{stress} 'a b'"), "RE");
    assert_eq!(failure(&report, "found_in"), ".judge/stress-solver/1.in");
    desk.verdict(&format!("{stress} 'a c'"), "AC");
}
