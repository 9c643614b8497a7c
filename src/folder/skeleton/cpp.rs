//! The skeleton in C++, which reads tokens from `cin` unless the ends of lines matter.

use super::MARKER;
use super::code::Code;
use super::variables::{Amount, PRODUCT, SUM, Sign, Token, Variables};
use crate::format::{Expression, FieldId, Format, Framing, Node, Operator, Table};
use crate::text::join;

pub const FILE: &str = "brute.cpp";

/// The names that the skeleton uses, those that its user will want, and the library's macros.
const TAKEN: &str = "item line next_line power quotient solve cin cout endl max min string vector \
    i386 math_errhandling stderr";

const HEADING: &str = "\
// A brute force: it may be slow, but it must be right.
#include <bits/stdc++.h>
using namespace std;
";

/// Each is defined where the program has the text before it.
const HELPERS: [(&str, &str); 4] = [
    (
        "next_line()",
        "deque<string> lines;
istringstream line;

void next_line() {
    line = istringstream(lines.at(0));
    lines.pop_front();
}",
    ),
    (
        "__int128_t",
        "istream& operator>>(istream& in, __int128_t& number) {
    string text;
    in >> text;
    number = 0;
    for (char digit : text) {
        if (digit != '-') number = 10 * number + (digit - '0');
    }
    if (text[0] == '-') number = -number;
    return in;
}",
    ),
    (
        "power(",
        "long long power(long long base, long long exponent) {
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}",
    ),
    (
        "quotient(",
        "// Rounded down.
long long quotient(long long a, long long b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}",
    ),
];

struct Writer<'a> {
    variables: Variables<'a>,
    code: Code,
    is_by_lines: bool,
}

pub fn variables(format: &Format) -> Variables<'_> {
    Variables::new(format, FILE, is_taken, sign)
}

pub fn program(format: &Format) -> String {
    let variables = variables(format);
    let ends_with_its_line =
        |id| matches!(variables.amount(id), Amount::RestOfLine | Amount::OneOrNone(None));
    let is_by_lines = matches!(format.framing, Framing::UntilSentinel(_))
        || (0..format.fields.len()).any(ends_with_its_line);
    let mut writer =
        Writer { variables, code: Code { text: String::new(), depth: 1 }, is_by_lines };
    format.layout.iter().for_each(|node| writer.node(node, false));
    writer.code.paragraph(format!("// {MARKER}"));
    // Two question marks in a word could begin a trigraph.
    let solve = std::mem::take(&mut writer.code.text).replace("??", "?\\?").replace("??", "?\\?");
    writer.main();
    let main = writer.code.text;
    let helpers = HELPERS.iter().filter(|(sign, _)| solve.contains(sign));
    let helpers: String = helpers.map(|(_, text)| format!("{text}\n\n")).collect();
    format!("{HEADING}\n{helpers}void solve() {{\n{solve}}}\n\nint main() {{\n{main}}}\n")
}

/// A long name in capitals may be any of hundreds of macros.
fn is_taken(name: &str) -> bool {
    let may_be_a_macro = name.chars().filter(char::is_ascii_uppercase).count() >= 3;
    (may_be_a_macro && !name.ends_with('_')) || TAKEN.split_whitespace().any(|it| it == name)
}

fn sign(operator: Operator, may_be_negative: bool) -> Sign {
    match operator {
        Operator::Add => Sign::Infix("+", SUM),
        Operator::Subtract => Sign::Infix("-", SUM),
        Operator::Multiply => Sign::Infix("*", PRODUCT),
        Operator::Divide if may_be_negative => Sign::Call("quotient"),
        Operator::Divide => Sign::Infix("/", PRODUCT),
        Operator::Power => Sign::Call("power"),
        Operator::Min => Sign::Call("min<long long>"),
        Operator::Max => Sign::Call("max<long long>"),
        _ => unreachable!("only conditions have it"),
    }
}

impl Writer<'_> {
    fn main(&mut self) {
        let stream = self.stream();
        let Self { variables: Variables { format, cases, .. }, code, is_by_lines } = self;
        if *is_by_lines {
            code.line("for (string text; getline(cin, text);) lines.push_back(text);");
        }
        let repeat = match &format.framing {
            Framing::Single => String::new(),
            Framing::Counted(_) => {
                if *is_by_lines {
                    code.line("next_line();");
                }
                code.line(format!("int {cases};"));
                code.line(format!("{stream} >> {cases};"));
                format!("while ({cases}--) ")
            }
            Framing::UntilEnd if *is_by_lines => "while (!lines.empty()) ".into(),
            Framing::UntilEnd => "while (!(cin >> ws).eof()) ".into(),
            Framing::UntilSentinel(last) => {
                format!("while (lines.at(0) != \"{}\") ", join(last, " "))
            }
        };
        code.line(format!("{repeat}solve();"));
    }

    fn stream(&self) -> &'static str {
        if self.is_by_lines { "line" } else { "cin" }
    }

    fn node(&mut self, node: &Node, is_joined: bool) {
        if self.is_by_lines && !is_joined && !matches!(node, Node::Repeat { .. }) {
            self.code.line("next_line();");
        }
        match node {
            Node::Record(leaves) => self.leaves(&self.variables.written(leaves)),
            Node::Line(nodes) => nodes.iter().for_each(|node| self.node(node, true)),
            Node::Repeat { table, body } => {
                self.rows(&self.variables.format.tables[*table], body, is_joined)
            }
        }
    }

    fn rows(&mut self, table: &Table, body: &[Node], is_joined: bool) {
        self.make_room(&self.variables.in_rows(table), &table.rows, None);
        let (index, rows) = (self.variables.index(), self.variables.expression(&table.rows));
        let heading = format!("for (int {index} = 0; {index} < {rows}; {index}++)");
        self.variables.loops += 1;
        self.block(heading, |writer| body.iter().for_each(|node| writer.node(node, is_joined)));
        self.variables.loops -= 1;
    }

    fn block(&mut self, heading: String, body: impl FnOnce(&mut Self)) {
        self.code.open(format!("{heading} {{"));
        body(self);
        self.code.close();
        self.code.line("}");
    }

    fn leaves(&mut self, leaves: &[FieldId]) {
        let variables = &self.variables;
        let is_one = |id: FieldId| matches!(variables.amount(id), Amount::One);
        // A later field may depend on a tag, or on a length that is still to be measured.
        let ends_a_read = |id| !variables.kinds(id).is_empty() || variables.measure(id).is_some();
        let reads: Vec<_> =
            leaves.chunk_by(|&a, &b| is_one(a) && is_one(b) && !ends_a_read(a)).collect();
        for ids in reads {
            let last = ids[ids.len() - 1];
            self.read(ids);
            self.measure(last);
            for (test, members) in self.variables.kinds(last) {
                self.block(format!("if ({test})"), |writer| writer.leaves(&members));
            }
        }
    }

    /// One field, or several that are a token each.
    fn read(&mut self, ids: &[FieldId]) {
        let (id, stream) = (ids[0], self.stream());
        let amount = self.variables.amount(id);
        match amount {
            Amount::List(length) => {
                let format = self.variables.format;
                self.make_room(ids, length, format.table_of(&format.fields[id]))
            }
            _ if self.variables.loops == 0 => self.declare(ids, ""),
            _ => {}
        }
        let places = join(ids.iter().map(|&id| self.variables.place(id)), " >> ");
        self.code.line(match amount {
            Amount::One | Amount::OneOrNone(None) => format!("{stream} >> {places};"),
            Amount::OneOrNone(Some(length)) => {
                format!("if ({} > 0) {stream} >> {places};", self.variables.expression(length))
            }
            Amount::List(_) => format!("for (auto& item : {places}) {stream} >> item;"),
            Amount::RestOfLine => {
                format!("for ({} item; line >> item;) {places}.push_back(item);", self.item(id))
            }
        });
    }

    fn measure(&mut self, id: FieldId) {
        let Some(length) = self.variables.measure(id) else { return };
        let [length, items] = [length, id].map(|id| self.variables.place(id));
        let kind = if self.variables.loops == 0 { "[[maybe_unused]] long long " } else { "" };
        self.code.line(format!("{kind}{length} = {items}.size();"));
    }

    /// Gives lists their length, which may name the rows of `table`.
    fn make_room(&mut self, ids: &[FieldId], length: &Expression, table: Option<&Table>) {
        let mut size = self.variables.expression(length);
        if self.variables.least(length, table) < 0 {
            size = format!("max<long long>({size}, 0)");
        }
        if self.variables.loops == 0 {
            return self.declare(ids, &format!("({size})"));
        }
        for &id in ids {
            self.code.line(format!("{}.resize({size});", self.variables.place(id)));
        }
    }

    fn declare(&mut self, ids: &[FieldId], arguments: &str) {
        let typed: Vec<_> = ids.iter().map(|&id| (self.kind(id), id)).collect();
        for alike in typed.chunk_by(|a, b| a.0 == b.0) {
            let names = alike.iter().map(|&(_, id)| self.variables.place(id) + arguments);
            self.code.line(format!("{} {};", alike[0].0, join(names, ", ")));
        }
    }

    fn kind(&self, id: FieldId) -> String {
        let is_list = matches!(self.variables.amount(id), Amount::List(_) | Amount::RestOfLine);
        let depth = self.variables.depth(id) + usize::from(is_list);
        format!("{}{}{}", "vector<".repeat(depth), self.item(id), ">".repeat(depth))
    }

    fn item(&self, id: FieldId) -> &'static str {
        let span = &self.variables.format.fields[id].widest;
        let ends = [*span.start(), *span.end()];
        match self.variables.token(id) {
            Token::Integer if ends.iter().all(|&end| i64::try_from(end).is_ok()) => "long long",
            Token::Integer if ends.iter().all(|&end| u64::try_from(end).is_ok()) => {
                "unsigned long long"
            }
            Token::Integer => "__int128_t",
            Token::Decimal => "long double",
            Token::Letter => "char",
            Token::Long | Token::Word => "string",
        }
    }
}
