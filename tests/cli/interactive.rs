//! Interactive games, with the oracle as the opponent.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::docs::{code_blocks, write_block};
use crate::harness::{Desk, failure, is_gone, needs, repo, wait_until};

/// A right solution to the manual's game, in a language that starts quickly.
const RIGHT: &str = r#"read -r n k
if [ $((n % (k + 1))) = 0 ]; then echo Second; read -r x; n=$((n - x)); else echo First; fi
while [ "$n" -gt 0 ]; do
    x=$((n % (k + 1))); echo "$x"; n=$((n - x))
    if [ "$n" -gt 0 ]; then read -r x; n=$((n - x)); fi
done"#;
const BRIEFLY: &str = "--seed 1 --cases 20";

/// With the manual's game in `pile`, cut down so that its games are short.
fn pile() -> Desk {
    let desk = Desk::new();
    for (_, body) in code_blocks("interactive").iter().filter(|(kind, _)| kind != "console") {
        write_block(&desk, body);
    }
    edit(&desk, "pile/problem.toml", "1000", "12");
    desk.write("pile/samples/1.in", "5 2\n").script("right", RIGHT);
    desk
}

#[track_caller]
fn edit(desk: &Desk, file: &str, old: &str, new: &str) {
    let text = desk.read(file);
    assert!(text.contains(old), "{text}");
    desk.write(file, text.replace(old, new));
}

#[track_caller]
fn play(script: &str, verdict: &str) -> Value {
    pile().script("mine", script).verdict(&format!("pile mine {BRIEFLY}"), verdict)
}

#[test]
fn a_right_solution_meets_every_line_of_the_smallest_cases() {
    needs!("python3");
    let report = play(RIGHT, "AC");
    assert_eq!(report["stages"][1]["name"], "lines");
    assert_eq!(report["unchecked"], 0);
    assert!(report["notes"].to_string().contains("Every line of play"), "{report}");
}

#[test]
fn a_fault_on_one_line_of_play_is_found_and_replayed_first() {
    needs!("python3");
    let desk = pile();
    let slip = r#"read -r x; n=$((n - x)); [ "$n $k $x" = "1 4 4" ] && n=2; else"#;
    desk.script("mine", &RIGHT.replace("read -r x; n=$((n - x)); else", slip));
    let first = desk.verdict(&format!("pile mine {BRIEFLY}"), "WA");
    assert_eq!((failure(&first, "input"), failure(&first, "found_in")), ("5 4\n", "lines"));
    assert_eq!(failure(&first, "opponent"), "line 3");
    let again = desk.verdict("pile mine --seed 2 --jobs 1", "WA");
    assert_eq!((failure(&again, "found_in"), &again["runs"]), ("samples", &json!(1)));
    assert_eq!(again["failure"]["transcript"], first["failure"]["transcript"]);
}

#[test]
fn the_transcript_marks_where_the_win_was_thrown_away() {
    needs!("python3");
    let report = play("read -r n k; echo Second; read -r x", "WA");
    assert_eq!(
        report["failure"]["transcript"],
        json!([
            {"line": 1, "from": "judge", "text": "1 1", "remark": null},
            {"line": 2, "from": "solution", "text": "Second", "remark": "throws away the win; \"First\" keeps it"},
            {"line": 3, "from": "judge", "text": "1", "remark": null},
        ])
    );
}

#[test]
fn an_illegal_move_or_a_lost_game_is_wrong_whatever_follows() {
    needs!("python3");
    for afterwards in ["exit 3", "sleep 30", "read -r x; read -r x", "yes"] {
        let illegal = play(&format!("echo First; echo 0; {afterwards}"), "WA");
        assert!(failure(&illegal, "message").contains("no legal move"), "{illegal}");
    }
    // On the sample, 5 2, the second player loses.
    let lost = play("read -r n k; echo Second; read -r x; exit 3", "WA");
    assert!(lost["failure"]["transcript"].to_string().contains("throws away"), "{lost}");
    let desk = Desk::new();
    desk.script("mine", "read -r t; read -r n; echo first; exit 3");
    desk.write(".judge/xor-break-game/1.in", "1\n7\n");
    let lost = desk.verdict("xor-break-game mine", "WA");
    assert!(lost["failure"]["transcript"].to_string().contains("throws away"), "{lost}");
}

#[test]
fn a_solution_that_ends_first_gets_its_own_verdict() {
    needs!("python3");
    assert!(
        failure(&play("exit 0", "WA"), "message").contains("ended while the judge was waiting")
    );
    play("exit 3", "RE");
    play(&format!("{RIGHT}\nexit 3"), "RE");
}

#[test]
fn a_solution_sees_the_end_of_its_input_when_the_judge_ends_first() {
    needs!("python3");
    play(&format!("{RIGHT}\ncat"), "AC");
}

#[test]
fn a_solution_that_waits_without_flushing_is_told_so() {
    needs!("python3");
    assert!(failure(&play("read -r n k; read -r x", "TLE"), "message").contains("did not flush"));
    let unended = play("read -r n k; printf First; read -r x", "TLE");
    assert!(failure(&unended, "message").contains("no line break"), "{unended}");
}

#[test]
fn short_naps_add_up() {
    needs!("python3");
    let desk = Desk::new();
    desk.write(
        "naps.py",
        "import time\nfor _ in range(3000): print(flush=True); time.sleep(0.005)",
    );
    let report = desk.verdict("generalized-subtraction-game naps.py --time-limit 0.3", "TLE");
    assert!(failure(&report, "message").contains("idle"), "{report}");
}

#[test]
fn a_thread_that_reads_beside_one_with_a_timer_is_no_deadlock() {
    needs!("python3");
    let desk = Desk::new();
    let solution = "import os, threading\ninput()\nthreading.Thread(target=input).start()\n\
                    threading.Event().wait(0.6)\nprint('First 0 0', flush=True)\nos._exit(0)";
    desk.write("mine.py", solution);
    let report = desk.verdict("generalized-subtraction-game mine.py", "WA");
    assert!(failure(&report, "message").contains("illegal"), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_game_that_the_hook_is_too_slow_for_is_not_checked() {
    needs!("python3");
    let desk = pile();
    desk.write("pile/samples/1.in", "1000 1\n");
    edit(&desk, "pile/problem.toml", "12", "1000");
    let nap = "        n -= x\n        __import__('time').sleep(0.05 * (n > 500 and not SEEN))\n";
    edit(&desk, "pile/rules.py", "        n -= x\n", nap);
    // Only the sample is slow: it comes first, and the rules start afresh after it. Only a file
    // outlasts that, so the sandbox is off.
    let seen =
        "import os\nSEEN = os.path.exists(__file__ + '.seen')\nopen(__file__ + '.seen', 'w')\n";
    desk.write("pile/rules.py", desk.read("pile/rules.py") + seen);
    let report = desk.verdict("pile right --seed 1 --time 0.1 --no-sandbox", "AC");
    assert_eq!(report["stages"][0]["unchecked"], 1);
    assert!(report["notes"].to_string().contains("not played to their end"), "{report}");
}

#[test]
fn a_flood_of_output_ends() {
    needs!("python3");
    play("yes", "WA");
    let desk = Desk::new();
    for (name, flood) in [("blanks", "yes ''"), ("one-token", "tr '\\0' a < /dev/zero")] {
        desk.script(name, flood).verdict(&format!("generalized-subtraction-game {name}"), "OLE");
    }
}

#[test]
fn the_opponents_time_is_not_the_solutions() {
    needs!("python3");
    let desk = pile();
    edit(&desk, "pile/problem.toml", "[1, 12]", "[5, 5]");
    let thinks_once =
        "    if not THOUGHT:\n        THOUGHT.append(__import__('time').sleep(1.5))\n";
    edit(&desk, "pile/rules.py", "    while n > 0:\n", &format!("{thinks_once}    while n > 0:\n"));
    desk.write("pile/rules.py", desk.read("pile/rules.py") + "THOUGHT = []\n");
    desk.verdict(&format!("pile right {BRIEFLY} --time-limit 0.2"), "AC");
}

#[test]
fn a_hook_that_is_not_the_game_of_the_moves_gives_no_verdict() {
    needs!("python3");
    for (old, new, phrase) in [
        ("return not is_its_turn", "return is_its_turn", "not the same game"),
        ("lambda x: n - x", "lambda x: n", "not the same game"),
        ("= game.side()", "= not game.side()", "but by the rules it is"),
        ("return not is_its_turn", "return", "gave None instead of True, False"),
        ("game.send(x)", "game.send(y)", "NameError"),
    ] {
        let desk = pile();
        edit(&desk, "pile/rules.py", old, new);
        desk.run(&format!("pile right {BRIEFLY}")).says(2, &[phrase]);
    }
}

#[test]
fn the_key_and_the_hook_need_each_other() {
    needs!("python3");
    let desk = pile();
    edit(&desk, "pile/rules.py", "def interact", "def talk");
    desk.run("pile right").says(2, &["interact"]);
    let desk = pile();
    desk.run("pile right --against greedy.py").says(2, &["is interactive"]);
    desk.run("export pile out --format oj --solution right").says(2, &["interactive"]);
    edit(&desk, "pile/problem.toml", "interactive = true", "");
    desk.write("pile/samples/1.out", "First\n").run("pile right").says(1, &["interactive = true"]);
}

#[test]
fn an_interrupt_in_a_game_leaves_no_process() {
    needs!("python3");
    for command in ["pile sleeper", "test sleeper pile/samples --interactor other"] {
        let desk = pile();
        let sleeper =
            |file| format!("setsid sleep 60 & echo $! > {}; wait", desk.path(file).display());
        desk.write("pid", "").script("sleeper", &sleeper("pid"));
        desk.write("other-pid", "").script("other", &sleeper("other-pid"));
        let pids: &[&str] =
            if command.contains("other") { &["pid", "other-pid"] } else { &["pid"] };
        let mut judge =
            desk.command(&format!("{command} --time-limit 30 -j 1 --no-sandbox")).spawn().unwrap();
        wait_until("all have started", || pids.iter().all(|pid| desk.read(pid).ends_with('\n')));
        kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(130));
        assert!(pids.iter().all(|pid| is_gone(&desk, pid)), "{command}");
        assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 0);
    }
}

/// Each is a twin of the other, with its own moves and referee.
#[test]
#[ignore = "slow"]
fn the_catalogue_judges_the_examples_solutions_as_the_examples_do() {
    needs!("g++");
    for name in ["generalized-subtraction-game", "xor-break-game"] {
        let solution = repo(&format!("examples/{name}/solution.cpp"));
        let report = Desk::new().verdict(&format!("{name} {solution} --seed 1 --time 0.5"), "AC");
        assert_eq!(report["unchecked"], 0);
    }
}
