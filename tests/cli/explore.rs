//! `judge explore`, against published values.

use serde_json::{Value, json};

use crate::harness::{Desk, needs};

fn period(found: &Value) -> Value {
    json!([found["preperiod"], found["period"], found["proved"]])
}

#[test]
fn published_periods_are_proved() {
    let desk = Desk::new();
    for (game, preperiod, length) in [
        ("octal:0.77", 71, 12),
        ("bowling-pins", 71, 12),
        ("octal:0.137", 52, 34),
        ("octal:0.07", 53, 34),
        ("octal:0.127", 46_578, 4),
        ("octal:0.16", 105_351, 149_459),
        ("octal:0.56", 326_640, 144),
        ("subtract:1,3,4", 0, 7),
    ] {
        assert_eq!(
            period(&desk.json(&format!("explore {game} --time 0.001"))),
            json!([preperiod, length, true]),
            "{game}"
        );
    }
}

#[test]
fn a_period_is_proved_only_once_the_theorem_applies() {
    let desk = Desk::new();
    // For Kayles the theorem needs the heaps below 2·71 + 2·12 + 2.
    let proved =
        |last: usize| desk.json(&format!("explore octal:0.77 --up-to {last}"))["proved"].clone();
    assert_eq!(proved(166), false);
    assert_eq!(proved(167), true);
    desk.run("explore constrained-nim-2 --case '1 2 3 / 1' --up-to 90").says(
        0,
        &["Period 5, preperiod 0: observed up to 90", "With L = 2, R = 3, the Grundy value"],
    );
}

#[test]
fn published_losing_heaps() {
    let desk = Desk::new();
    let grundy = desk.json("explore grundys-game --time 0.001");
    let losing = grundy["losing"].as_array().unwrap();
    assert_eq!(losing.len(), 42);
    assert_eq!(losing.last().unwrap(), 1222);
    assert_eq!(period(&grundy), json!([null, null, false]));

    needs!("python3");
    desk.run("new squares").says(0, &[]);
    desk.write(
        "squares/rules.py",
        "def heap_moves(h):\n    return [h - k * k for k in range(1, h + 1) if k * k <= h]\n",
    );
    assert_eq!(
        desk.json("explore squares --up-to 45 --time 0.001")["losing"],
        json!([0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44])
    );
}

#[test]
fn every_problem_can_be_explored() {
    let desk = Desk::new();
    for problem in grundy_judge::Problem::names() {
        // Its answer is a word for each opening, so it has no one winner.
        let phrase = if problem == "shiritori" { "1 / aaa Draw" } else { "losing position" };
        desk.run(&format!("explore {problem} --up-to 12 --time 0.05 --svg picture.svg"))
            .says(0, &[phrase]);
    }
    desk.run("explore octal:0.9").says(2, &["digits from 0 to 7"]);
    desk.run("explore subtract:0").says(2, &["from 1 to"]);
}

#[test]
fn the_data_and_the_picture() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("explore subtract:2 --up-to 2 --csv").out,
        "n,first_player,grundy\n0,loses,0\n1,loses,0\n2,wins,1\n"
    );
    assert_eq!(
        desk.json("explore wythoff --up-to 5 --svg w.svg")["losing"],
        json!([[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]])
    );
    let square = "h1v1h-1z";
    assert_eq!(desk.read("w.svg").matches(square).count(), 6 * 6);
    desk.write("mine.svg", "<svg/>")
        .run("explore wythoff --svg mine.svg")
        .says(2, &["left as it is"]);
    assert_eq!(desk.read("mine.svg"), "<svg/>");
}

#[test]
fn cases_are_listed_in_the_picture_and_never_broken_across_lines() {
    let desk = Desk::new();
    let out = desk.run("explore candy-piles --up-to 900 --time 0.001 --svg c.svg").out;
    let listed = out.lines().filter(|line| line.starts_with("  (")).collect::<Vec<_>>();
    assert!(listed.len() > 2 && listed[0].len() > 80, "{out}");
    assert!(listed.iter().all(|line| line.matches('(').count() == line.matches(')').count()));
    let picture = desk.read("c.svg");
    assert!(picture.contains(">(1 / 1) loses<") && !picture.contains("<path"), "{picture}");
}

#[test]
fn positions_outside_the_bounds_are_not_shown() {
    needs!("python3");
    let desk = Desk::new();
    let manifest = "input = ['n k']\nbounds = { n = [1, 99], k = [1, 'n'] }\noutput = ['A', 'B']";
    desk.write("g/problem.toml", manifest)
        .write("g/rules.py", "def moves(n, *, k):\n    return [n - k] if n >= k else []\n");
    let shown = desk.run("explore g --up-to 3").out;
    assert!(shown.contains("1 losing position\n  (2,1)\n"), "{shown}");
    assert!(shown.contains("    1  1\n    2  # 1\n"), "{shown}");
    assert_eq!(desk.json("explore g --up-to 3")["outside_bounds"], json!([[1, 2], [1, 3], [2, 3]]));
}

#[test]
fn where_nothing_fits_the_rarer_outcome_is_shown() {
    let desk = Desk::new();
    desk.run("explore grundys-game --time 0.001").says(
        0,
        &["No formula was found", "rarer outcome is that the first player loses", "000001010 2·5"],
    );
    // A table this long gets no search, and so no help in place of a formula.
    assert_eq!(desk.json("explore subtract:1 --up-to 100001")["hints"], json!([]));
    needs!("python3");
    // Of the odd numbers only 9 and 15 have a move, and the even ones that do follow no pattern.
    let manifest = "input = ['n']\nbounds = { n = [1, 200] }\noutput = ['A', 'B']";
    let rules = "def moves(n):\n    wins = n in (9, 15) if n % 2 else n > 0 and pow(3, n, 101) > 20\n    return [0] if wins else []\n";
    desk.write("g/problem.toml", manifest).write("g/rules.py", rules);
    let hints = desk.json("explore g --time 0.001")["hints"].clone();
    assert_eq!(hints[0], "The first player loses for all odd n up to 200, except 9, 15.");
}
