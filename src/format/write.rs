//! Writing inputs in the contest's exact line layout.

use std::convert::Infallible;

use super::layout::{Chooser, Run};
use super::{Case, Field, Format, Framing, Int, Notation};
use crate::text::join;

#[inline(always)]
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

    pub fn write_case(&self, mut case: &Case, text: &mut String) {
        let mut writer = Writer { format: self, text, ends: Vec::new() };
        if self.tables.iter().any(|table| table.scope.is_some()) {
            writer.ends.resize(self.fields.len(), 0);
            // Of a case that does not suit its sizes, as much is shown as there is.
            _ = self.build(&mut Copier { writer, finished: case });
        } else {
            let Ok(()) = self.walk(&mut case, &mut writer);
        }
    }
}

struct Writer<'a> {
    format: &'a Format,
    text: &'a mut String,
    /// For each field whose rows hold several values, how many have been written.
    ends: Vec<usize>,
}

impl Chooser<&Case> for Writer<'_> {
    type Stop = Infallible;

    #[inline(always)]
    fn values(&mut self, run: Run, case: &mut &Case) -> Result<(), Infallible> {
        let Run { id, field, rows, count } = run;
        let mut values = field.values(case);
        if field.width.is_some() {
            self.ends.resize(self.ends.len().max(id + 1), 0);
            values = &values[self.ends[id]..][..count];
            self.ends[id] += count;
        } else if self.format.list_of(field).is_none() {
            // A list is left whole, since a message may show one that does not fit its length.
            values = &values[rows];
        }
        write_values(field, values, self.text);
        Ok(())
    }

    #[inline]
    fn end_line(&mut self, _case: &&Case) -> Result<(), Infallible> {
        end_line(self.text);
        Ok(())
    }
}

/// Writes a case while building it again, which rows within rows need.
struct Copier<'a> {
    writer: Writer<'a>,
    finished: &'a Case,
}

impl Chooser for Copier<'_> {
    type Stop = ();

    fn values(&mut self, run: Run, case: &mut Case) -> Result<(), ()> {
        let Writer { format, text, ends } = &mut self.writer;
        // A member's column also has the rows of other kinds.
        let start = match run.field.member.filter(|_| run.field.width.is_none()) {
            Some(member) => ends[member.tag] - 1,
            None => ends[run.id],
        };
        ends[run.id] = start + run.count;
        let values = format.fields[run.id].values(self.finished).get(start..ends[run.id]);
        write_values(run.field, values.ok_or(())?, text);
        values.into_iter().flatten().for_each(|&value| run.field.put(case, value));
        Ok(())
    }

    fn end_line(&mut self, _case: &Case) -> Result<(), ()> {
        end_line(self.writer.text);
        Ok(())
    }
}

#[inline]
fn end_line(text: &mut String) {
    if text.ends_with(' ') {
        text.pop();
    }
    text.push('\n');
}

/// Numbers, or letters as one word. A space follows each token.
#[inline(always)]
fn write_values(field: &Field, values: &[Int], text: &mut String) {
    match &field.letters {
        _ if values.is_empty() || !field.is_written => {}
        Some(alphabet) => {
            text.extend(values.iter().map(|&letter| alphabet.as_bytes()[letter as usize] as char));
            text.push(' ');
        }
        None if field.notation != Notation::Plain => {
            values.iter().for_each(|&value| text.extend([&field.notation.spell(value), " "]))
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
