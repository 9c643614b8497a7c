//! The validators of a Kattis package, as stand-alone Python: `validator.py`, and then a reader that
//! is written out for the problem's format.

use std::collections::BTreeSet;

use serde_json::json;

use crate::folder::python;
use crate::format::{Expression, Field, Format, Framing, Node, Table, Variable};
use crate::problem::Problem;
use crate::text::join;

pub fn input_validator(problem: &Problem) -> String {
    let format = &problem.statement.format;
    let mut script = reader(format);
    script += &format!(
        "text = Input(sys.stdin.buffer.read())\ncases = text.cases({})\n",
        framing(format)
    );
    if problem.promises.as_ref().is_some_and(|promises| promises.can_check()) {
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
    reader(format)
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

fn reader(format: &Format) -> String {
    let mut code = Code { format, lines: vec!["case = {}".into()], definitions: BTreeSet::new() };
    format.layout.iter().for_each(|node| code.node(node));
    for sum in &format.sums {
        let mut amount = code.expression(&sum.term);
        if let Some(table) = sum.table {
            amount = format!(
                "sum({amount} for row in range({}))",
                code.expression(&format.tables[table].rows)
            );
        }
        code.lines.push(format!(
            "text.add({}, {amount}, {})",
            json!(format.spell(&sum.term)),
            sum.most
        ));
    }
    let definitions =
        join(code.definitions.iter().map(|definition| format!("{definition}\n\n")), "");
    let body = join(code.lines.iter().map(|line| format!("    {line}\n")), "");
    format!(
        "{}\n\n{definitions}def read_case(text):\n{body}    return case\n\n\n",
        include_str!("validator.py")
    )
}

fn variable(field: &Field) -> String {
    format!("case[\"{}\"]", field.name)
}

/// The body of `read_case`, and the functions that it calls.
struct Code<'a> {
    format: &'a Format,
    lines: Vec<String>,
    definitions: BTreeSet<&'static str>,
}

impl Code<'_> {
    fn node(&mut self, node: &Node) {
        let format = self.format;
        match node {
            Node::Record(leaves) => {
                for field in leaves.iter().map(|&id| &format.fields[id]) {
                    match format.list_of(field) {
                        Some(list) => self.table(list),
                        None => {
                            self.lines.push(format!("{} = {}", variable(field), self.value(field)))
                        }
                    }
                }
                self.lines.push("text.end_line()".into());
            }
            Node::Repeat { table, .. } => self.table(&format.tables[*table]),
        }
    }

    fn table(&mut self, table: &Table) {
        let columns = self.format.columns(table);
        if table.is_lines {
            self.lines.extend(columns.iter().map(|field| format!("{} = []", variable(field))));
            self.lines.push(format!("for row in text.places({}):", self.expression(&table.rows)));
            for field in columns {
                let cell = field
                    .width
                    .as_ref()
                    .map_or_else(|| self.value(field), |width| self.list(field, width, "_"));
                self.lines.push(format!("    {}.append({cell})", variable(field)));
            }
            self.lines.push("    text.end_line()".into());
        } else {
            self.lines.push(format!(
                "{} = {}",
                variable(&columns[0]),
                self.list(&columns[0], &table.rows, "row")
            ));
        }
        if let Some(name) = &table.name {
            self.lines.push(format!(
                "case[\"{name}\"] = list(zip({}))",
                join(columns.iter().map(variable), ", ")
            ));
        }
        for structure in &table.structures {
            let validator = structure.validator(self.format);
            let message = json!(format!("it must hold that {}", structure.describe(self.format)));
            self.lines.push(format!("text.require({}, {message})", validator.call));
            self.definitions.insert(validator.definition);
        }
    }

    fn list(&self, field: &Field, length: &Expression, index: &str) -> String {
        let length = self.expression(length);
        match &field.letters {
            Some(alphabet) => {
                format!("text.word(\"{}\", {}, {length})", field.name, json!(alphabet))
            }
            None => format!("[{} for {index} in text.places({length})]", self.value(field)),
        }
    }

    fn value(&self, field: &Field) -> String {
        if field.letters.is_some() {
            return self.list(field, &Expression::Constant(1), "_");
        }
        let method = match field.is_written {
            true => "integer",
            false if self.format.measured_by(field).letters.is_some() => "length_ahead",
            false => "count_ahead",
        };
        format!(
            "text.{method}(\"{}\", {}, {})",
            field.name,
            self.expression(&field.low),
            self.expression(&field.high)
        )
    }

    fn expression(&self, expression: &Expression) -> String {
        expression.to_python(&|name| match name {
            Variable::Row => "(row + 1)".into(),
            Variable::Field(id) if self.format.fields[id].is_column() => {
                variable(&self.format.fields[id]) + "[row]"
            }
            Variable::Field(id) => variable(&self.format.fields[id]),
        })
    }
}
