//! The hooks of `rules.py`, and the kinds of play and of answer that they allow.

use serde_json::json;

use crate::harness::{Desk, failure, needs, single_spaced, stage};

const NUMBER: &str = "cases = 't'\ninput = ['n']\nbounds = { t = [1, 100], n = [0, 30] }\n";
const WORDS: &str = "output = ['Ann', 'Ben']\n";
const TAKE_ONE_OR_TWO: &str = "def moves(n):\n    return [n - k for k in (1, 2) if k <= n]\n";

fn game(manifest: &str, rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/problem.toml", manifest).write("g/rules.py", rules);
    desk
}

/// A Python solution that prints `answer` for each `n`.
fn for_each_n(answer: &str) -> String {
    format!("for _ in range(int(input())):\n    n = int(input())\n    print({answer})\n")
}

#[test]
fn each_kind_of_play_gives_its_known_values() {
    needs!("python3");
    let three = "output = ['Ann', 'Ben', 'Draw']\n";
    let cycle = "def moves(n):\n    return {0: [], 1: [0, 2], 2: [3], 3: [2, 1], 4: [1]}[n]\n";
    for (keys, rules, outputs_from_0) in [
        // Ann takes 1 and Ben takes 2.
        (
            WORDS,
            "def moves(n, *, me):\n    return [n - 1 - me] if n > me else []",
            "Ben Ann Ann Ben Ann",
        ),
        (
            WORDS,
            "def heap_moves(h, *, me):\n    return [h - 1 - me] if h > me else []",
            "Ben Ann Ann Ben Ann",
        ),
        // Ann moves for as long as n is above 1.
        (
            WORDS,
            "def moves(n):\n    return [n - 1] if n else []\ndef whose_turn(n):\n    return int(n == 1)",
            "Ben Ben Ben Ben Ben",
        ),
        (
            WORDS,
            "def moves(n):\n    return [n - 1] if n else []\ndef whose_turn(n, me):\n    return 0 if n > 1 else me",
            "Ben Ann Ben Ben Ben",
        ),
        (
            three,
            "def moves(n):\n    return []\ndef final_value(n):\n    return n - 2",
            "Ben Ben Draw Ann Ann",
        ),
        (
            WORDS,
            "def moves(n):\n    return []\ndef final_value(n):\n    return n - 2",
            "Ben Ben Ben Ann Ann",
        ),
        // The value is the number of moves made.
        (
            "output = 'value'\n",
            "def moves(n, made=0):\n    return [(n - k, made + 1) for k in (1, 2) if k <= n]\ndef final_value(made):\n    return made",
            "0 1 2 2 3",
        ),
        (
            "output = 'value'\ngoal = 'min'\n",
            "def moves(n, made=0):\n    return [(n - k, made + 1) for k in (1, 2) if k <= n]\ndef final_value(made):\n    return made",
            "0 1 1 2 3",
        ),
        (
            "output = 'value'\n",
            "def moves(n, s=''):\n    return [(n - 1, s + c) for c in 'ab'] if n else []\ndef final_value(s):\n    return len(s), s + '.'",
            "0 . 1 b. 2 ba. 3 bab. 4 baba.",
        ),
        // A point a move, and ten to whoever is left to move.
        (
            "play = 'scoring'\noutput = 'value'\n",
            "def moves(n):\n    return [(1, n - 1)] if n else []\ndef final_value(me):\n    return -10 if me else 10",
            "10 -9 10 -9 10",
        ),
        (&format!("{three}endless = 'draw'\n"), cycle, "Ben Ann Draw Draw Ben"),
        (&format!("{three}endless = 'first'\n"), cycle, "Ben Ann Ann Ann Ben"),
        (&format!("{three}endless = 'second'\n"), cycle, "Ben Ann Ben Ben Ben"),
        (
            "play = 'scoring'\noutput = 'value'\nendless = -inf\n",
            "def moves(n):\n    return [(n, n - 1)] if n < 3 and n else [(0, n)] * (n > 2)",
            "0 1 1 -inf -inf",
        ),
        // Positions that cannot be hashed, and that no repr would bring back.
        (
            WORDS,
            "from collections import defaultdict\ndef start(n):\n    return defaultdict(int, left=n)\ndef moves(p):\n    return [defaultdict(int, left=p['left'] - 1)] * (p['left'] > 0)",
            "Ben Ann Ben Ann Ben",
        ),
        (
            WORDS,
            "def moves(n, seen=()):\n    return [(n - 1, [{n}, *seen])] * (n > 0)",
            "Ben Ann Ben Ann Ben",
        ),
    ] {
        let solved = game(&format!("{NUMBER}{keys}"), rules).feed("solve g", "5\n0\n1\n2\n3\n4\n");
        assert_eq!(single_spaced(&solved.says(0, &[]).out), outputs_from_0, "{rules}");
    }
}

/// The Python host and the judge's own solvers are written apart. Here both get the same random
/// graphs, with cycles: one as rules in Python, and one through the text protocol.
#[test]
fn endless_play_is_solved_alike_in_python_and_through_the_protocol() {
    needs!("python3");
    let moves = "import random\ndef moves(n):\n    r = random.Random(n)\n    return [n // 8 * 8 + r.randrange(8) for _ in range(r.randrange(4))]\n";
    let serve = "import sys\nfor line in sys.stdin:\n    verb, n = line.split()\n    for to in moves(int(n)) * (verb == 'moves'):\n        print('to', to)\n    print(f'to {n}\\n' * (verb == 'start') + 'end', flush=True)\n";
    let input: String = std::iter::once(400).chain(0..400).map(|n| format!("{n}\n")).collect();
    for endless in ["'draw'", "'first'", "'second'"] {
        let manifest = format!(
            "cases = 't'\ninput = ['n']\nbounds = {{ t = [1, 400], n = [0, 400] }}\noutput = [1, 2, 0]\nendless = {endless}"
        );
        let python = game(&manifest, moves);
        let protocol = Desk::new();
        protocol.write("g/problem.toml", &manifest).write("g/serve.txt", format!("{moves}{serve}"));
        protocol.script("g/rules", "exec python3 serve.txt");
        let [ours, theirs] = [python, protocol]
            .map(|desk| desk.feed("solve g", &input).says(0, &["1", "2"]).out.clone());
        assert_eq!(ours, theirs, "{endless}");
        assert_eq!(ours.contains('0'), endless == "'draw'");
    }
}

#[test]
fn a_generator_is_taken_only_as_far_as_needed() {
    needs!("python3");
    let manifest = format!("input = ['n']\nbounds = {{ n = [0, 1e18] }}\n{WORDS}");
    for rules in
        ["def moves(n):\n    yield from range(n)", "def heap_moves(h):\n    return range(h)"]
    {
        game(&manifest, rules).feed("solve g", "1000000000000000000\n").says(0, &["Ann"]);
    }
}

#[test]
fn each_heap_keeps_its_own_columns() {
    needs!("python3");
    let manifest = format!(
        "input = ['n', 'n * a k']\nbounds = {{ n = [1, 9], a = [1, 99], k = [1, 9] }}\n{WORDS}"
    );
    let desk = game(&manifest, "def heap_moves(a, k):\n    return range(max(a - k, 0), a)");
    // A heap is worth a modulo k + 1.
    desk.feed("solve g", "2\n5 2\n6 3\n").says(0, &["Ben"]);
    desk.feed("explain g", "2\n5 3\n6 2\n").says(0, &["Ann wins", "5 (k = 3) 6 (k = 2) → Ann:"]);
}

#[test]
#[ignore = "slow"]
fn a_solution_meets_only_inputs_that_keep_the_promises() {
    needs!("python3");
    let manifest = format!(
        "cases = 't'\ninput = ['n', 's[n]']\nbounds = {{ t = [1, 9], n = [1, 60] }}\nletters = {{ s = 'abc' }}\n{WORDS}"
    );
    let rules = "def moves(s):\n    return [s[1:]] if s else []\n\
                 def valid_input(s):\n    return 'c' in s and s == s[::-1]\n\
                 def repair_input(s, n):\n    return {'s': s[: (n + 1) // 2] + s[: n // 2][::-1]}\n";
    let solution = "for _ in range(int(input())):\n    n, s = int(input()), input()\n    assert 'c' in s and s == s[::-1]\n    print(['Ben', 'Ann'][n % 2 and WRONG not in s])";
    let desk = game(&manifest, rules);
    let report = desk
        .write("right.py", format!("WRONG = '!'\n{solution}"))
        .verdict("g right.py --cases 200 --seed 1", "AC");
    assert!(stage(&report, "limits")["positions"].as_u64() > Some(9));

    let report = desk
        .write("wrong.py", format!("WRONG = 'bbb'\n{solution}"))
        .verdict("g wrong.py --cases 200 --seed 1", "WA");
    assert_eq!(failure(&report, "input"), "1\n5\ncbbbc\n");
    let reminders = report["notes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|note| note.as_str().unwrap().contains("only as legal as"));
    assert_eq!(reminders.count(), 1);
    desk.feed("solve g", "2\n1\nc\n2\ncb\n")
        .says(2, &["in case 2", "valid_input turns down \"2 / cb\""]);

    // A failure that was saved before a promise was added is no longer legal.
    desk.write("g/rules.py", rules.replace("'c' in s and", "'c' in s and 'bbb' not in s and"));
    desk.run("g wrong.py --cases 20 --seed 1").says(0, &["1.in was skipped"]);
}

#[test]
fn promises_that_chance_cannot_meet_name_repair_input() {
    needs!("python3");
    let manifest = format!("input = ['n']\nbounds = {{ n = [0, 1e9] }}\n{WORDS}");
    let never = game(
        &manifest,
        &format!("{TAKE_ONE_OR_TWO}def valid_input(n):\n    return n == 123456789"),
    );
    never.script("any", "true").run("g any").says(2, &["turned down every case", "repair_input"]);
    let rarely =
        game(&manifest, &format!("{TAKE_ONE_OR_TWO}def valid_input(n):\n    return n in (2, 5)"));
    rarely
        .script("any", "echo Ann")
        .run("g any --cases 20")
        .says(0, &["turned down nearly every case", "define repair_input"]);
}

#[test]
fn a_failure_among_many_answers_names_the_one_that_is_wrong() {
    needs!("python3");
    let rules = format!(
        "{TAKE_ONE_OR_TWO}def expected_output(n, value):\n    return ['LW'[value(n=k) > 0] for k in range(n + 1)]"
    );
    let desk = game(NUMBER, &rules);
    desk.write("right.py", for_each_n("*['LW'[k % 3 > 0] for k in range(n + 1)]"))
        .verdict("g right.py --cases 40", "AC");
    desk.write("wrong.py", for_each_n("*['LW'[k % 3 > 0 and k != 4] for k in range(n + 1)]"));
    desk.run("g wrong.py --cases 40")
        .says(1, &["Input 1 4", "token 5 \"W\" \"L\"", "Position 5 of the 5", "4 → 3 →"]);
    desk.feed("explain g", "1\n1\n").says(
        0,
        &["rests on 2 positions", "0, with the first player to move: the second player wins"],
    );
    assert_eq!(desk.json("explore g --up-to 2")["answers"], json!(["L", "L W", "L W W"]));
}

#[test]
#[ignore = "slow"]
fn any_right_output_is_accepted_and_a_wrong_one_gets_the_hooks_sentence() {
    needs!("python3");
    let rules = "def moves(n):\n    return [n - k for k in (1, 3) if k <= n]\n\
                 def accept_output(n, out, value):\n    to = out.int(-1, n)\n    if value() < 0:\n        return to == -1\n    \
                 return to in moves(n) and value(n=to, me=1) > 0 or f'the move to {to} does not win'\n";
    let desk = game(NUMBER, rules);
    for answer in ["n - 1 if n % 2 else -1", "n - (3 if n > 2 else 1) if n % 2 else -1"] {
        desk.write("mine.py", for_each_n(answer)).verdict("g mine.py --cases 40", "AC");
    }
    for (answer, message) in [
        ("0 if n % 2 else -1", "the move to 0 does not win."),
        ("'x'", "'x' stands where an integer should."),
        ("99", "99 stands where an integer from -1 to"),
        ("''", "the output ends too soon."),
        ("-1, -1", "too many answers"),
    ] {
        let report = game(NUMBER, rules)
            .write("mine.py", for_each_n(answer))
            .verdict("g mine.py --cases 40", "WA");
        assert!(failure(&report, "message").contains(message), "{report}");
    }
    desk.feed("solve g", "1\n1\n").says(2, &["many right outputs", "expected_output"]);

    desk.run("export g package --format kattis --solution mine.py").says(0, &[]);
    let validator = "--validator package/output_validators/accept.py";
    desk.write("other.py", for_each_n("n - 1 if n % 2 else -1"))
        .verdict(&format!("test other.py package/data {validator}"), "AC");
    desk.write("other.py", for_each_n("0 if n % 2 else -1"))
        .verdict(&format!("test other.py package/data {validator}"), "WA");
}

#[test]
fn a_sample_beyond_the_oracle_still_checks_a_built_output() {
    needs!("python3");
    let manifest = "cases = 't'\ninput = ['n']\nbounds = { t = [1, 9], n = [0, 1e9] }";
    let desk = game(
        manifest,
        &format!("{TAKE_ONE_OR_TWO}def expected_output(n, value):\n    return [n, value()]"),
    );
    desk.write("g/1.in", "3\n1\n999999999\n2\n").write("g/1.out", "1 1\n999999999 -1\n2 1\n");
    desk.write("right.py", for_each_n("n, 1 if n % 3 else -1"))
        .run("g right.py --time 0.1")
        .says(0, &["2 cases beyond the oracle"]);
    let report = desk
        .write("wrong.py", for_each_n("n, 1 if n % 3 or n > 1e8 else -1"))
        .verdict("g wrong.py", "WA");
    assert_eq!(failure(&report, "found_in"), "samples");
}

#[test]
fn a_mistake_in_a_hook_names_the_file_the_line_and_the_cause() {
    needs!("python3");
    for (keys, hook, cause) in [
        (
            WORDS,
            "def valid_input(n):\n    return 1 // n",
            "on the case \"n = 0\": line 4 raises ZeroDivisionError",
        ),
        (
            WORDS,
            "def valid_input(n):\n    assert n >= 0",
            "valid_input() on line 3 gave None instead of True or False",
        ),
        (
            WORDS,
            "def valid_input(m):\n    return True",
            "on line 3 has the parameter m, but the input's fields are n",
        ),
        (
            WORDS,
            "def repair_input(n):\n    return n",
            "repair_input() on line 3 gave 0 instead of a dict",
        ),
        (
            WORDS,
            "def repair_input(n):\n    return {'m': n}",
            "repair_input on line 3: m is no field",
        ),
        (
            WORDS,
            "def repair_input(n):\n    return {'n': n / 2}",
            "repair_input on line 3: n cannot be 0.0",
        ),
        (
            WORDS,
            "def whose_turn(n):\n    return 2",
            "whose_turn() on line 3 gave 2 instead of 0 or 1",
        ),
        (
            WORDS,
            "def final_value(n):\n    return 'Ann'",
            "final_value() on line 3 gave 'Ann', but output words",
        ),
        (WORDS, "def final_value(n):\n    pass", "final_value() on line 3 gave None"),
        ("output = 'value'", "def final_value(n):\n    return 0.5", "tolerance = 1e-6"),
        ("", "def expected_output(value):\n    return value(k=1)", "line 4 calls value() with k"),
        (
            "",
            "def expected_output(value):\n    return value() > 0",
            "expected_output() on line 3 gave False",
        ),
        ("", "def accept_output(out):\n    out.word()", "accept_output() on line 3 gave None"),
        ("", "", "neither expected_output nor accept_output"),
    ] {
        let desk = game(&format!("{NUMBER}{keys}"), &format!("{TAKE_ONE_OR_TWO}{hook}"));
        desk.script("any", "echo 1").run("g any").says(2, &["g/rules.py", cause]);
    }
    let cyclic = game(&format!("{NUMBER}{WORDS}"), "def moves(n):\n    return [1 - n]");
    cyclic.feed("solve g", "1\n0\n").says(2, &["0 → 1 → 0", "endless = \"draw\""]);
}

/// Each position takes 20 ms, so the oracle's usual budgets would last for hours.
#[test]
fn slow_rules_are_said_to_limit_the_reach() {
    needs!("python3");
    let manifest = format!("{}{WORDS}", NUMBER.replace("30", "1e9"));
    let desk = game(
        &manifest,
        &TAKE_ONE_OR_TWO.replace("    return", "    __import__('time').sleep(0.02)\n    return"),
    );
    desk.write("mine.py", for_each_n("'Ann' if n % 3 else 'Ben'"));
    desk.run("g mine.py --time 0.2").says(0, &["that is what limits the oracle's reach"]);
}

#[test]
fn the_rules_run_under_the_python_that_the_config_names() {
    needs!("pypy3");
    let rules = format!(
        "import sys\n{TAKE_ONE_OR_TWO}def expected_output(value):\n    return [sys.implementation.name, value()]"
    );
    let desk = game(NUMBER, &rules);
    desk.config("[rules]\npython = 'pypy3'");
    desk.feed("solve g", "1\n3\n").says(0, &["pypy -1"]);
    // Solutions keep their own interpreter.
    desk.write("t/1.in", "")
        .write("t/1.out", "cpython")
        .write("mine.py", "import sys\nprint(sys.implementation.name)");
    desk.verdict("test mine.py t", "AC");
    desk.config("[rules]\npython = 'no-such-python'");
    desk.run("gen g").says(2, &["no-such-python is not installed"]);
}

#[test]
fn a_slow_accept_output_gets_only_its_share_of_a_timed_stage() {
    needs!("python3");
    let desk = Desk::new();
    let rules = "import time\ndef moves(n):\n    return [0] if n else []\n\
        def accept_output(out):\n    time.sleep(0.25)\n    return out.int() == 1";
    desk.write("g/problem.toml", "input = ['n']\nbounds = { n = [1, 1e9] }")
        .write("g/rules.py", rules)
        .script("mine", "echo 1");
    let report = desk.verdict("g mine --time 0.1", "AC");
    let edges = stage(&report, "edges");
    assert!(edges["positions"].as_u64() > Some(100), "{edges}");
    assert!((1..20).contains(&edges["by_oracle"].as_u64().unwrap()), "{edges}");
}
