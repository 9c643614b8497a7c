//! What is not understood must be unread.

use super::{Page, in_prose};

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
