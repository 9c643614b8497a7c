use super::{assert_complete, in_prose, reading};

#[test]
fn cases_come_with_their_sum_and_a_minus_is_no_dash() {
    let input = r"The first line holds the number of test cases $t$ ($1 \le t \le 10^4$).

The first line of each test case contains two integers $n$ and $k$ ($1 \le k \le n \le 2 \cdot 10^5$) — the
number of lamps, and how many are lit.

The second line contains $n$ distinct integers $x_1, x_2, \ldots, x_n$ ($-10^9 \le x_i \le 10^9$).

It is guaranteed that the sum of $n$ over all test cases doesn't exceed $200\,000$.";
    assert_complete(
        in_prose("", input, &["2 / 2 1 / 4 9 / 1 1 / 5"]),
        &[
            "cases = t",
            "input = [n k, x[n]]",
            "bounds = { t = [1, 1e4], n = [1, 2e5], k = [1, n], x = [-1e9, 1e9] }",
            "sum = { n = 2e5 }",
            "distinct = [x]",
        ],
    );
}

#[test]
fn a_name_that_is_used_twice_means_the_nearer_field() {
    let input = r"The first line contains two integers $n$ and $q$ ($2 \le n, q \le 500$).

Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). These edges form a tree.

Each of the next $q$ lines contains two integers $u$ and $v$ ($0 \le u \le v \le 9$).";
    assert_complete(
        in_prose("", input, &["3 2 / 1 2 / 3 2 / 0 0 / 4 9"]),
        &[
            "input = [n q, n-1 * u v, q * u2 v2]",
            "bounds = { n = [2, 500], q = [2, 500], u = [1, n], v = [1, n], u2 = [0, 9], v2 = [u2, 9] }",
            "shape = { u v = tree }",
        ],
    );
}

#[test]
fn a_list_shows_the_kinds_of_query() {
    let input = r"The first line contains one integer $q$ ($1 \le q \le 100$). Then $q$ lines follow.

- $1$ $l$ $r$ ($1 \le l \le r \le 50$) — paint no more than these cells;
- $2$ $p$ ($1 \le p \le 50$) — print the colour of a cell.";
    assert_complete(
        in_prose("", input, &["2 / 1 3 4 / 2 3"]),
        &[
            "input = [q, q * query]",
            "kinds = { query = [1 l r, 2 p] }",
            "bounds = { q = [1, 100], l = [1, 50], r = [l, 50], p = [1, 50] }",
        ],
    );
}

#[test]
fn a_length_may_have_a_name_that_is_not_in_the_input() {
    let input = r"The only line contains a string $s$ of length $n$ ($2 \le n \le 70$), consisting of lowercase Latin letters.";
    assert_complete(
        in_prose("", input, &["kelp"]),
        &["input = [s[len_s]]", "bounds = { len_s = [2, 70] }", "letters = { s = a-z }"],
    );
}

#[test]
fn the_story_and_the_samples_give_what_the_input_leaves_unsaid() {
    let input = r"The first line contains an integer $n$ ($1 \le n \le 30$) — the length of the string.

The second line contains $n$ integers $p_1, \ldots, p_n$ ($1 \le p_i \le n$).

The third line contains a string $s$ ($|s| \le 30$) consisting of digits. The $i$-th of them is $1$ if door $i$ is open, and $0$ otherwise.";
    assert_complete(
        in_prose("The keys hang in the order of a permutation.", input, &["3 / 2 3 1 / 101"]),
        &[
            "input = [n, p[n], s[n]]",
            "bounds = { n = [1, 30], p = [1, n] }",
            "letters = { s = 01 }",
            "distinct = [p]",
        ],
    );
}

#[test]
fn a_column_that_may_be_a_permutation_by_chance_is_left_to_the_user() {
    let input = r"The first line contains an integer $q$ ($1 \le q \le 30$).

Each of the next $q$ lines contains two integers $l$ and $r$ ($1 \le l \le r \le 50$).";
    let story = "Find a permutation.";
    let reading = in_prose(story, input, &["2 / 2 7 / 1 9"]);
    assert_eq!(reading.unread, [story]);
    assert!(!reading.layout.unwrap().contains("distinct"));
}

#[test]
fn bounds_may_follow_in_a_section_of_their_own() {
    let sections = r"## Input

The first input line has two integers $n$ and $m$: the number of huts and paths.

Then there are $n$ integers $h_1,h_2,\ldots,h_n$: the height of each hut.

After that, there are $m$ lines describing the paths. Each line has two integers $a$ and $b$: there is a path between huts $a$ and $b$.

## Constraints

- $1 \le n, m \le 10^5$
- $1 \le h_i \le 10^9$
- $1 \le a,b \le n$
";
    assert_complete(
        reading(sections, &["3 2 / 5 5 8 / 1 2 / 2 2"]),
        &[
            "input = [n m, h[n], m * a b]",
            "bounds = { n = [1, 1e5], m = [1, 1e5], h = [1, 1e9], a = [1, n], b = [1, n] }",
        ],
    );
}

#[test]
fn the_input_may_be_told_as_a_list() {
    let input = r"The input consists of:

- One line with an integer $n$ ($1 \le n \le 40$), the number of boats.
- $n$ lines, each with two integers $w$ and $c$ ($1 \le w, c \le 1\,000$), the weight and the cost of a boat.";
    assert_complete(
        in_prose("", input, &["2 / 3 4 / 3 1"]),
        &["input = [n, n * w c]", "bounds = { n = [1, 40], w = [1, 1000], c = [1, 1000] }"],
    );
}
