//! Failures that were shown larger than they need be.

use crate::harness::{Desk, failure};

/// The input that is shown for a solution which crashes where a program of awk's finds `bad`. It
/// fails on the stored input to begin with.
fn shrunk(keys: &str, input: &str, bad: &str) -> String {
    let desk = Desk::new();
    desk.write("p/problem.toml", format!("input = ['n', 'a[n]']\n{keys}"));
    desk.script("p/brute", "echo 0");
    desk.write("p/samples/1.in", input).write("p/samples/1.out", "0\n");
    desk.script("mine", &format!("awk 'NR == 2 {{ {bad}; print 0; exit bad }}'"));
    failure(&desk.verdict("p mine --seed 1 --cases 1", "RE"), "input").into()
}

#[test]
fn a_failure_that_depends_on_order_is_shrunk_to_ranks() {
    // Neither one value nor two can be lowered without breaking a tie.
    let bad = "bad = NF == 9 && $1 < $4 && $4 < $7; \
               for (i = 1; i < NF; i++) if (i % 3 && $i != $(i + 1)) bad = 0";
    let input = "9\n98 98 98 98765 98765 98765 987654 987654 987654\n";
    assert_eq!(
        shrunk("bounds = { n = [1, 99], a = [1, 1e9] }", input, bad),
        "9\n1 1 1 2 2 2 3 3 3\n"
    );
}

#[test]
fn a_failure_that_needs_a_large_total_is_shrunk_to_the_fewest_items() {
    let values: Vec<String> = (0..18).map(|step| (240_000_000 + step).to_string()).collect();
    let input = format!("18\n{}\n", values.join(" "));
    let total = "for (i = 1; i <= NF; i++) sum += $i; bad = sum >= 2^32";
    let squares = "for (i = 1; i <= NF; i++) sum += $i * $i; bad = sum > 1.01e18";
    for (keys, bad, items) in [
        ("bounds = { n = [1, 99], a = [1, 1e9] }", total, "5"),
        ("bounds = { n = [1, 99], a = [1, 1e9] }\nincreasing = ['a']", total, "5"),
        ("bounds = { n = [1, 99], a = [-1e9, 1e9] }", squares, "2"),
    ] {
        assert_eq!(shrunk(keys, &input, bad).lines().next(), Some(items), "{keys}");
    }
}
