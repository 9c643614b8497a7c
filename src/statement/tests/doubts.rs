//! What is not understood must be unread.

use super::{Page, in_pictures, in_prose};

const LIST: &str = r"The first line contains an integer $n$ ($1 \le n \le 99$).
The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 99$)";
const SAMPLE: &[&str] = &["3 / 2 5 9"];

#[test]
fn no_promise_is_passed_over_wherever_it_stands() {
    let promises = [
        ("", ". Some subset of them adds up to $7$."),
        ("", " — the sizes, no two of which are coprime."),
        ("", " — the sizes, of which at most one is even."),
        ("", ". If $n$ is odd, the first one is a prime."),
        ("", ". The number $a_i$ ($a_i \\ne 4 + f(i)$) is the size of a stone."),
        ("", ". `#` denotes a wall, and occurs exactly once."),
        ("", " ($1 \\le n$, $n$ is a perfect square)."),
        ("", " ($n \\ne 4, 5$)."),
        ("", " — the sizes, where $a_1 \\oplus a_2$ is $7$."),
        ("", ". The sizes may be equal, but not next to each other."),
        ("", " — the sizes, from smallest to largest."),
        ("", ". Each $a_i$ is $2k$ or more."),
        ("You can assume that there is a way across.", "."),
        ("You are given an array of distinct integers.", "."),
        ("It is guaranteed that the bridge can be built.", "."),
        ("There are $n$ distinct integers on the wall.", "."),
        ("The stones are given in increasing order of size.", "."),
    ];
    assert!(in_prose("", &format!("{LIST} — the sizes."), SAMPLE).is_complete());
    for (story, rest) in promises {
        let reading = in_prose(story, &format!("{LIST}{rest}"), SAMPLE);
        assert!(
            reading.layout.is_some() && reading.unread.len() == 1,
            "{story}{rest}: {:?}",
            reading.unread
        );
    }
}

#[test]
fn two_whole_columns_that_differ_do_not_only_differ_in_each_row() {
    let pairs = r"The first line contains an integer $n$ ($1 \le n \le 99$).
Each of the next $n$ lines contains two integers $a_i$ and $b_i$ ($1 \le a_i, b_i \le 999$).";
    let read = |promise| in_prose("", &format!("{pairs} {promise}"), &["2 / 1 3 / 4 2"]);
    assert!(read("$a_i$ and $b_i$ are distinct.").is_complete());
    assert_eq!(read(r"$a_1, \ldots, a_n, b_1, \ldots, b_n$ are all distinct.").unread.len(), 1);
}

#[test]
fn values_that_differ_apart_from_their_gaps_are_no_free_list() {
    let input = format!("{} — a seat, or $0$ if it is lost.", LIST.replace(r"1 \le a", r"0 \le a"));
    assert!(in_prose("", &input, &["4 / 0 5 0 9"]).is_complete());
    let story = "All the seats are distinct.";
    assert_eq!(in_prose(story, &input, &["4 / 0 5 0 9"]).unread, [story]);
}

#[test]
fn a_bound_by_the_row_is_not_taken_for_the_range_of_an_index() {
    let input = r"The first line contains an integer $n$ ($2 \le n \le 9$).
Each of the next $n$ lines contains an integer $p$ ($1 \le p \le n$, $p \ne i$).";
    assert_eq!(in_prose("", input, &["2 / 2 / 1"]).unread.len(), 1);
}

#[test]
fn preformatted_text_is_read_unless_it_is_a_picture() {
    let input = format!("{LIST}.\n\n<pre>the last two add up to 14</pre>");
    assert_eq!(in_prose("", &input, SAMPLE).unread.len(), 1);
}

#[test]
fn a_constraint_is_no_remark_and_its_mathematics_is_not_rounded_off() {
    let constraints = [
        "It is possible for the frog to reach the bank.",
        "$A_N$ is the largest of them.",
        r"$A_i \in \{1, 3, \dots, 99\}$",
        r"$\sum_{i=2}^{N} A_i \ge 8$",
    ];
    for constraint in constraints {
        let all = [r"$1 \le N, A_i \le 99$", constraint];
        let reading = in_pictures(&all, &[r"N / A_1 \dots A_N"], &["3 / 1 5 9"]);
        assert_eq!(reading.unread.len(), 1, "{constraint}");
    }
}

#[test]
fn mathematics_that_doubles_at_each_level_is_only_unread() {
    let formulas = [
        format!(r"n \ge {} 1", r"\pm ".repeat(40)),
        format!(r"{0}n{0} \le 9", "|".repeat(40)),
        r"\max(".repeat(40),
        format!(r"{0}n \le {0}n", "n,".repeat(40)),
    ];
    for formula in formulas {
        assert!(!in_prose("", &format!("{LIST}. ${formula}$"), SAMPLE).is_complete(), "{formula}");
    }
}

#[test]
fn a_guarantee_is_found_at_the_start_of_a_very_long_sentence() {
    let story = format!("It is guaranteed that the path goes {}home.", "on and ".repeat(200));
    assert_eq!(in_prose(&story, &format!("{LIST}."), SAMPLE).unread.len(), 1);
}

#[test]
fn a_claim_that_a_sample_breaks_is_left_out_and_unread() {
    let reading = in_prose("", &format!("{LIST}. All $a_i$ are even."), SAMPLE);
    assert_eq!(reading.unread, ["All a_i are even."]);
    assert!(reading.layout.unwrap().ends_with("bounds = { n = [1, 99], a = [1, 99] }\n"));
}

#[test]
fn a_missing_bound_and_an_empty_line_are_named() {
    let reading = in_prose("", r"The only line contains an integer $n$ ($n \ge 3$).", &["40"]);
    assert_eq!(reading.unread, ["Nothing that was read gives an upper bound of n."]);
    let reading = in_prose("", &format!("{LIST}."), &["3 /  / 2 5 9"]);
    assert_eq!(reading.unread, ["The samples have empty lines, which generated inputs will lack."]);
}

#[test]
fn a_layout_that_the_samples_do_not_fit_is_none() {
    let reading = in_prose("", &format!("{LIST}."), &["3 / 2 5 9 / 4"]);
    assert_eq!((reading.layout, reading.unread.len()), (None, 2));
}

#[test]
fn a_statement_too_long_to_read_is_refused() {
    let page = format!("<h2>Input</h2>{}", "<p>The next line has a number.</p>".repeat(5000));
    assert_eq!(Page::parse(&page).err().unwrap().to_string(), "it is too long for a statement");
}
