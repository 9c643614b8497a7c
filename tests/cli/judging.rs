//! `judge PROBLEM SOLUTION`: stages, flags, saved failures and the report.

use serde_json::{Value, json};

use crate::harness::{Desk, Ran, failure, needs, repo, wait_until};

/// A Nim solution in Rust whose `answer` statement sees `xor` and the case's number `case`.
fn nim(answer: &str) -> String {
    format!(
        r#"fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            for (case, line) in text.lines().skip(1).step_by(2).enumerate() {{
                let xor = line.split(' ').fold(0, |xor, pile| xor ^ pile.parse::<u32>().unwrap());
                let word = if xor == 0 {{ "Lost" }} else {{ "Win" }};
                {answer}
            }}
        }}"#
    )
}

fn stage_fields(report: &Value, field: &str) -> Value {
    report["stages"].as_array().unwrap().iter().map(|stage| stage[field].clone()).collect()
}

#[test]
fn a_report_has_each_stage_with_their_evidence() {
    let desk = Desk::new();
    let report = desk.verdict("nim --seed 7 --cases 1001", "AC");
    assert_eq!(
        stage_fields(&report, "name"),
        json!([
            "samples", "sweep", "random", "cost", "edges", "limits", "further", "boundary",
            "extremes"
        ])
    );
    assert_eq!(
        stage_fields(&report, "evidence"),
        json!([
            "stored", "oracle", "oracle", "theory", "theory", "theory", "theory", "theory",
            "theory"
        ])
    );
    assert_eq!(
        stage_fields(&report, "positions").as_array().unwrap()[..3],
        [json!(2), json!(501), json!(500)]
    );
    assert_eq!(report["seed"], 7);
    assert_eq!(report["unchecked"], 0);

    let ran = desk.run("nim --time 0.1");
    ran.says(0, &["Accepted", "with seed", "Slowest run", "Peak memory"]);
    assert!(!ran.out.contains('\x1b'), "colours were written to a pipe");
    assert_eq!(ran.err, "");
}

#[test]
fn the_counts_are_what_the_solution_was_given_and_do_not_depend_on_the_jobs() {
    let desk = Desk::new();
    desk.script(
        "spy",
        &format!(
            "tee \"$(mktemp {}/XXXXXXXX)\" | '{}'",
            desk.path("log").display(),
            env!("CARGO_BIN_EXE_nim")
        ),
    );
    let given = |jobs| {
        std::fs::create_dir(desk.path("log")).unwrap();
        let report = desk.verdict(
            &format!("nim spy --seed 3 --cases 60 --batch 7 --jobs {jobs} --no-sandbox"),
            "AC",
        );
        let mut inputs: Vec<_> = std::fs::read_dir(desk.path("log"))
            .unwrap()
            .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
            .collect();
        // A case of Nim has two lines.
        let counts: Vec<usize> = inputs.iter().map(|input| input.lines().count() / 2).collect();
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let probes: usize =
            stage_fields(&report, "probes").as_array().unwrap().iter().map(number).sum();
        assert_eq!(number(&report["runs"]) + probes, counts.len());
        let probed = counts.iter().sum::<usize>() - number(&report["positions"]);
        assert!((probes..=7 * probes).contains(&probed), "{probed} cases in {probes} probes");
        assert_eq!(counts.iter().max(), Some(&7));
        std::fs::remove_dir_all(desk.path("log")).unwrap();
        inputs.sort();
        inputs
    };
    assert!(given(1) == given(4));
}

#[test]
fn the_failure_is_the_same_for_any_jobs() {
    let arguments = format!(
        "counter-game {} --seed 5 --cases 300",
        repo("cases/counter-game/wrong/float-logarithm.wa.rs")
    );
    let [one, many] = [1, 4].map(|jobs| {
        Desk::new().verdict(&format!("{arguments} --jobs {jobs}"), "WA")["failure"].clone()
    });
    assert_eq!(one, many);
}

#[test]
fn a_failure_is_shrunk_explained_saved_and_tried_first() {
    let desk = Desk::new();
    desk.write("mine.rs", nim(r#"println!("{}", if xor == 3 { "Lost" } else { word });"#))
        .write(".judge/nim/1.in", "the user's own");
    desk.run("nim mine.rs --seed 7").says(
        1,
        &[
            "Wrong answer",
            "Input 2 1 2 Expected Win Got Lost",
            "moving to 1 1",
            "1 2 → 1 1 → 0 1 → 0 0",
            "Saved as .judge/nim/2.in",
            "judge nim mine.rs --seed 7",
        ],
    );
    assert_eq!(
        [".judge/nim/1.in", ".judge/nim/2.in", ".judge/nim/2.out"].map(|name| desk.read(name)),
        ["the user's own", "2\n1 2\n", "Win\n"]
    );
    let again = desk.verdict("nim mine.rs --jobs 1", "WA");
    assert_eq!(again["runs"], 1);
    assert_eq!(failure(&again, "saved"), ".judge/nim/2.in");
    assert!(again["notes"][0].as_str().unwrap().contains("1.in was skipped"));
}

#[test]
fn too_few_and_too_many_answers_are_named_at_the_right_case() {
    let desk = Desk::new();
    desk.write("few.rs", nim(r#"if case < 2 { println!("{word}") }"#))
        .write("many.rs", nim(r#"println!("{word}{}", if case == 1 { " Win" } else { "" });"#));
    let few = desk.verdict("nim few.rs --cases 50", "WA");
    assert!(failure(&few, "message").contains("too few answers: 2 for 3 cases"), "{few}");
    assert_eq!(few["failure"]["case"], 3);
    let many = desk.verdict("nim many.rs --cases 50", "WA");
    assert!(failure(&many, "message").contains("too many answers"), "{many}");
}

#[test]
fn letter_case_matters_except_where_the_contest_ignores_it() {
    let desk = Desk::new();
    let lowered = |binary| format!("'{binary}' | tr A-Z a-z");
    desk.script("stones", &lowered(env!("CARGO_BIN_EXE_game-of-stones")))
        .script("nim", &lowered(env!("CARGO_BIN_EXE_nim")));
    desk.run("game-of-stones ./stones").says(1, &["only the letter case differs"]);
    desk.verdict("nim ./nim --cases 10", "AC");
}

#[test]
fn a_problem_takes_the_comparison_flags_and_a_checker() {
    let desk = Desk::new();
    desk.script("lower", &format!("'{}' | tr A-Z a-z", env!("CARGO_BIN_EXE_game-of-stones")));
    desk.verdict("game-of-stones ./lower --cases 10 --ignore-case", "AC");
    desk.script("checker", "tr A-Z a-z < \"$3\" | cmp -s - \"$2\" && ! grep -qx 13 \"$1\"");
    let report = desk.verdict("game-of-stones ./lower --cases 40 --checker checker", "WA");
    assert_eq!(failure(&report, "input"), "1\n13\n");
}

#[test]
fn numbered_answers_are_written_and_checked() {
    needs!("python3");
    let desk = Desk::new();
    let manifest =
        "cases = 't'\ninput = ['n']\noutput = ['A', 'B']\nbounds = { t = [1, 9], n = [1, 30] }\n";
    desk.write("g/problem.toml", manifest)
        .write("g/rules.py", "def moves(n):\n    return [n - 1] if n else []")
        .write("g/1.in", "2\n1\n2\n")
        .write("g/1.out", "Case #1: A\nCase #2: B\n");
    let solution = |line: &str| {
        let text = format!(
            "for k in range(int(input())):\n    w = 'BA'[int(input()) % 2]\n    print({line})"
        );
        desk.write("mine.py", text)
    };
    solution("f'Case #{k + 1}: {w}'").run("g mine.py").says(2, &["case_label = \"Case #{}:\""]);

    desk.write("g/problem.toml", format!("{manifest}case_label = 'Case #{{}}:'"));
    assert_eq!(desk.run("solve g g/1.in").out, "Case #1: A\nCase #2: B\n");
    desk.verdict("g mine.py --cases 40", "AC");
    for (line, expected, message) in [
        ("f'Case #{k}: {w}'", "Case #1: A\n", "case 1 should follow \"Case #1:\""),
        ("f'Case #1: {w}'", "Case #1: A\nCase #2: A\n", "case 2 should follow \"Case #2:\""),
        ("f'Case #{k + 1}: A'", "Case #1: B\n", ""),
    ] {
        let report = solution(line).verdict("g mine.py --cases 40", "WA");
        assert_eq!(failure(&report, "expected"), expected);
        assert!(failure(&report, "message").contains(message), "{report}");
    }
}

#[test]
fn line_ends_and_trailing_spaces_do_not_matter() {
    let desk = Desk::new();
    desk.write("crlf.rs", nim(r#"print!("{}{word}", if case > 0 { " \t\r\n" } else { "" });"#))
        .verdict("nim crlf.rs --cases 10", "AC");
}

#[test]
fn output_path_is_judged_for_hackerrank_problems_only() {
    let desk = Desk::new();
    let to_file = |binary| format!("'{binary}' >> \"${{OUTPUT_PATH:-/dev/null}}\"");
    desk.script("counter", &to_file(env!("CARGO_BIN_EXE_counter-game")))
        .script("cards", &to_file(env!("CARGO_BIN_EXE_and-cards")));
    desk.verdict("counter-game counter --cases 50", "AC");
    desk.verdict("and-cards cards --cases 50", "WA");
}

#[test]
fn raw_bytes_are_shown_escaped() {
    let desk = Desk::new();
    desk.write("bytes.rs", "use std::io::Write; fn main() { let all: Vec<u8> = (0..=255).collect(); std::io::stdout().write_all(&all).unwrap(); eprint!(\"\\x1b[2J\\u{9b}\"); }");
    desk.write("nul.rs", nim(r#"print!("{word}\0");"#));
    // With colours forced, nothing is stripped on the way out.
    let ran = Ran::of(desk.command("nim bytes.rs").env("CLICOLOR_FORCE", "1"));
    ran.says(1, &["Wrong answer", "\\u{1b}[2J", "\\x80"]);
    // The only escape sequences left are the judge's own colours, such as ESC [1;31m.
    for sequence in ran.out.split('\x1b').skip(1) {
        let (code, _) = sequence.strip_prefix('[').unwrap().split_once('m').unwrap();
        assert!(code.bytes().all(|byte| byte.is_ascii_digit() || byte == b';'), "{sequence:?}");
    }
    assert!(!ran.out.contains(['\0', '\u{9b}', '\r', '\x07']));
    desk.run("nim nul.rs").says(1, &["Wrong answer", "\\0"]);
}

#[test]
fn watching_judges_again_on_each_save() {
    let desk = Desk::new();
    desk.write("mine.rs", nim(r#"println!("Win");"#));
    let mut judge = desk
        .command("nim mine.rs --watch --cases 10")
        .stdout(std::fs::File::create(desk.path("log")).unwrap())
        .spawn()
        .unwrap();
    wait_until("the first report", || desk.read("log").contains("Watching"));
    desk.write("mine.rs", nim(r#"println!("{word}");"#));
    wait_until("the second report", || desk.read("log").matches("Watching").count() == 2);
    judge.kill().unwrap();
    judge.wait().unwrap();
    let log = desk.read("log");
    assert!(log.starts_with("Wrong answer") && log.contains("Accepted"), "{log}");
}
