//! Layouts that are guessed from too little, and lists that come without their length.

use crate::harness::{Desk, failure, needs};

/// What `judge new` guesses from samples whose lines are parted by ` / `. It makes the problem `p`.
fn guess_at(desk: &Desk, samples: &[&str]) -> Option<String> {
    let mut command = "new p".to_owned();
    for (number, sample) in samples.iter().enumerate() {
        desk.write(&format!("{number}.in"), sample.replace(" / ", "\n") + "\n");
        command += &format!(" --sample {number}.in");
    }
    let ran = desk.run(&command);
    let mut lines = ran.says(0, &[]).out.lines();
    lines.find_map(|line| Some(line.strip_prefix("The layout is a guess: ")?.into()))
}

fn guess(samples: &[&str]) -> Option<String> {
    guess_at(&Desk::new(), samples)
}

/// The manifest must hold each of `keys`, and inputs must come of it.
#[track_caller]
fn assert_guess(samples: &[&str], layout: &str, keys: &[&str]) {
    let desk = Desk::new();
    assert_eq!(guess_at(&desk, samples).as_deref(), Some(layout), "{samples:?}");
    let manifest = desk.read("p/problem.toml");
    for key in keys {
        assert!(manifest.contains(key), "no {key} in\n{manifest}");
    }
    for size in ["small", "max"] {
        desk.run(&format!("gen p --size {size} --seed 1")).says(0, &[]);
    }
}

#[test]
fn a_layout_that_fits_by_chance_is_not_offered() {
    for sample in [
        "2 / 1 5 / 2 1 3",
        "3 / 7 5 / 4 1 3 / 9",
        "3 / 1 ab / 3 c de f / 2 g hi",
        "3 / red 5 / green / blue 7 1",
        "3 3 / 1 2 / 2 3 / 1 3",
        "3 3 / 1 2 5 / 2 3 4 / 1 3 7",
        "3 4 / 5 2 8 / 2 3 6 / 1 3 9 / 2 1 4",
        "4 3 / 1 2 / 2 3 / 2 4 / 1 3 / 2 4 / 1 4",
        "7 / 12 40 / 15 / 20 30 50 / 11 19",
    ] {
        assert_eq!(guess(&[sample]), None, "{sample}");
    }
}

#[test]
fn a_layout_that_the_samples_bear_out_is_offered() {
    for (samples, layout) in [
        (&["3 3 / 4 5 9"][..], "n m / a[n]"),
        (&["3 / 4 5 9 / 7 7 1"], "n / a[n] / b[n]"),
        (&["2 3 / 4 5 / 7 7 1"], "n m / a[n] / b[m]"),
        (&["3 3 / 4 5 9 / 1 2 / 2 3 / 1 3"], "n m / a[n] / m * u v"),
        (&["3 3 / ..# / #.. / ..."], "n m / n * s[m]"),
        (&["3 / 1 5 / 3 1 2 4 / 2 7 8"], "n / n * a b[a]"),
        (&["3 3 / 1 2 / 2 3 / 1 3", "4 1 / 2 4"], "n m / m * u v"),
        (&["3 / 1 2 3 / 1 2 5 / 2 1", "2 / 5 6 / 7 8 / 9"], "n / a[n] / b[n] / c[n-1]"),
    ] {
        assert_eq!(guess(samples).as_deref(), Some(layout), "{samples:?}");
    }
}

#[test]
fn queries_get_their_kinds_and_keep_to_the_samples() {
    assert_guess(
        &["5 4 / 9 8 7 6 9 / 1 2 40 / 2 1 3 / 2 2 2 / 3 4"],
        "n m / a[n] / m * query, query = 1 p x | 2 l r | 3 p2",
        &[r#"p = [1, "n"], x = [1, 40], l = [1, "n"], r = ["l", "n"], p2 = [1, "n"]"#],
    );
    assert_guess(
        &["6 4 / 0 3 1 / 0 0 5 / 1 2 / 0 2 4"],
        "n m / m * query, query = 0 p p2 | 1 p3",
        &[r#"p = [0, "n-1"]"#, r#"p3 = [1, "n-1"]"#, r#"require = ["p != p2"]"#],
    );
    assert_guess(
        &["9 4 / 1 3 2 5 7 / 2 4 / 1 2 1 9 / 2 8"],
        "n m / m * query, query = 1 k a[k] | 2 p",
        &[r#"a = [1, "n"]"#, r#"increasing = ["a"]"#],
    );
    assert_guess(
        &["4 / name 3 bob / age 31 / name 5 alice / age 7"],
        "n / n * query, query = 'age' x | 'name' k s[k]",
        &[],
    );
}

#[test]
fn queries_take_out_only_what_is_there_if_the_samples_do() {
    let layout = "n / n * query, query = 'pop' | 'push' x";
    assert_guess(&["3 / push 5 / pop / push 7"], layout, &[r#"query = ["pop", "add"]"#]);
    assert_guess(
        &["5 / + 5 / + 8 / ? / - 5 / ?"],
        "n / n * query, query = '+' x | '-' x | '?'",
        &[r#"query = ["add x", "remove x", "peek"]"#],
    );
    let desk = Desk::new();
    assert_eq!(guess_at(&desk, &["3 / pop / push 5 / pop"]).as_deref(), Some(layout));
    assert!(!desk.read("p/problem.toml").contains("pool"));
}

#[test]
fn rows_of_one_shape_are_queries_only_if_they_begin_with_tags() {
    for (sample, layout) in [
        (
            "5 4 / 9 8 7 6 9 / 2 1 5 / 1 4 30 / 2 3 4 / 1 5 2",
            "n m / a[n] / m * query, query = 1 p x | 2 l r",
        ),
        ("5 4 / 9 8 7 6 9 / 2 4 / 1 5 / 2 3 / 1 1", "n m / a[n] / m * u v"),
        ("6 4 / 1 2 9 / 2 1 8 / 1 5 7 / 2 6 3", "n m / m * u v a"),
        ("6 4 / 1 5 / 2 6 / 1 3 / 2 4", "n m / m * u v"),
        ("4 / 1 10 / 1 30 / 2 20 / 2 50", "cases = t, each n m"),
        ("6 / 1 0 12 13 5 6 / 1 2 / 1 3 / 1 4 / 2 5 / 2 6", "n / a[n] / n-1 * u v"),
    ] {
        assert_guess(&[sample], layout, &[]);
    }
}

#[test]
fn blocks_are_offered_where_nothing_simpler_fits() {
    assert_guess(
        &["9 3 / 2 50 / 4 1 / 3 70 / 9 2 5 / 1 20 / 6"],
        "n m / m * (k q; a[k])",
        &[r#"k = [1, "n"]"#, r#"a = [1, "n"]"#, r#"distinct = ["a"]"#],
    );
    assert_guess(
        &["7 3 / 2 / 1 2 / 3 5 / 1 / 4 7 / 3 / 1 1 / 2 4 / 5 6"],
        "n m / m * (k; k * u v)",
        &[r#"v = ["u", "n"]"#],
    );
    assert_guess(
        &["50 3 / 3 / 1 2 / 3 1 / 2 / 1 2 / 4 / 1 2 / 2 3 / 4 2"],
        "n m / m * (k; k-1 * u v)",
        &[r#""u v" = "tree""#],
    );
    assert_guess(
        &["9 4 / ann / 3 / bo / 10 / cy / 7 / dee / 2"],
        "n m / m * (s[s_length]; k)",
        &[],
    );
    assert_guess(&["3 / 2 / 4 1 / 3 / 9 2 5 / 1 / 6"], "cases = t, each n / a[n]", &[]);
}

#[test]
fn decimals_have_the_digits_that_the_samples_show() {
    assert_guess(&["3 / 0.30 0.65 0.80"], "n / a[n]", &["a = [2, 2]", r#"a = ["0.30", "0.80"]"#]);
    assert_guess(&["2.5 7", "-13 4", "0.125 9"], "n m", &["{ n = 3 }", "n = [-100, 100]"]);
}

#[test]
fn long_numbers_are_told_from_strings_of_digits() {
    let [digits, bits] = ["9876543210", "1101001110"].map(|ten| ten.repeat(4));
    assert_guess(&["25", &digits], "n", &[r#"n = [1, "10^40-1"]"#]);
    assert_guess(&["-25", &digits], "n", &[r#"n = ["1-10^40", "10^40-1"]"#]);
    assert_guess(&["42 3", &format!("1{} 7", "0".repeat(50))], "n m", &[r#""10^50""#]);
    assert_guess(&[&format!("3 / 7 {digits} 12")], "n / a[n]", &[r#""10^40-1""#]);
    for samples in [["101", &bits], ["025", &digits], [&digits, &digits]] {
        assert_guess(&samples, "s[s_length]", &[]);
    }
    assert_guess(&["25", &"123456789".repeat(4)], "s[s_length]", &[r#"s = "123456789""#]);
    assert_guess(&["3 / 125", &format!("40 / {digits}")], "n / s[n]", &[]);
}

#[test]
fn a_list_without_its_length_runs_to_the_end_of_its_line() {
    needs!("python3");
    let desk = Desk::new();
    let bounds = "bounds = { t = [1, 50], n = [0, 9], a = [1, 99] }";
    desk.write("p/problem.toml", format!("cases = 't'\ninput = ['a[n]']\n{bounds}"));
    let sums = "for _ in range(int(input())):\n    print(sum(map(int, input().split()[:MOST])))\n";
    desk.write("p/brute.py", sums.replace("MOST", "9")).write("few.py", sums.replace("MOST", "2"));
    desk.write("p/rules.py", "def valid_input(n, a):\n    return n == len(a) and 1 not in a\n");
    desk.write("p/samples/1.in", "3\n4 5\n\n7\n").write("p/samples/1.out", "9\n0\n7\n");
    desk.run("show p").says(0, &["n integers a up to the end of the line", "0 ≤ n ≤ 9"]);
    let report = desk.verdict("p few.py --seed 1 --cases 100", "WA");
    assert_eq!(failure(&report, "input"), "1\n2 2 2\n");
    desk.write("p/samples/1.in", "1\n2 2 2 2 2 2 2 2 2 2\n");
    desk.run("p few.py").says(2, &["line 2", "length n is 10"]);
    desk.write("p/problem.toml", format!("input = ['a[n] t']\n{bounds}"));
    desk.run("show p").says(2, &["a must be the last on its line"]);
}
