//! `test` and `stress` with the user's own interactor.

use serde_json::Value;

use crate::harness::{Desk, failure, needs};

/// Sends the input's number, and wants twice that.
fn asker(accept: u8, reject: u8, message_file: &str) -> String {
    format!(
        r#"read -r n < "$1"; echo "$n"; read -r x
        [ "$x" = $((2 * n)) ] && exit {accept}
        echo "not twice $n" >{message_file}; exit {reject}"#
    )
}

const RIGHT: &str = "read -r n; echo $((2 * n))";
const STYLES: [&str; 2] = ["--interactor testlib", "--validator kattis --interactive"];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "21\n").script("right", RIGHT);
    desk.script("testlib", &asker(0, 1, "&2"));
    desk.script("kattis", &asker(42, 43, r#""$3/judgemessage.txt""#));
    desk
}

#[track_caller]
fn in_both_styles(solution: &str, verdict: &str) -> [Value; 2] {
    let desk = desk();
    desk.script("mine", solution);
    STYLES.map(|style| desk.verdict(&format!("test mine t {style} --time-limit 0.3"), verdict))
}

#[test]
fn the_interactor_decides_and_needs_no_answer_file() {
    in_both_styles(RIGHT, "AC");
    for report in in_both_styles("read -r n; echo 7", "WA") {
        assert!(failure(&report, "message").contains("not twice 21"), "{report}");
        let lines = report["failure"]["transcript"].as_array().unwrap();
        assert_eq!(lines.iter().map(|line| &line["text"]).collect::<Vec<_>>(), ["21", "7"]);
    }
}

#[test]
fn a_rejection_that_comes_first_stands_whatever_follows() {
    for afterwards in ["exit 3", "sleep 30", "while :; do :; done", "yes"] {
        in_both_styles(&format!("read -r n; echo 7; {afterwards}"), "WA");
    }
}

#[test]
fn a_solution_that_fails_first_gets_its_own_verdict() {
    in_both_styles("exit 3", "RE");
    in_both_styles("exit 0", "WA");
    in_both_styles("while :; do :; done", "TLE");
    for report in in_both_styles("read -r n; read -r n", "TLE") {
        assert!(failure(&report, "message").contains("did not flush"), "{report}");
    }
}

#[test]
fn a_flood_that_the_interactor_waits_through_ends() {
    let desk = desk();
    desk.script("patient", "cat > /dev/null; exit 1").script("flood", "yes");
    desk.verdict("test flood t --interactor patient", "OLE");
}

#[test]
fn a_solution_must_still_end_well_once_it_is_accepted() {
    in_both_styles(&format!("{RIGHT}; cat"), "AC");
    in_both_styles(&format!("{RIGHT}; exit 3"), "RE");
    in_both_styles(&format!("{RIGHT}; sleep 30"), "TLE");
    in_both_styles(&format!("{RIGHT}; yes"), "OLE");
}

#[test]
fn the_interactors_time_is_not_the_solutions() {
    let desk = desk();
    desk.script("slow", &format!("sleep 1.5; {}", asker(0, 1, "&2")));
    desk.verdict("test right t --interactor slow --time-limit 0.2", "AC");
    // This is how Java, Go and Node sleep.
    needs!("python3");
    desk.write("timer.py", "import threading\nthreading.Event().wait(1.5)\nprint(1)\ninput()");
    desk.verdict("test right t --interactor timer.py --time-limit 0.2", "AC");
}

#[test]
fn an_interactor_that_fails_gives_no_verdict() {
    let desk = desk();
    desk.script("broken", "echo 'no such test' >&2; exit 3");
    desk.run("test right t --interactor broken").says(2, &["interactor", "no such test"]);
    desk.run("test right t --validator testlib --interactive").says(2, &["interactor"]);
    desk.script("fragile", "cat; exit 3").script("crash", "echo 'no divisor' >&2; exit 1");
    desk.run("test crash t --interactor fragile").says(2, &["solution failed first", "no divisor"]);
    desk.run("test right t --interactive").says(2, &["--validator"]);
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_writes() {
    let desk = desk();
    desk.script("copier", r#"cat "$1"; read -r x; echo "$x" > "$2""#)
        .script("check", r#"[ "$(cat "$2")" = 42 ]"#)
        .script("wrong", "read -r n; echo 7");
    desk.verdict("test right t --interactor copier --checker check", "AC");
    desk.verdict("test wrong t --interactor copier --checker check", "WA");
    desk.run("test wrong t --interactor copier").says(2, &["UNSURE", "Add --checker"]);
}

#[test]
fn stress_takes_an_interactor_in_place_of_a_brute_force() {
    let desk = desk();
    desk.script("gen", "echo $(($1 % 7))").script("wrong", "read -r n; echo $((2 * n % 12))");
    for style in STYLES {
        let flags = format!("--gen gen {style} --seed 1 --cases 60");
        desk.verdict(&format!("stress right {flags}"), "AC");
        assert_eq!(failure(&desk.verdict(&format!("stress wrong {flags}"), "WA"), "input"), "6\n");
    }
}
