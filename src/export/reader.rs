//! A strict reader of a format, written out in Python.
//!
//! It holds a case as the judge does, with `None` where a kind of line lacks a field. Only at the
//! end of a case or a block do the values take the form that hooks get.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::conditions;
use crate::format::{
    Expression, Field, FieldId, Format, Node, Notation, Scope, Sum, Table, Variable, word_value,
};
use crate::text::join;

/// `validator.py`, and the function `read_case`.
pub fn reader(format: &Format, is_for_hooks: bool) -> String {
    let mut code =
        Code { format, is_for_hooks, body: String::new(), depth: 1, definitions: BTreeSet::new() };
    code.line("case = {}");
    format.layout.iter().for_each(|node| code.node(node, None, false));
    code.end_scope(None);
    let definitions =
        join(code.definitions.iter().map(|definition| format!("{definition}\n\n")), "");
    let (library, body) = (include_str!("validator.py"), code.body);
    format!("{library}\n\n{definitions}def read_case(text):\n{body}    return case\n\n\n")
}

fn variable(field: &Field) -> String {
    conditions::variable(&field.name)
}

/// The body of `read_case`, and the functions that it calls.
struct Code<'a> {
    format: &'a Format,
    is_for_hooks: bool,
    body: String,
    depth: usize,
    definitions: BTreeSet<&'static str>,
}

impl Code<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.body += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    fn indented(&mut self, heading: String, body: impl FnOnce(&mut Self)) {
        self.line(heading);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// `outer` is the table whose row it is part of.
    fn node(&mut self, node: &Node, outer: Option<&Table>, is_joined: bool) {
        match node {
            Node::Record(leaves) => leaves.iter().for_each(|&id| self.leaf(id)),
            Node::Line(nodes) => nodes.iter().for_each(|node| self.node(node, outer, true)),
            Node::Repeat { table, body } => {
                let rows =
                    |code: &mut Self| code.rows(&code.format.tables[*table], body, is_joined);
                return match outer {
                    Some(outer) => self.in_block(outer, rows),
                    None => rows(self),
                };
            }
        }
        if !is_joined {
            self.line("text.end_line()");
        }
    }

    fn leaf(&mut self, id: FieldId) {
        let (format, field) = (self.format, &self.format.fields[id]);
        match format.table_of(field) {
            None => self.line(format!("{} = {}", variable(field), self.value(id))),
            Some(list) if !list.is_lines => {
                self.line(format!("{} = {}", variable(field), self.list(id, &list.rows, "row")));
                self.end_table(list);
            }
            Some(_) => self.line(format!("{}.append({})", variable(field), self.cell(id))),
        }
        for member in format.fields.iter().filter(|it| it.member.is_some_and(|it| it.tag == id)) {
            self.line(format!("{}.append(None)", variable(member)));
        }
        for (kind, members) in field.kinds.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            self.indented(format!("if {}[row] == {kind}:", variable(field)), |code| {
                for &id in members {
                    code.line(format!("{}[row] = {}", variable(&format.fields[id]), code.cell(id)));
                }
            });
        }
    }

    fn rows(&mut self, table: &Table, body: &[Node], is_joined: bool) {
        let format = self.format;
        let inner_tables = format
            .tables
            .iter()
            .filter(|it| table.inner.contains(&it.columns.start) && it.id > table.id);
        let inner = format.fields[table.inner.clone()].iter().map(|field| &field.name);
        let inner: Vec<&String> = inner.chain(inner_tables.flat_map(|table| &table.name)).collect();
        for name in format.columns(table).iter().map(|field| &field.name).chain(inner.clone()) {
            self.line(format!("{} = []", conditions::variable(name)));
        }
        self.indented(
            format!("for row in text.places({}):", self.expression(&table.rows)),
            |code| {
                if !inner.is_empty() {
                    code.line(format!("block{} = {{}}", table.id));
                }
                body.iter().for_each(|node| code.node(node, Some(table), is_joined));
                if !inner.is_empty() {
                    code.in_block(table, |code| code.end_scope(Some(table.id)));
                    code.line(format!("keep(case, block{}, {})", table.id, json!(inner)));
                }
            },
        );
        self.end_table(table);
    }

    /// Within `body`, `case` is the block of the present row.
    fn in_block(&mut self, outer: &Table, body: impl FnOnce(&mut Self)) {
        let id = outer.id;
        let names: Vec<_> = self.format.columns(outer).iter().map(|field| &field.name).collect();
        self.line(format!("around{id} = case, row"));
        self.line(format!("case = block{id} = focus(case, row, {}, block{id})", json!(names)));
        body(self);
        self.line(format!("case, row = around{id}"));
    }

    fn end_table(&mut self, table: &Table) {
        if let Some(name) = &table.name {
            let columns = join(self.format.columns(table).iter().map(variable), ", ");
            self.line(format!("case[\"{name}\"] = list(zip({columns}))"));
        }
        for structure in &table.structures {
            let validator = structure.validator(self.format);
            let message = json!(format!("it must hold that {}", structure.describe(self.format)));
            self.line(format!("text.require({}, {message})", validator.call));
            self.definitions.insert(validator.definition);
        }
    }

    /// What is left to do once a case or a block has been read.
    fn end_scope(&mut self, scope: Scope) {
        let format = self.format;
        conditions::checks(format, scope).into_iter().for_each(|line| self.line(line));
        let is_own = |sum: &&Sum| sum.table.and_then(|table| format.tables[table].scope) == scope;
        format.sums.iter().filter(is_own).for_each(|sum| self.sum(sum));
        let fields =
            || format.fields.iter().filter(|field| field.scope == scope && self.is_for_hooks);
        let changes = fields().filter_map(|field| {
            Some((field, conversion(&field.notation).filter(|_| field.kinds.is_empty())?))
        });
        let changes =
            changes.map(|(field, how)| format!("{0} = convert({0}, {how})", variable(field)));
        let gatherings = fields()
            .filter_map(|tag| Some(format!("{} = {}", variable(tag), self.gathering(tag)?)));
        changes.chain(gatherings).collect::<Vec<_>>().into_iter().for_each(|line| self.line(line));
    }

    /// Lines of several kinds as a list of tuples.
    fn gathering(&self, tag: &Field) -> Option<String> {
        let (Notation::Word(words), [_, ..]) = (&tag.notation, &tag.kinds[..]) else { return None };
        let kinds = words.iter().zip(&tag.kinds).map(|(word, members)| {
            let members =
                members.iter().map(|&id| &self.format.fields[id]).filter(|it| it.is_written);
            format!("({}, [{}])", word_value(word), join(members.map(variable), ", "))
        });
        Some(format!("gather({}, [{}])", variable(tag), join(kinds, ", ")))
    }

    fn sum(&mut self, sum: &Sum) {
        let format = self.format;
        let mut amount = self.expression(&sum.term);
        if let Some(table) = sum.table {
            let members = sum
                .term
                .fields()
                .into_iter()
                .map(|id| &format.fields[id])
                .filter(|it| it.member.is_some());
            let tests =
                join(members.map(|it| format!(" if {}[row] is not None", variable(it))), "");
            let rows = self.expression(&format.tables[table].rows);
            amount = format!("sum({amount} for row in range({rows}){tests})");
        }
        self.line(format!("text.add({}, {amount}, {})", json!(format.spell(&sum.term)), sum.most));
    }

    /// What a column holds in one row.
    fn cell(&self, id: FieldId) -> String {
        let width = self.format.fields[id].width.as_ref();
        width.map_or_else(|| self.value(id), |width| self.list(id, width, "_"))
    }

    fn list(&self, id: FieldId, length: &Expression, index: &str) -> String {
        let (field, length) = (&self.format.fields[id], self.expression(length));
        match &field.letters {
            Some(alphabet) => {
                format!("text.word(\"{}\", {}, {length})", field.name, json!(alphabet))
            }
            None => format!("[{} for {index} in text.places({length})]", self.value(id)),
        }
    }

    fn value(&self, id: FieldId) -> String {
        let field = &self.format.fields[id];
        let name = json!(field.name);
        let bounds = format!("{}, {}", self.expression(&field.low), self.expression(&field.high));
        match &field.notation {
            _ if field.letters.is_some() => self.list(id, &Expression::Constant(1), "_"),
            Notation::Word(words) => format!("text.choice({name}, {})", json!(words)),
            Notation::Decimal { least, most } => {
                format!("text.decimal({name}, {least}, {most}, {bounds})")
            }
            _ if field.is_written => format!("text.integer({name}, {bounds})"),
            _ if self.format.measured_by(field).letters.is_some() => {
                format!("text.length_ahead({name}, {bounds})")
            }
            _ => format!("text.count_ahead({name}, {bounds})"),
        }
    }

    fn expression(&self, expression: &Expression) -> String {
        expression.to_python(&|name| match name {
            Variable::Row => "(row + 1)".into(),
            Variable::Field(id) if self.format.fields[id].is_column() => {
                variable(&self.format.fields[id]) + "[row]"
            }
            Variable::Field(id) | Variable::Outer(id) => variable(&self.format.fields[id]),
        })
    }
}

/// The function that turns one value into what hooks get.
fn conversion(notation: &Notation) -> Option<String> {
    match notation {
        Notation::Plain => None,
        Notation::Decimal { .. } => {
            Some(format!("lambda value: Fraction(value, {})", notation.unit()))
        }
        Notation::Word(words) => {
            Some(format!("{}.__getitem__", Value::from_iter(words.iter().map(|it| word_value(it)))))
        }
        Notation::Long => Some("lambda digits: int(Decimal(digits))".into()),
    }
}
