use super::{Reading, reading};

fn with_output(output: &str) -> Reading {
    let input = r"The only line contains an integer $n$ ($1 \le n \le 9$).";
    reading(&format!("## Input\n\n{input}\n\n## Output\n\n{output}\n"), &["4"])
}

#[test]
fn an_output_that_is_one_of_many_is_told_from_the_only_one() {
    let many = [
        "Print the largest route. If there are several answers, print any.",
        "Print the stones in any order.",
        "Print an optimal plan.",
        r"Print the number of turns, and the turns $t_1, \dots, t_k$ ($1 \le t_i \le n$).",
        "Print a number of steps. It is considered correct if they lead home.",
        "Print two integers that satisfy the rule, or $-1$.",
        "Print the minimum number of moves. On the next line print the moves.",
        "答えが複数存在する場合、どれを出力してもよい。",
    ];
    let one = [
        r"Print a number for each $i$ ($1 \le i \le n$), on its own line.",
        "Print the number of pairs that satisfy the rule.",
        "Print the lexicographically smallest such list, if it exists.",
    ];
    for (outputs, has_many) in [(&many[..], true), (&one, false)] {
        for output in outputs {
            assert_eq!(with_output(output).has_many_outputs, has_many, "{output}");
        }
    }
}

#[test]
fn a_tolerance_and_a_free_letter_case_are_read() {
    let reading =
        with_output("Print $2$ times the area, with a relative error of at most $10^{-6}$.");
    assert_eq!((reading.tolerance, reading.ignores_case), (Some(1e-6), false));
    assert_eq!(with_output("Print the area, within 1e-4 of the true one.").tolerance, Some(1e-4));
    let reading = with_output("Print YES or NO. You may print each letter in any case.");
    assert_eq!((reading.tolerance, reading.ignores_case), (None, true));
}

#[test]
fn an_interactive_problem_is_never_complete() {
    let reading = with_output("This is an interactive problem.");
    assert!(reading.is_interactive && !reading.is_complete());
}
