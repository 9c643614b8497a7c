//! Describing problems: `judge list` and `judge show`.

use serde::Serialize;

use super::description::{bounds, input, limits, section, unread};
use super::{BOLD, DIM, excerpt, heading, paint, paragraph, table};
use crate::problem::{Problem, Sample};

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
    let mut text =
        format!("{}   {}\n\n", paint(BOLD, problem.title()), paint(DIM, &statement.source));
    text += &section("Rules", paragraph(&statement.rules, ""));
    text += &input(&statement.format);
    text += &section(statement.output_heading(), paragraph(&statement.describe_output(), ""));
    text += &bounds(&statement.format, &limits(statement));
    text += &unread(statement);
    for sample in &problem.samples {
        text += &section("Sample input", excerpt(&sample.input, 40));
        if !statement.is_interactive {
            text += &section("Sample output", excerpt(&sample.output, 40));
        }
    }
    text += &section("Note", paragraph(&statement.note, ""));
    text.trim_end().to_owned() + "\n"
}

#[derive(Serialize)]
pub struct Summary<'a> {
    name: &'a str,
    title: &'a str,
    source: &'a str,
    rules: &'a str,
}

#[derive(Serialize)]
pub struct Details<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    idea: &'a str,
    note: &'a str,
    input: Vec<String>,
    output: String,
    bounds: Vec<String>,
    unread: &'a [String],
    time_limit_seconds: f64,
    memory_limit_mb: u64,
    samples: &'a [Sample],
}

pub fn summary_json(problem: &Problem) -> Summary<'_> {
    let statement = &problem.statement;
    Summary {
        name: &problem.name,
        title: problem.title(),
        source: &statement.source,
        rules: &statement.rules,
    }
}

pub fn json(problem: &Problem) -> Details<'_> {
    let statement = &problem.statement;
    Details {
        summary: summary_json(problem),
        idea: &statement.idea,
        note: &statement.note,
        input: statement.format.sentences(),
        output: statement.describe_output(),
        bounds: statement.format.bounds(),
        unread: &statement.unread,
        time_limit_seconds: statement.time_limit.as_secs_f64(),
        memory_limit_mb: statement.memory_mb,
        samples: &problem.samples,
    }
}
