//! The skeleton in Python, which reads a line at a time.

use super::MARKER;
use super::code::Code;
use super::variables::{Amount, POWER, PRODUCT, SUM, Sign, Token, Variables, quoted};
use crate::format::{FieldId, Format, Framing, Node, Operator, Table};
use crate::text::join;

pub const FILE: &str = "brute.py";

/// The names that the skeleton uses, and built-in ones that its user may want.
const TAKEN: &str = "Fraction line lines chr dict divmod exit filter float hasattr input iter next \
    ord reversed round tuple type";
/// Python refuses to read a longer integer unless it is told to.
const MOST_DIGITS: i128 = 4300;

struct Writer<'a> {
    variables: Variables<'a>,
    code: Code,
    /// What gives the next line.
    input: &'static str,
}

pub fn variables(format: &Format) -> Variables<'_> {
    Variables::new(format, FILE, |name| TAKEN.split_whitespace().any(|it| it == name), sign)
}

pub fn program(format: &Format) -> String {
    let variables = variables(format);
    let looks_ahead = matches!(format.framing, Framing::UntilEnd | Framing::UntilSentinel(_));
    let input = if looks_ahead { "lines.popleft()" } else { "input()" };
    let mut writer = Writer { variables, code: Code::default(), input };
    writer.prelude(looks_ahead);
    writer.cases();
    format.layout.iter().for_each(|node| writer.node(node, false));
    writer.code.paragraph(format!("# {MARKER}"));
    format!("# A brute force: it may be slow, but it must be right.\n{}", writer.code.text)
}

fn sign(operator: Operator, _may_be_negative: bool) -> Sign {
    match operator {
        Operator::Add => Sign::Infix("+", SUM),
        Operator::Subtract => Sign::Infix("-", SUM),
        Operator::Multiply => Sign::Infix("*", PRODUCT),
        Operator::Divide => Sign::Infix("//", PRODUCT),
        Operator::Power => Sign::Infix("**", POWER),
        Operator::Min => Sign::Call("min"),
        Operator::Max => Sign::Call("max"),
        _ => unreachable!("only conditions have it"),
    }
}

impl Writer<'_> {
    fn prelude(&mut self, looks_ahead: bool) {
        let Self { variables, code, .. } = self;
        let format = variables.format;
        let ids = || 0..format.fields.len();
        let has_decimals = ids().any(|id| variables.token(id) == Token::Decimal);
        let is_very_long = ids()
            .any(|id| format.counts_digits(id) && *format.fields[id].widest.end() > MOST_DIGITS);
        let lines = [
            (looks_ahead || is_very_long, "import sys"),
            (looks_ahead, "from collections import deque"),
            (has_decimals, "from fractions import Fraction"),
            (looks_ahead || is_very_long || has_decimals, ""),
            (is_very_long, "if hasattr(sys, \"set_int_max_str_digits\"):"),
            (is_very_long, "    sys.set_int_max_str_digits(0)"),
            (looks_ahead, "lines = deque(sys.stdin.read().splitlines())"),
        ];
        lines.iter().filter(|(is_needed, _)| *is_needed).for_each(|(_, line)| code.line(line));
    }

    fn cases(&mut self) {
        let Self { variables: Variables { format, cases, .. }, code, .. } = self;
        match &format.framing {
            Framing::Single => {}
            Framing::Counted(_) => {
                code.line(format!("{cases} = int(input())"));
                code.open(format!("for _ in range({cases}):"));
            }
            Framing::UntilEnd => code.open("while lines:"),
            Framing::UntilSentinel(last) => {
                code.open(format!("while lines[0].strip() != {}:", quoted(&join(last, " "))))
            }
        }
    }

    /// Where it `is_joined` to others, its tokens come from `line`.
    fn node(&mut self, node: &Node, is_joined: bool) {
        if let Node::Repeat { table, body } = node {
            return self.rows(&self.variables.format.tables[*table], body, is_joined);
        }
        if !is_joined {
            if let Some((leaves, targets, value)) = self.whole_line(node) {
                self.code.line(format!("{targets} = {value}"));
                return leaves.into_iter().for_each(|id| self.measure(id));
            }
            self.code.line(format!("line = iter({}.split())", self.input));
        }
        match node {
            Node::Record(leaves) => self.leaves(&self.variables.written(leaves)),
            Node::Line(nodes) => nodes.iter().for_each(|node| self.node(node, true)),
            Node::Repeat { .. } => unreachable!("it has been written"),
        }
    }

    fn rows(&mut self, table: &Table, body: &[Node], is_joined: bool) {
        let variables = &self.variables;
        let (ids, rows) = (variables.in_rows(table), variables.expression(&table.rows));
        if let ([id], [only], false) = (&ids[..], body, is_joined)
            && let Some((.., value)) = self.whole_line(only)
        {
            return self
                .code
                .line(format!("{} = [{value} for _ in range({rows})]", variables.place(*id)));
        }
        let count = variables.operand(&table.rows, PRODUCT + 1);
        for id in ids {
            self.code.line(format!("{} = [None] * {count}", variables.place(id)));
        }
        self.code.open(format!("for {} in range({rows}):", variables.index()));
        self.variables.loops += 1;
        body.iter().for_each(|node| self.node(node, is_joined));
        self.variables.loops -= 1;
        self.code.close();
    }

    /// A line's fields and the two sides of an assignment, if one can read them all.
    fn whole_line(&self, node: &Node) -> Option<(Vec<FieldId>, String, String)> {
        let (variables, input) = (&self.variables, self.input);
        let Node::Record(leaves) = node else { return None };
        let leaves = variables.written(leaves);
        let (&last, others) = leaves.split_last()?;
        let is_alike = |&id: &FieldId| {
            matches!(variables.amount(id), Amount::One) && self.parser(id) == self.parser(last)
        };
        if !others.iter().all(is_alike) || leaves.iter().any(|&id| !variables.kinds(id).is_empty())
        {
            return None;
        }
        let tokens = format!("{input}.split()");
        let (star, value) = match (others, variables.amount(last)) {
            ([], Amount::One | Amount::OneOrNone(_)) => ("", self.parsed(last, input)),
            ([], _) if self.parser(last).is_none() => ("", tokens),
            ([], _) => ("", format!("list({})", self.all_parsed(last, &tokens))),
            (_, Amount::One) => ("", self.all_parsed(last, &tokens)),
            (_, Amount::OneOrNone(_)) => return None,
            _ => ("*", self.all_parsed(last, &tokens)),
        };
        let others: String = others.iter().map(|&id| variables.place(id) + ", ").collect();
        let targets = format!("{others}{star}{}", variables.place(last));
        Some((leaves, targets, value))
    }

    /// Takes these fields from `line`.
    fn leaves(&mut self, leaves: &[FieldId]) {
        for &id in leaves {
            let variables = &self.variables;
            let one = self.parsed(id, "next(line)");
            let value = match variables.amount(id) {
                Amount::One => one,
                Amount::OneOrNone(None) => "next(line, \"\")".into(),
                Amount::OneOrNone(Some(length)) => {
                    format!("{one} if {} > 0 else \"\"", variables.expression(length))
                }
                Amount::List(length) => {
                    format!("[{one} for _ in range({})]", variables.expression(length))
                }
                Amount::RestOfLine => format!("list({})", self.all_parsed(id, "line")),
            };
            self.code.line(format!("{} = {value}", variables.place(id)));
            self.measure(id);
            for (place, (test, members)) in self.variables.kinds(id).into_iter().enumerate() {
                self.code.open(format!("{} {test}:", if place == 0 { "if" } else { "elif" }));
                self.leaves(&members);
                self.code.close();
            }
        }
    }

    fn measure(&mut self, id: FieldId) {
        let Some(length) = self.variables.measure(id) else { return };
        let place = self.variables.place(id);
        let is_number = self.variables.token(id) == Token::Long;
        let items = if is_number { format!("str({place})") } else { place };
        self.code.line(format!("{} = len({items})", self.variables.place(length)));
    }

    /// None for a token that stays a string.
    fn parser(&self, id: FieldId) -> Option<&'static str> {
        match self.variables.token(id) {
            Token::Integer | Token::Long => Some("int"),
            Token::Decimal => Some("Fraction"),
            Token::Letter | Token::Word => None,
        }
    }

    fn parsed(&self, id: FieldId, token: &str) -> String {
        self.parser(id).map_or(token.into(), |parser| format!("{parser}({token})"))
    }

    fn all_parsed(&self, id: FieldId, tokens: &str) -> String {
        self.parser(id).map_or(tokens.into(), |parser| format!("map({parser}, {tokens})"))
    }
}
