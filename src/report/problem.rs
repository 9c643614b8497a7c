//! Describing problems: `judge list` and `judge show`.

use serde_json::{Value, json};

use super::{BOLD, DIM, excerpt, heading, paint, paragraph, table};
use crate::problem::Problem;
use crate::text::{escape, join};

pub fn list(problems: &[Problem]) -> String {
    let row = |problem: &Problem| {
        // Normal play goes without saying in a list.
        let rules = problem.statement.rules.trim_end_matches(" The player with no move loses.");
        vec![paint(BOLD, &problem.name), problem.statement.source.clone(), rules.into()]
    };
    table(
        "<<<",
        &std::iter::once(heading(&["name", "source", "rules"]))
            .chain(problems.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

pub fn statement(problem: &Problem) -> String {
    let statement = &problem.statement;
    let mut layout = statement.format.layout();
    let mut text =
        format!("{}   {}\n\n", paint(BOLD, problem.title()), paint(DIM, &statement.source));
    let mut section = |title: &str, body: String| {
        if !body.is_empty() {
            text += &format!("{}\n{body}\n", paint(BOLD, title));
        }
    };
    section("Rules", paragraph(&statement.rules, ""));
    section(
        "Input",
        paragraph(&layout.remove(0), "")
            + &layout.iter().map(|line| paragraph(line, "  ")).collect::<String>(),
    );
    section("Output", paragraph(&statement.output.describe(), ""));
    let limits =
        format!("{} s and {} MB\n", statement.time_limit.as_secs_f64(), statement.memory_mb);
    section("Bounds", escape(&join(statement.format.bounds(), "\n")) + "\n" + &limits);
    for sample in &problem.samples {
        section("Sample input", excerpt(&sample.input, 40));
        section("Sample output", excerpt(&sample.output, 40));
    }
    section("Note", paragraph(&statement.note, ""));
    text.trim_end().to_owned() + "\n"
}

pub fn summary_json(problem: &Problem) -> Value {
    json!({"name": problem.name, "title": problem.title(), "source": problem.statement.source, "rules": problem.statement.rules})
}

pub fn json(problem: &Problem) -> Value {
    let statement = &problem.statement;
    let samples: Vec<_> = problem
        .samples
        .iter()
        .map(|sample| json!({"input": sample.input, "output": sample.output}))
        .collect();
    let mut value = summary_json(problem);
    for (key, detail) in [
        ("idea", json!(statement.idea)),
        ("note", json!(statement.note)),
        ("input", json!(statement.format.layout())),
        ("output", json!(statement.output.describe())),
        ("bounds", json!(statement.format.bounds())),
        ("time_limit_seconds", json!(statement.time_limit.as_secs_f64())),
        ("memory_limit_mb", json!(statement.memory_mb)),
        ("samples", json!(samples)),
    ] {
        value[key] = detail;
    }
    value
}
