//! The validators of a Kattis package, as stand-alone Python: `validator.py`, and then a reader that
//! is written out for the problem's format.

use serde_json::json;

use super::reader::reader;
use crate::folder::python;
use crate::format::{Format, Framing};
use crate::problem::Problem;
use crate::text::join;

pub fn input_validator(problem: &Problem) -> String {
    let format = &problem.statement.format;
    let has_hook = problem.promises.as_ref().is_some_and(|promises| promises.can_check());
    let mut script = reader(format, has_hook);
    script += &format!(
        "text = Input(sys.stdin.buffer.read())\ncases = text.cases({})\n",
        framing(format)
    );
    if has_hook {
        script += &format!("{}check_promises(text, SETUP, cases)\n", rules(problem));
    }
    script + "sys.exit(42)\n"
}

/// For a problem with many right outputs.
pub fn output_validator(problem: &Problem) -> String {
    with_cases(problem, "check_output")
}

pub fn interactor(problem: &Problem) -> String {
    with_cases(problem, "play_games")
}

/// A validator that reads the test's input, and hands its cases to a function of `validator.py`.
fn with_cases(problem: &Problem, function: &str) -> String {
    let format = &problem.statement.format;
    let read = format!(
        "with open(sys.argv[1], \"rb\") as file:\n    text = Input(file.read())\ncases = text.cases({})\n",
        framing(format)
    );
    reader(format, true)
        + &read
        + &rules(problem)
        + &format!("{function}(text, SETUP, cases)\nsys.exit(42)\n")
}

fn rules(problem: &Problem) -> String {
    // A JSON string is also a string in Python.
    let setup = json!(python::setup(problem).to_string());
    format!(
        "\nimport json\n{}SETUP = json.loads({setup})\n",
        python::bundle(&problem.python_modules)
    )
}

fn framing(format: &Format) -> String {
    let framing = match &format.framing {
        Framing::Single => "one".into(),
        Framing::Counted(_) => "count".into(),
        Framing::UntilEnd => "eof".into(),
        Framing::UntilSentinel(sentinel) => join(sentinel, " "),
    };
    let most = format.max_cases.map_or("None".into(), |most| most.to_string());
    format!("read_case, \"{framing}\", {most}")
}
