//! Formats that once were refused or hung, and waits that must have a bound.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::game;
use crate::harness::{Desk, needs};

const NO_MOVES: &str = "def start():\n    return 0\ndef moves(position):\n    return []";

#[test]
fn unusual_formats_are_judged() {
    needs!("python3");
    for (layout, answers) in [
        (
            "cases = 'until 0'\ninput = ['n', 's[n]']\nletters.s = 'ab'\nbounds.n = [1, 9]",
            "grep '[ab]' | sed 's/.*/B/'",
        ),
        (
            "input = ['n', 'a[n]']\ncontains.a = 100\nbounds = { n = [1, 9], a = [1, 100] }",
            "grep -qw 100 && echo B",
        ),
        ("input = ['s[n]', 'k']\nletters.s = 'ab'\nbounds = { n = [0, 10], k = [1, 5] }", "echo B"),
    ] {
        let desk = game(&format!("output = ['A', 'B']\n{layout}"), NO_MOVES);
        desk.script("a", answers).verdict("g a --cases 20 --seed 1", "AC");
    }
}

#[test]
fn a_format_that_no_case_can_meet_is_refused_on_loading() {
    for (keys, message) in [
        ("contains.a = 0\nbounds = { n = [1, 9], a = [1, 100] }", "a cannot contain this"),
        ("distinct = ['a']\nbounds = { n = [2, 2e5], a = [1, 'n-1'] }", "no case can have"),
    ] {
        let desk = game(&format!("output = ['A', 'B']\ninput = ['n', 'a[n]']\n{keys}"), NO_MOVES);
        desk.run("show g").says(2, &["problem.toml", message]);
    }
}

#[test]
fn positions_that_grow_for_ever_are_diagnosed() {
    needs!("python3");
    let manifest =
        "input = ['n', 'a[n]']\noutput = ['A', 'B']\nbounds = { n = [1, 9], a = [1, 9] }";
    let desk = game(manifest, "def moves(a):\n    return [a + [1]]");
    desk.script("a", "echo A").run("g a").says(2, &["play never ends", "a = [1] → a = [1 1] →"]);
}

#[test]
fn stored_tests_stop_after_several_time_outs_unless_told_not_to() {
    let desk = Desk::new();
    for number in 1..=40 {
        desk.write(&format!("t/{number}.in"), "1\n").write(&format!("t/{number}.out"), "1\n");
    }
    desk.script("a", "sleep 20");
    desk.run("test a t --time-limit 0.5 --jobs 8").says(1, &["Not run", "--full"]);
    let report = desk.verdict("test a t --time-limit 0.5 --jobs 40 --full", "TLE");
    assert_eq!(report["tests"].as_array().unwrap().len(), 40);
}

#[test]
fn watching_outlasts_a_file_that_is_missing_for_a_while() {
    let desk = Desk::new();
    desk.run("nim missing.cpp --watch").says(2, &["missing.cpp"]);
    let mut judge = desk.script("a", "echo Maybe").command("nim a --watch").spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Watching")));
    std::fs::remove_file(desk.path("a")).unwrap();
    std::thread::sleep(Duration::from_millis(700));
    desk.script("a", "exit 3");
    let is_judged_again = lines.any(|line| line.starts_with("Runtime error"));
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    judge.wait().unwrap();
    assert!(is_judged_again);
}

#[test]
fn slow_rules_on_a_long_position_are_out_of_reach_and_no_error() {
    needs!("python3");
    let script = "from host.meter import Meter, OutOfReach\n\
        meter = Meter()\nmeter.watch(lambda: None)\nmeter.begin(10**9, 0.3)\n\
        meter.subject = ((tuple(range(10**6)),),)\nmeter.start_clock()\n\
        def spin():\n    while True: pass\ntry:\n    spin()\nexcept OutOfReach:\n    meter.stop_clock()\n    print(meter.obstacle)";
    let mut python = std::process::Command::new("python3");
    python.args(["-B", "-c", script]).current_dir(crate::harness::root().join("src/folder/python"));
    crate::harness::Ran::of(&mut python).says(0, &["slow_rules"]);
}
