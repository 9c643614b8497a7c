//! A wrong program must not pass, and nothing passes on no evidence.

use std::io::Write;

use zip::write::SimpleFileOptions;

use super::{BY_THREES, HEAPS, ONE_NUMBER, TAKE_ONE_OR_TWO, game, one_test};
use crate::harness::{Desk, needs};

#[test]
fn a_programs_own_output_is_not_the_answer() {
    let desk = one_test("1\n", "wrong\n");
    desk.write("t/1.ans", "right\n").write("t/invalid_input/x.in", "?").script("a", "echo wrong");
    desk.run("test a t").says(1, &["0 of 1 test", "1.ans, not 1.out", "invalid_input"]);
}

#[test]
fn no_test_is_left_out_in_silence() {
    let desk = one_test("1\n", "1\n");
    desk.write("t/Input2.txt", "2\n").write("t/Output2.txt", "2\n").write("t/3.dat", "3\n");
    desk.write("t/I.4", "4\n").write("t/add.in5", "5\n").write("t/more.zip", "");
    desk.script("a", "echo 1")
        .run("test a t")
        .says(1, &["1 of 2 tests", "Not run", "3.dat, I.4, add.in5, more.zip"]);

    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("t.zip")).unwrap());
    let options = SimpleFileOptions::default();
    for (name, text) in [("1.in", "1\n"), ("1.out", "1\n"), ("2.out", "2\n")] {
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.add_symlink("2.in", "1.in", options).unwrap();
    zip.add_symlink("3.in", "../outside", options).unwrap();
    zip.finish().unwrap();
    desk.run("test a t.zip").says(1, &["1 of 2 tests", "lead to no file: 3.in"]);
}

#[test]
fn samples_are_found_in_any_letter_case_and_missed_aloud() {
    needs!("python3");
    let desk = game(ONE_NUMBER, TAKE_ONE_OR_TWO);
    desk.script("a", BY_THREES).run("g a --cases 10").says(0, &["has no sample"]);
    desk.write("g/Samples/1.in", "3\n").write("g/Samples/1.out", "First\n");
    desk.run("g a --cases 10").says(2, &["Samples/1.in"]);
}

#[test]
fn a_stress_test_that_compared_nothing_accepts_nothing() {
    let desk = Desk::new();
    desk.script("gen", "echo $1").script("same", "cat").script("mute", "true");
    desk.run("stress same --gen gen --brute same --cases 0").says(2, &["no input was tried"]);
    desk.run("stress mute --gen gen --brute mute --cases 5").says(2, &["printed nothing"]);
    desk.run("stress same --gen gen --brute mute --cases 5").says(2, &["printed nothing"]);
    desk.script("at-times", "read -r n; [ $n = 1 ] || echo $n");
    desk.verdict("stress ./same --gen gen --brute at-times --seed 1 --cases 5", "WA");
    std::fs::remove_dir_all(desk.path(".judge")).unwrap();
    desk.run("stress same --gen gen --brute same --cases 5").says(0, &["its own brute force"]);
}

#[test]
fn only_sites_that_give_an_allowance_get_one() {
    needs!("python3");
    for (keys, seconds, megabytes) in [
        ("site = 'AtCoder'", 2.0, 1024),
        ("site = 'cses'", 1.0, 512),
        ("site = 'Codeforces'", 2.0, 256),
        ("site = 'HackerRank'", 10.0, 512),
        ("time_limit = 3", 3.0, 256),
        ("", 10.0, 256),
    ] {
        let desk = game(&format!("{ONE_NUMBER}{keys}"), TAKE_ONE_OR_TWO);
        let report = desk.write("a.py", "print('Second')").verdict("g a.py", "WA");
        assert_eq!(report["time_limit_seconds"], seconds, "{keys}");
        assert_eq!(report["memory_limit_mb"], megabytes, "{keys}");
    }
    let desk = Desk::new();
    assert_eq!(
        desk.write("a.py", "print(0)").verdict("deque a.py", "WA")["time_limit_seconds"],
        2.0
    );
    desk.write("a.py", "while 1: pass").run("deque a.py --time-limit 0.1").says(1, &["PyPy"]);
    let bachets = desk.json("show bachets-game");
    assert_eq!(
        (&bachets["time_limit_seconds"], &bachets["memory_limit_mb"]),
        (&1.0.into(), &1024.into())
    );
}

#[test]
fn a_tolerance_lets_through_no_more_than_it_says() {
    let desk = one_test("1\n", "9007199254740992\n");
    desk.script("a", "echo 9007199254740993").verdict("test a t --tolerance 0", "WA");
    desk.run("test a t --tolerance 1e6").says(0, &["lets nearly any number pass"]);
}

#[test]
fn a_claimed_heap_game_is_held_against_the_rules() {
    needs!("python3");
    let rules = "def heap_moves(h):\n    return [h - k for k in (1, 3, 4) if k <= h]";
    let explored =
        |claim: &str| game(&format!("{HEAPS}heap_game = '{claim}'"), rules).json("explore g");
    let wrong = explored("subtract:1,2");
    assert_eq!((&wrong["period"], &wrong["proved"]), (&7.into(), &false.into()));
    assert!(wrong["notes"].to_string().contains("a heap of 2 the Grundy value 2"), "{wrong}");
    assert!(explored("subtract:1,3,4")["notes"].to_string().contains("The rules agree"));
}

#[test]
fn what_has_no_effect_is_named() {
    needs!("python3");
    let rules =
        format!("{TAKE_ONE_OR_TWO}{TAKE_ONE_OR_TWO}def valid_inputs(n):\n    return n > 1\n");
    let desk =
        game(&format!("{ONE_NUMBER}site = 'Timus'\nmax_cases = 5\ntime_limit = 2000"), &rules);
    desk.write("g/judge.toml", "").write("g/reference.hs", "").script("a", BY_THREES);
    desk.run("g a --cases 10").says(
        0,
        &[
            "the hook valid_input?",
            "\"Timus\" are not known",
            "max_cases does nothing",
            "not milliseconds",
            "moves() more than once",
            "g/judge.toml was not read",
            "reference.hs",
        ],
    );
}

#[test]
fn checks_that_cannot_fail_are_refused_or_named() {
    needs!("python3");
    let desk = one_test("1\n", "1\n");
    desk.script("a", "echo 2").script("check", "echo WA");
    desk.run("test a t --checker check").says(0, &["accepts even an empty output"]);
    let manifest = ONE_NUMBER.replace("Second", "FIRST") + "ignore_case = true";
    game(&manifest, TAKE_ONE_OR_TWO).run("show g").says(2, &["two different words"]);
}
