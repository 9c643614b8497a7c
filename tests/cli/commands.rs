//! The small commands, and mistakes on the command line.

use grundy_judge::Problem;
use serde_json::json;

use crate::harness::{Desk, Ran, repo, root};

#[test]
fn list_and_show() {
    let desk = Desk::new();
    assert!(
        desk.json("list")
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["name"].as_str().unwrap())
            .eq(Problem::names())
    );
    desk.run("list").says(0, &["wythoff POJ 1067 Take any amount"]);
    desk.run("show stick-game").says(
        0,
        &[
            "k different integers p, with 1 among them",
            "1 ≤ n ≤ 10^6",
            "1 s and 512 MB",
            "WLWWWWLWLW",
        ],
    );
    assert_eq!(
        desk.run("show nim --solution").out,
        std::fs::read_to_string(root().join("solutions/nim.rs")).unwrap()
    );
}

#[test]
fn mistakes_get_advice_and_exit_2() {
    let desk = Desk::new();
    desk.run("wytoff").says(2, &["did you mean wythoff?"]);
    desk.run("show counter_game").says(2, &["did you mean counter-game?"]);
    desk.run("explian nim").says(2, &["did you mean explain?"]);
    desk.write("mine.cpp", "").run("mine.cpp").says(2, &["the problem comes first"]);
    for flags in [
        "--jobs 0",
        "--batch 0",
        "--time -1",
        "--time nan",
        "--time 1 --cases 1",
        "--memory-limit 0",
        "--seed x",
    ] {
        desk.run(&format!("nim {flags}")).says(2, &["error"]);
    }
    desk.write("bad.in", "2\n1 0\n")
        .run("solve nim bad.in")
        .says(2, &["bad.in: line 2: a[2]", "from 1 to 2147483647"]);
}

#[test]
fn solve_and_explain_say_what_the_answer_rests_on() {
    let (desk, input) = (Desk::new(), "2\n1 2\n2\n2000000000 2000000000\n");
    let solved = desk.feed("solve nim --json", input).json();
    assert_eq!(
        json!([solved["output"], solved["by_oracle"], solved["by_theory"]]),
        json!(["Win\nLost\n", 1, 1])
    );
    desk.feed("explain nim", input).says(
        0,
        &["moving to 1 1", "By theory, the second player wins", "budget of 5,000,000 moves"],
    );
    desk.feed("explain removal-game", "4\n4 5 1 3\n")
        .says(0, &["[4 5 1 3] → (+3) [4 5 1]", "minus the second's is 3"]);
}

#[test]
fn gen_repeats_with_a_seed_and_is_valid() {
    let desk = Desk::new();
    for problem in Problem::names() {
        let input = desk.run(&format!("gen {problem} --seed 1")).out;
        assert!(
            input.len() < 200 && Problem::named(problem).unwrap().solve(&input).is_ok(),
            "{problem}: {input}"
        );
    }
    let [a, b, c] =
        [1, 1, 2].map(|seed| desk.run(&format!("gen nim --size max --seed {seed}")).out);
    assert!(a == b && a != c && a.starts_with("10000\n"));
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let desk = Desk::new();
    let mut judge = desk.command("gen nim --size max").spawn().unwrap();
    drop(judge.stdout.take());
    let output = judge.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn play_gives_hints_and_punishes_mistakes() {
    let desk = Desk::new();
    desk.feed("play nim --case '2 / 1 2'", "hint\n99\nto 1 1\n1\n")
        .says(0, &["You win by moving to 1 1", "no legal move", "You win."]);
    desk.feed("play nim --case '2 / 1 2'", "to 0 2\n").says(0, &["The oracle wins."]);
    desk.feed("play misere-nim --case '1 / 1' --second", "")
        .says(0, &["You have no move. You win."]);
    desk.feed("play removal-game --case '2 / 5 1'", "1\n")
        .says(0, &["You scored 5, and the oracle 1. You win."]);
    desk.run("play nim --case '2 / 2000000000 2000000000'").says(2, &["beyond the oracle"]);
    for problem in Problem::names() {
        desk.feed(&format!("play {problem} --seed 1"), "1\n".repeat(100))
            .says(0, &["You move to", "win"]);
    }
}

#[test]
fn bench_times_right_solutions_only() {
    let ran = Desk::new().run(&format!(
        "bench nim {} --runs 3 --json",
        repo("cases/nim/wrong/sixteen-bit-xor.wa.rs")
    ));
    let [shipped, wrong] = [0, 1].map(|index| ran.json()["solutions"][index].clone());
    assert_eq!(
        json!([
            ran.code,
            shipped["solution"],
            shipped["verdict"],
            wrong["verdict"],
            wrong["median_seconds"]
        ]),
        json!([1, "solutions/nim.rs", "AC", "WA", 0.0])
    );
    assert!(
        [
            "median_seconds",
            "peak_memory_mb",
            "share_of_limit",
            "tenth_seconds",
            "hundredth_seconds"
        ]
        .iter()
        .all(|field| shipped[field].as_f64() > Some(0.0))
    );
}

#[test]
fn every_command_has_examples_and_completions() {
    let desk = Desk::new();
    for command in [
        "",
        "all",
        "list",
        "show",
        "solve",
        "gen",
        "explain",
        "bench",
        "test",
        "stress",
        "new",
        "explore",
        "play",
        "export",
        "completions",
    ] {
        desk.run(&format!("{command} --help")).says(0, &["Example", &format!("judge {command}")]);
    }
    for shell in ["bash", "zsh", "fish"] {
        desk.run(&format!("completions {shell}")).says(0, &["explore", "time-limit"]);
    }
    desk.run("completions bash").says(0, &["wythoff"]);
}

#[test]
fn colours_obey_no_color() {
    let desk = Desk::new();
    let has_colour = |no_color| {
        Ran::of(desk.command("list").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color))
            .out
            .contains('\x1b')
    };
    assert_eq!([has_colour(""), has_colour("1")], [true, false]);
}
