//! Writing inputs in the contest's exact line layout.

use super::{Case, Field, Format, Framing, Int, Part, Table};
use crate::text::join;

#[inline]
pub fn push_int(text: &mut String, value: Int) {
    // Most values that the oracle reaches have one digit or two.
    if let Ok(small @ 0..100) = u8::try_from(value) {
        if small >= 10 {
            text.push(char::from(b'0' + small / 10));
        }
        return text.push(char::from(b'0' + small % 10));
    }
    let mut digits = itoa::Buffer::new();
    text.push_str(match i64::try_from(value) {
        Ok(narrow) => digits.format(narrow),
        Err(_) => digits.format(value),
    });
}

impl Format {
    pub fn write<'a>(
        &self,
        cases: impl IntoIterator<Item = &'a Case, IntoIter: ExactSizeIterator>,
    ) -> String {
        let cases = cases.into_iter();
        let mut text = self.before_cases(cases.len());
        cases.for_each(|case| self.write_case(case, &mut text));
        text + &self.after_cases()
    }

    pub fn before_cases(&self, count: usize) -> String {
        if let Framing::Counted(_) = self.framing { format!("{count}\n") } else { String::new() }
    }

    pub fn after_cases(&self) -> String {
        let Framing::UntilSentinel(sentinel) = &self.framing else { return String::new() };
        join(sentinel, " ") + "\n"
    }

    /// A case on one line, with ` / ` for its line breaks.
    pub fn inline(&self, case: &Case) -> String {
        let mut text = String::new();
        self.write_case(case, &mut text);
        text.trim_end().replace('\n', " / ")
    }

    pub fn write_case(&self, case: &Case, text: &mut String) {
        for &part in &self.parts {
            self.write_part(part, case, text);
        }
    }

    pub(super) fn write_part(&self, part: Part, case: &Case, text: &mut String) {
        match part {
            Part::Number(field) => {
                let field = &self.fields[field];
                write_values(field, field.values(case), text);
            }
            Part::Table(table) => self.write_table(&self.tables[table], case, text),
            Part::LineEnd => end_line(text),
        }
    }

    fn write_table(&self, table: &Table, case: &Case, text: &mut String) {
        let columns = self.columns(table);
        if !table.is_lines {
            return write_values(&columns[0], columns[0].values(case), text);
        }
        let mut unwritten: Vec<&[Int]> = columns.iter().map(|field| field.values(case)).collect();
        for row in 0..self.rows(table, case) {
            for (field, rest) in columns.iter().zip(&mut unwritten) {
                let (values, later) = rest.split_at(self.width(field, case, row));
                write_values(field, values, text);
                *rest = later;
            }
            end_line(text);
        }
    }
}

/// Numbers, or letters as one word. A space follows each token.
fn write_values(field: &Field, values: &[Int], text: &mut String) {
    match &field.letters {
        _ if values.is_empty() || !field.is_written => {}
        Some(alphabet) => {
            text.extend(values.iter().map(|&letter| alphabet.as_bytes()[letter as usize] as char));
            text.push(' ');
        }
        None => {
            for &value in values {
                match value {
                    // A fixed length makes this one small copy.
                    0..10 => text.push_str(&"0 1 2 3 4 5 6 7 8 9 "[2 * value as usize..][..2]),
                    _ => {
                        push_int(text, value);
                        text.push(' ');
                    }
                }
            }
        }
    }
}

fn end_line(text: &mut String) {
    if text.ends_with(' ') {
        text.pop();
    }
    text.push('\n');
}
