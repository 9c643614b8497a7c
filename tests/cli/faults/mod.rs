//! Ways in which a judge gives a false verdict or a false account, each with the right result.

mod exports;
mod layouts;
mod machine;
mod references;
mod reports;
mod right_programs;
mod saved;
mod second_solutions;
mod shrinking;
mod sites;
mod unsure;
mod waits;
mod wrong_programs;

use crate::harness::Desk;

const HEAPS: &str = "cases = 't'\ninput = ['n', 'a[n]']\noutput = ['First', 'Second']\nbounds = { t = [1, 100], n = [1, 100], a = [1, 1e9] }\n";
const ONE_NUMBER: &str = "input = ['n']\noutput = ['First', 'Second']\nbounds = { n = [1, 30] }\n";
const TAKE_ONE_OR_TWO: &str = "def moves(n):\n    return [n - k for k in (1, 2) if k <= n]\n";
const BY_THREES: &str = "read n; [ $((n % 3)) = 0 ] && echo Second || echo First";

/// A desk with a problem in the folder `g`.
fn game(manifest: &str, rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/problem.toml", manifest).write("g/rules.py", rules);
    desk
}

/// A desk with one test in the folder `t`.
fn one_test(input: &str, output: &str) -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", input).write("t/1.out", output);
    desk
}
