//! Problems that users write.

use grundy_judge::{Problem, Size};

use crate::harness::{Desk, failure, is_ci, needs, repo, stage};

/// The manifest of a game on a list of heaps.
const HEAPS: &str = "cases = 't'\ninput = ['n', 'a[n]']\noutput = ['First', 'Second']\nbounds = { t = [1, 100], n = [1, 100], a = [1, 1e9] }\n";

/// A desk with a problem in the folder `g`.
fn game(manifest: &str, rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/problem.toml", manifest).write("g/rules.py", rules);
    desk
}

/// The user's oracle and the catalogue's give the same answers to small inputs.
fn assert_agrees(desk: &Desk, twin: &str) {
    const MOVE_BUDGET: u64 = 100_000_000;
    let problem = Problem::named(twin).unwrap();
    for seed in 0..3 {
        let input = problem.generate(Size::Small, seed).unwrap();
        let ran = desk.feed("solve g", &input);
        assert_eq!(
            Some(&ran.says(0, &[]).out),
            problem.search(&input, MOVE_BUDGET).unwrap().as_ref(),
            "{twin}: {input}"
        );
    }
}

#[test]
fn a_new_problem_works_as_it_stands_and_overwrites_nothing() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new g").says(0, &["judge explore g"]);
    let report = desk.verdict("g --cases 200 --seed 1", "AC");
    assert_eq!(report["unchecked"], 0);
    assert_eq!(stage(&report, "limits")["evidence"], "tables");
    desk.write("g/rules.py", "mine").run("new g").says(2, &["already holds something"]);
    assert_eq!(desk.read("g/rules.py"), "mine");
}

/// Games of every kind, each written as a user would write it and compared with the catalogue's.
mod twins {
    use super::*;

    const SCORED_ROW: &str =
        "play = 'scoring'\ninput = ['n', 'x[n]']\nbounds = { n = [1, 3000], x = ['-10^9', 1e9] }\n";
    const TAKE_AN_END: &str =
        "def moves(x):\n    return [(x[0], x[1:]), (x[-1], x[:-1])] if x else []";

    /// Outside CI, these twins' solutions are not judged, as each takes ten seconds or more.
    const SLOW_TO_JUDGE: [&str; 3] = ["grundys-game", "fibonacci-nim", "wythoff"];

    /// The two oracles agree, and the user's problem accepts the catalogue's solution.
    fn assert_twins(twin: &str, manifest: &str, rules: &str) {
        let desk = game(manifest, rules);
        assert_agrees(&desk, twin);
        if is_ci() || !SLOW_TO_JUDGE.contains(&twin) {
            let solution = repo(&format!("solutions/{twin}.rs"));
            desk.verdict(&format!("g {solution} --cases 100 --seed 1"), "AC");
        }
    }

    #[test]
    fn misere_play() {
        needs!("python3");
        let manifest = format!("play = 'misere'\n{HEAPS}");
        let rules = "def heap_moves(h):\n    return range(h)";
        assert_twins("misere-nim", &manifest, rules);
    }

    #[test]
    fn heaps_that_split() {
        needs!("python3");
        let manifest = "cases = 't'\ninput = ['n']\nbounds = { t = [1, 1e5], n = [1, '10^6'] }\noutput = ['first', 'second']";
        let rules = "def heap_moves(h):\n    return [(k, h - k) for k in range(1, h) if k < h - k]";
        assert_twins("grundys-game", manifest, rules);
    }

    #[test]
    fn two_numbers_until_the_end_of_the_file() {
        needs!("python3");
        let manifest = "cases = 'eof'\ninput = ['a b']\noutput = [1, 0]\nbounds = { a = [0, 1e9], b = [0, 1e9] }\ntime_limit = 1";
        let rules = "def moves(a, b):\n    yield from ((k, b) for k in range(a))\n    yield from ((a, k) for k in range(b))\n    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))";
        assert_twins("wythoff", manifest, rules);
    }

    #[test]
    fn the_difference_of_the_scores() {
        needs!("python3");
        assert_twins("deque", &format!("{SCORED_ROW}output = 'difference'"), TAKE_AN_END);
    }

    #[test]
    fn the_first_players_total() {
        needs!("python3");
        assert_twins("removal-game", &format!("{SCORED_ROW}output = 'total'"), TAKE_AN_END);
    }

    #[test]
    #[ignore = "slow"]
    fn moves_that_depend_on_the_input() {
        needs!("python3");
        let manifest = "input = ['N L R', 'A[N]']\noutput = ['First', 'Second']\nbounds = { N = [1, 2e5], L = [1, 1e9], R = ['L', 1e9], A = [1, 1e9] }";
        let rules = "def heap_moves(h, L, R):\n    return [h - k for k in range(L, min(R, h) + 1)]";
        assert_twins("constrained-nim-2", manifest, rules);
    }

    #[test]
    fn a_position_that_remembers_the_last_move() {
        needs!("python3");
        let manifest = "cases = 'until 0'\ninput = ['n']\noutput = ['First win', 'Second win']\nbounds = { n = [2, '2^31-1'] }";
        let rules = "def moves(n, last=0):\n    return [(n - k, k) for k in range(1, min(2 * last, n) + 1 if last else n)]";
        assert_twins("fibonacci-nim", manifest, rules);
    }

    #[test]
    fn a_string_of_letters() {
        needs!("python3");
        let manifest = "cases = 't'\ninput = ['n', 's[n]']\noutput = ['WIN', 'LOSE']\nbounds = { t = [1, 1000], n = [1, 300] }\nletters = { s = 'XI' }";
        let rules = "def moves(s):\n    return [s[:i] + 'X' * k + s[i + k:] for k in (1, 2) for i in range(len(s)) if s.startswith('I' * k, i)]";
        assert_twins("bowling-pins", manifest, rules);
    }

    #[test]
    fn a_start_function() {
        needs!("python3");
        let manifest = "cases = 't'\ninput = ['n m']\noutput = [1, 2]\nbounds = { t = [1, 100], n = [1, 1e6], m = [1, 1e6] }";
        let rules = "def start(n, m):\n    return [m] * (n % 4 + 4 * (n % 4 == 0))\ndef heap_moves(h):\n    return [d for d in range(1, h) if h % d == 0]";
        assert_agrees(&game(manifest, rules), "tower-breakers");
    }
}

#[test]
fn rules_can_be_any_program_that_speaks_the_protocol() {
    let desk = Desk::new();
    let rules = r#"fn main() {
        for line in std::io::stdin().lines().map(Result::unwrap) {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["start", _, ref heaps @ ..] => println!("to {}", heaps.join(" | ")),
                ["moves", heap] => (0..heap.parse().unwrap()).for_each(|left: u32| println!("to {left}")),
                _ => {}
            }
            println!("end");
        }
    }"#;
    assert_agrees(
        desk.write("g/problem.toml", format!("play = 'misere'\n{HEAPS}"))
            .write("g/rules.rs", rules),
        "misere-nim",
    );
    desk.write(
        "g/rules.rs",
        rules.replace("_ => {}\n            }", "_ => {} } println!(\"here\");"),
    );
    desk.feed("solve g", "1\n1\n2\n")
        .says(2, &["printed \"here\" on the case \"1 2\"", "standard error"]);
}

#[test]
#[ignore = "slow"]
fn a_solution_that_is_wrong_only_beyond_the_oracle_contradicts_itself() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new g").says(0, &[]);
    // With `%` in them, the rules prove no period.
    desk.write(
        "g/rules.py",
        desk.read("g/rules.py").replace("if k <= h", "if k <= h and h % 1 == 0"),
    );
    let right = desk.read("g/solution.py");
    for (change, message) in [
        ("total or heap == 10**8 + 7", "every move hands the other player a win"),
        ("total and heap != 10**8 + 1", "a move to a losing position wins"),
    ] {
        let report = desk
            .write("g/solution.py", right.replace("if total", &format!("if {change}")))
            .verdict("g --cases 32 --seed 1", "WA");
        assert_eq!(failure(&report, "found_in"), "consistency");
        assert!(failure(&report, "message").contains(message), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_solution_that_truncates_contradicts_itself_where_the_integer_wraps() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new g").says(0, &[]);
    desk.write("g/problem.toml", desk.read("g/problem.toml").replace("1_000_000_000", "1e18"));
    desk.write("g/solution.py", desk.read("g/solution.py").replace("heap % 7", "heap % 2**32 % 7"));
    let report = desk.verdict("g --cases 32 --seed 1", "WA");
    // 2^32 is 4294967296.
    assert!(failure(&report, "input").contains("429496729"), "{report}");
}

/// `solution` is Python, and finds the input's lines of numbers in `rows`.
fn assert_accepted(manifest: &str, rules: &str, solution: &str) {
    let read_rows = "import sys\nrows = [list(map(int, line.split())) for line in sys.stdin]\n";
    game(manifest, rules)
        .write("g/solution.py", format!("{read_rows}{solution}"))
        .verdict("g --cases 20 --seed 2", "AC");
}

#[test]
fn the_bounds_may_include_the_closing_line() {
    needs!("python3");
    assert_accepted(
        "cases = 'until 0 0'\ninput = ['a b']\noutput = [1, 2]\nbounds = { a = [0, 9], b = [0, 9] }",
        "def heap_moves(h):\n    return range(h)",
        "for a, b in rows[:rows.index([0, 0])]: print(1 if a != b else 2)",
    );
}

/// An emptied heap must stay in the list, as a shorter list would be another game.
#[test]
#[ignore = "slow"]
fn moves_may_depend_on_the_number_of_heaps() {
    needs!("python3");
    assert_accepted(
        HEAPS,
        "def heap_moves(h, n):\n    return range(max(h - n, 0), h)",
        "for a in rows[2::2]:\n    x = 0\n    for h in a: x ^= h % (len(a) + 1)\n    print('First' if x else 'Second')",
    );
}

#[test]
fn scores_may_pass_64_bits() {
    needs!("python3");
    assert_accepted(
        "play = 'scoring'\ncases = 't'\ninput = ['n', 'a[n]']\noutput = 'difference'\nbounds = { t = [1, 100], n = [1, 3], a = [1, '10^20'] }",
        "def moves(a):\n    return [(a[0], a[1:])] if a else []",
        "for a in rows[2::2]: print(sum(a[::2]) - sum(a[1::2]))",
    );
}

#[test]
#[ignore = "slow"]
fn slow_starts_and_long_loops_are_not_faults() {
    needs!("python3");
    let slow =
        game(HEAPS, "import time\ntime.sleep(1)\ndef heap_moves(h):\n    return [0] if h else []");
    slow.feed("solve g", "1\n1\n1000000\n").says(0, &["First"]);
    let nested = "def heap_moves(h):\n    return [0 for a in range(h) for b in range(h) for c in range(h) if a + b + c < 0]";
    game(HEAPS, nested).feed("solve g", "1\n1\n9999\n").says(2, &["beyond the oracle"]);
}

#[test]
fn a_misread_statement_is_caught_by_the_sample() {
    needs!("python3");
    let desk = game(HEAPS, "def heap_moves(h):\n    return range(h)");
    desk.write("g/1.in", "2\n2\n2 2\n1\n1\n")
        .write("g/1.out", "Second\nSecond\n")
        .script("any", "true");
    desk.run("g any").says(
        2,
        &["g/1.in", "case 2, \"1 / 1\"", "the sample says Second and the rules give First"],
    );
}

#[test]
fn faults_of_the_rules_name_the_line_or_the_positions() {
    needs!("python3");
    for (rules, phrases) in [
        (
            "def heap_moves(h):\n    return [1 // h - 1]",
            &["rules.py", "position \"0\"", "line 2 raises ZeroDivisionError"][..],
        ),
        ("def heap_moves(h):\n    while True: h += 1", &["hangs on the position \"1\"", "line 2"]),
        ("def heap_moves(h):\n    print('h is', h)\n    return []", &["line 2 prints 'h is'"]),
        ("def heap_moves(h):\n    return [h % 3 + 1]", &["cycle", "1 → 2 → 3 → 1"]),
        ("def heap_moves(h):\n    return [h - 1]", &["play never ends", "1 → 0 → -1 → -2"]),
        ("def heap_moves(h)\n    return []", &["rules.py", "line 1", "SyntaxError"]),
        ("def heap_moves(h):\n    pass", &["line 1 returned None"]),
        (
            "def heap_moves(h, k):\n    return []",
            &["has the parameter k, but the input's fields are n, a"],
        ),
        ("def move(h):\n    return []", &["must define either moves() or heap_moves()"]),
    ] {
        game(HEAPS, rules).script("any", "true").run("g any").says(2, phrases);
    }
    game(&HEAPS.replace("1e9", "'lots'"), "")
        .run("gen g")
        .says(2, &["problem.toml: line 4: the bounds of a"]);
}

#[test]
fn an_answer_beyond_the_oracle_is_refused_not_guessed() {
    needs!("python3");
    let desk = game(
        HEAPS,
        "def heap_moves(h):\n    return [h - k * k for k in range(1, int(h**0.5) + 1)]",
    );
    desk.feed("solve g --effort 50000", "2\n1\n5\n1\n1000000000\n")
        .says(2, &["case 2 is beyond the oracle"]);
    desk.feed("explain g --effort 50000", "2\n1\n1000000000\n1\n5\n")
        .says(0, &["not known", "Case 2: 1 / 5 Second"]);
}

#[test]
fn what_is_left_of_the_starting_folder_is_named() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new p --brute").says(0, &[]);
    desk.write("p/problem.toml", "input = ['n']\nbounds = { n = [1, 9] }")
        .write("p/brute.py", "print(input())");
    desk.run("p").says(2, &["This sample came with `judge new`"]);
    std::fs::remove_dir_all(desk.path("p/samples")).unwrap();
    desk.run("p").says(1, &["This solution came with `judge new`"]);
    assert!(!desk.run("new x --like xor-break-game").says(0, &[]).out.contains("explore"));
}

#[test]
fn usual_slips_on_the_command_line_are_named() {
    let desk = Desk::new();
    desk.write("tests/1.in", "1").write("a.py", "");
    desk.run("nim a.py b.py").says(2, &["one solution at a time"]);
    desk.run("test tests a.py").says(2, &["the solution comes first"]);
    desk.run("play subtract:1,3").says(2, &["only `judge explore` takes"]);
    desk.run("play nim --case '3 4 5'").says(2, &["A case is written as in '", " / "]);
}
