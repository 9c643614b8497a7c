//! The tutorial, run as it is written.

use crate::harness::{Desk, needs, root};

/// A block whose first line is a comment with a path is that file. In a console block, each
/// command must print the lines shown after it, other than `…`.
#[test]
fn the_tutorial_goes_from_a_statement_to_an_accepted_solution() {
    needs!("python3", "g++");
    let (desk, page) =
        (Desk::new(), std::fs::read_to_string(root().join("docs/tutorial.md")).unwrap());
    let (mut declared, mut codes) = (0, Vec::new());
    for (kind, body) in
        page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        if kind != "console" {
            let (comment, text) = body.split_once('\n').unwrap();
            desk.write(comment.trim_start_matches(['#', '/', ' ']), text);
            declared += if matches!(kind, "toml" | "python") { text.lines().count() } else { 0 };
            continue;
        }
        for (command, shown) in
            body.split("$ judge ").skip(1).filter_map(|step| step.split_once('\n'))
        {
            let shown: Vec<String> = shown
                .lines()
                .filter(|line| line.trim() != "…")
                .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
                .collect();
            let ran = desk.run(command);
            codes.push(
                ran.says(ran.code.min(1), &shown.iter().map(String::as_str).collect::<Vec<_>>())
                    .code,
            );
        }
    }
    assert!(
        declared <= 15 && codes.contains(&1) && codes.last() == Some(&0),
        "{declared} {codes:?}"
    );
}
