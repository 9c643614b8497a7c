//! The fields as a program's variables. One in repeated lines is a list, with an index for each
//! loop around it.

use std::path::Path;

use crate::format::{Expression, FieldId, Format, Framing, Notation, Operator, Table, Variable};
use crate::formula::Language;

pub struct Variables<'a> {
    pub format: &'a Format,
    names: Vec<String>,
    /// The count of the cases.
    pub cases: String,
    /// For each depth of loop.
    indices: Vec<String>,
    /// How many loops over rows the program is in.
    pub loops: usize,
    sign: fn(Operator, bool) -> Sign,
}

/// What one token is.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Integer,
    Long,
    Decimal,
    Letter,
    Word,
}

/// How many tokens a field takes from a line.
#[derive(Clone, Copy)]
pub enum Amount<'a> {
    One,
    /// A string that may be empty, with its length if the input has given that.
    OneOrNone(Option<&'a Expression>),
    List(&'a Expression),
    RestOfLine,
}

pub enum Sign {
    /// With how tightly it binds.
    Infix(&'static str, u8),
    Call(&'static str),
}

impl<'a> Variables<'a> {
    /// `is_taken` adds to the reserved words of the language of `file`. `sign` is told whether an
    /// operand may be negative.
    pub fn new(
        format: &'a Format,
        file: &str,
        is_taken: fn(&str) -> bool,
        sign: fn(Operator, bool) -> Sign,
    ) -> Self {
        let language = Language::of_file(Path::new(file)).expect("a language that is written");
        let cases = if let Framing::Counted(name) = &format.framing { name.as_str() } else { "" };
        let wanted: Vec<&str> = format.fields.iter().map(|it| &*it.name).chain([cases]).collect();
        let mut names: Vec<String> = Vec::new();
        for &own in &wanted {
            // The ends of a tree's edges and the length of a long number have signs in their names.
            let mut name = own.replace(['.', '('], "_").replace(')', "");
            while language.is_keyword(&name)
                || is_taken(&name)
                || names.contains(&name)
                || (name != own && wanted.contains(&&*name))
            {
                name.push('_');
            }
            names.push(name);
        }
        let numbered = (1..).map(|number| format!("i{number}"));
        let indices = ["i", "j", "k"].map(String::from).into_iter().chain(numbered);
        let indices = indices.filter(|it| !names.contains(it)).take(format.tables.len()).collect();
        let cases = names.pop().expect("it came last");
        Self { format, names, cases, indices, loops: 0, sign }
    }

    /// Of the next loop to open.
    pub fn index(&self) -> &str {
        &self.indices[self.loops]
    }

    /// How many loops over rows lie around a field.
    pub fn depth(&self, id: FieldId) -> usize {
        let tables = self.format.enclosing(self.format.fields[id].table_id());
        tables.filter(|table| table.is_lines).count()
    }

    /// The variable, with the indices of the open loops that it lies in.
    pub fn place(&self, id: FieldId) -> String {
        let indices = self.indices[..self.depth(id).min(self.loops)].iter();
        indices.fold(self.names[id].clone(), |place, index| format!("{place}[{index}]"))
    }

    /// Those of the fields that stand in the input.
    pub fn written(&self, leaves: &[FieldId]) -> Vec<FieldId> {
        leaves.iter().copied().filter(|&id| self.format.fields[id].is_written).collect()
    }

    /// The variables that hold something for each row.
    pub fn in_rows(&self, table: &Table) -> Vec<FieldId> {
        (table.columns.start..table.inner.end).filter(|&id| self.is_kept(id)).collect()
    }

    /// A length that the input does not give is worth a variable if it is one number, or if a
    /// later length names it.
    fn is_kept(&self, id: FieldId) -> bool {
        let Format { fields, tables, .. } = self.format;
        let widths = fields.iter().filter_map(|field| field.width.as_ref());
        let lengths = tables.iter().map(|table| &table.rows).chain(widths);
        fields[id].is_written
            || !(fields[id].is_column() || self.format.counts_digits(id))
            || lengths.filter(|length| length.names(id)).count() > 1
    }

    fn is_measured(&self, id: FieldId) -> bool {
        id > 0 && !self.format.fields[id - 1].is_written
    }

    /// The variable that is to get the length of this field, once that has been read.
    pub fn measure(&self, id: FieldId) -> Option<FieldId> {
        (self.is_measured(id) && self.is_kept(id - 1)).then(|| id - 1)
    }

    fn length(&self, id: FieldId) -> Option<&'a Expression> {
        let field = &self.format.fields[id];
        field.width.as_ref().or(self.format.list_of(field).map(|list| &list.rows))
    }

    pub fn token(&self, id: FieldId) -> Token {
        let field = &self.format.fields[id];
        let is_integer =
            |word: &String| word.parse::<i32>().is_ok_and(|it| it.to_string() == *word);
        match &field.notation {
            Notation::Long => Token::Long,
            Notation::Decimal { .. } => Token::Decimal,
            Notation::Word(words) if !words.iter().all(is_integer) => Token::Word,
            _ if field.letters.is_none() => Token::Integer,
            _ if self.length(id).is_some() => Token::Word,
            _ => Token::Letter,
        }
    }

    pub fn amount(&self, id: FieldId) -> Amount<'a> {
        let field = &self.format.fields[id];
        let Some(length) = self.length(id) else { return Amount::One };
        let given = Some(length).filter(|_| !self.is_measured(id));
        match field.letters {
            None => given.map_or(Amount::RestOfLine, Amount::List),
            Some(_) if self.least(length, self.format.table_of(field)) > 0 => Amount::One,
            Some(_) => Amount::OneOrNone(given),
        }
    }

    /// For each kind of line that holds more than its tag: the test for it, and its fields.
    pub fn kinds(&self, tag: FieldId) -> Vec<(String, Vec<FieldId>)> {
        let field = &self.format.fields[tag];
        let test = |kind: usize| {
            let word = field.spell(kind as _);
            let word = if self.token(tag) == Token::Word { quoted(&word) } else { word };
            format!("{} == {word}", self.place(tag))
        };
        let kinds = field.kinds.iter().enumerate().filter(|(_, members)| !members.is_empty());
        kinds.map(|(kind, members)| (test(kind), self.written(members))).collect()
    }

    pub fn least(&self, expression: &Expression, table: Option<&Table>) -> i128 {
        *self.format.widest(expression, table).start()
    }

    pub fn expression(&self, expression: &Expression) -> String {
        self.operand(expression, 0)
    }

    /// In parentheses if it binds less tightly than `least`.
    pub fn operand(&self, expression: &Expression, least: u8) -> String {
        let (text, binding) = match expression {
            Expression::Constant(number @ 0..) => return number.to_string(),
            Expression::Constant(number) => (number.to_string(), SUM),
            Expression::Variable(Variable::Field(id) | Variable::Outer(id)) => {
                return self.place(*id);
            }
            Expression::Variable(Variable::Row) => {
                (format!("{} + 1", self.indices[self.loops.saturating_sub(1)]), SUM)
            }
            Expression::Binary(operator, operands) => {
                let [a, b] = &**operands;
                let may_be_negative = |it: &Expression| {
                    self.least(it, None) < 0 || it.mentions(&|name| name == Variable::Row)
                };
                match (self.sign)(*operator, may_be_negative(a) || may_be_negative(b)) {
                    Sign::Call(name) => {
                        return format!("{name}({}, {})", self.expression(a), self.expression(b));
                    }
                    Sign::Infix(sign, own) => {
                        let a = self.operand(a, own + u8::from(*operator == Operator::Power));
                        (format!("{a} {sign} {}", self.operand(b, own + 1)), own)
                    }
                }
            }
        };
        if binding < least { format!("({text})") } else { text }
    }
}

pub const SUM: u8 = 1;
pub const PRODUCT: u8 = 2;
pub const POWER: u8 = 3;

/// Words are visible ASCII, so both languages escape them alike.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
