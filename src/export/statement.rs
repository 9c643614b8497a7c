//! A problem's statement in LaTeX.

use crate::game::Play;
use crate::problem::Problem;
use crate::text::join;

pub fn latex(problem: &Problem) -> String {
    let statement = &problem.statement;
    let aim = if statement.play == Play::Scoring { "for the greatest lead" } else { "to win" };
    let mut layout = statement.format.layout();
    let framing = layout.remove(0);
    let items = |items: Vec<String>| {
        format!(
            "\\begin{{itemize}}\n{}\n\\end{{itemize}}",
            join(items.iter().map(|item| format!("\\item {}", escape(item))), "\n")
        )
    };
    let bounds = statement.format.bounds();
    let bounds = if bounds.is_empty() {
        String::new()
    } else {
        format!("The bounds are:\n{}\n\n", items(bounds))
    };
    format!(
        "\\problemname{{{}}}\n\nTwo players take turns, and both play as well as they can {aim}.\n\n{}\n\n\\section*{{Input}}\n\n{}\n{}\n\n{bounds}\\section*{{Output}}\n\n{}\n",
        escape(problem.title()),
        escape(&statement.rules),
        escape(&framing),
        items(layout),
        escape(&statement.output.describe()),
    )
}

/// Text stays text, except that bounds such as `n ≤ 10^9` get their proper signs.
fn escape(text: &str) -> String {
    let (mut escaped, mut is_quoted, mut letters) = (String::new(), false, text.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '^' if letters.peek().is_some_and(char::is_ascii_digit) => {
                let exponent: String =
                    std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
                escaped += &format!("$^{{{exponent}}}$");
            }
            '"' => {
                is_quoted = !is_quoted;
                escaped += if is_quoted { "``" } else { "''" };
            }
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '<' | '>' | '|' => escaped.extend(['$', letter, '$']),
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            '≤' => escaped += "$\\le$",
            '≥' => escaped += "$\\ge$",
            '≠' => escaped += "$\\ne$",
            _ => escaped.push(letter),
        }
    }
    escaped
}
