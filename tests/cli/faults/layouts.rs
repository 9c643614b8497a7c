//! Layouts that are guessed from too little, and lists that come without their length.

use crate::harness::{Desk, failure, needs};

/// What `judge new` guesses from samples whose lines are parted by ` / `.
fn guess(samples: &[&str]) -> Option<String> {
    let desk = Desk::new();
    let mut command = "new p".to_owned();
    for (number, sample) in samples.iter().enumerate() {
        desk.write(&format!("{number}.in"), sample.replace(" / ", "\n"));
        command += &format!(" --sample {number}.in");
    }
    let ran = desk.run(&command);
    let mut lines = ran.says(0, &[]).out.lines();
    lines.find_map(|line| Some(line.strip_prefix("The layout is a guess: ")?.into()))
}

#[test]
fn a_layout_that_fits_by_chance_is_not_offered() {
    for sample in [
        "3 3 / 1 2 3 / 1 2 5 / 2 1 / 1 3 7",
        "4 3 / 9 8 7 6 / 1 2 3 4 / 2 1 3 / 1 1 4 9",
        "4 / 1 5 / 2 1 3 / 1 7 / 2 2 2",
        "3 / push 5 / pop / push 7",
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
