//! A case as the named values that rules work with: numbers, strings and lists of them, in JSON.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Case, Field, Format, Int, Table, push_int};
use crate::text::{clip, join};

/// New values for some fields, by name. They stay as text, since integers may pass 64 bits.
pub type Changes = BTreeMap<String, Box<RawValue>>;

/// What the rules are told of one of their values.
#[derive(Serialize)]
pub struct Parameter<'a> {
    name: &'a str,
    /// Whether it only counts other things.
    is_size: bool,
    is_list: bool,
    /// The table that it is a column of, if its rows are lines.
    rows: Option<usize>,
    /// Whether it is a list of whole rows, which the rules get as tuples.
    is_table: bool,
    /// The lower bound, as far as 64 bits go.
    least: i64,
}

enum Named<'a> {
    Field(&'a Field),
    Table(&'a str, &'a Table),
}

impl<'a> Named<'a> {
    fn name(&self) -> &'a str {
        match self {
            Self::Field(field) => &field.name,
            Self::Table(name, _) => name,
        }
    }
}

impl Format {
    fn named(&self) -> impl Iterator<Item = Named<'_>> {
        self.fields.iter().enumerate().filter_map(|(id, field)| match self.table_of(field) {
            Some(table @ Table { name: Some(name), .. }) => {
                (id == table.columns.start).then_some(Named::Table(name, table))
            }
            _ => Some(Named::Field(field)),
        })
    }

    /// In the order of [`Self::write_values`].
    pub fn parameters(&self) -> Vec<Parameter<'_>> {
        self.named().map(|named| self.parameter(&named)).collect()
    }

    fn parameter<'a>(&self, named: &Named<'a>) -> Parameter<'a> {
        let name = named.name();
        let Named::Field(field) = named else {
            return Parameter {
                name,
                is_size: false,
                is_list: true,
                rows: None,
                is_table: true,
                least: 0,
            };
        };
        let table = self.table_of(field);
        Parameter {
            name,
            is_size: field.is_count(),
            is_list: table.is_some_and(|table| table.is_lines || field.letters.is_none()),
            rows: table.filter(|table| table.is_lines).map(|table| table.columns.start),
            is_table: false,
            least: (*field.widest.start()).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
        }
    }

    /// A JSON array with each parameter's value.
    pub fn write_values(&self, case: &Case, json: &mut String) {
        self.write_some_values(case, |_| true, json)
    }

    /// The same with an empty list in place of each value that is not wanted.
    pub fn write_some_values(
        &self,
        case: &Case,
        is_wanted: impl Fn(&str) -> bool,
        json: &mut String,
    ) {
        write_array(self.named(), json, |named, json| match named {
            _ if !is_wanted(named.name()) => json.push_str("[]"),
            Named::Table(_, table) => write_array(0..self.rows(table, case), json, |row, json| {
                write_array(self.columns(table), json, |field, json| {
                    push_int(json, field.at(case, row))
                })
            }),
            Named::Field(field) => {
                let values = field.values(case);
                match self.table_of(field) {
                    None => write_cell(field, values, json),
                    Some(table) if !table.is_lines => write_list(field, values, json),
                    Some(_) => write_array(self.row_ranges(field, case), json, |range, json| {
                        let write = if field.width.is_some() { write_list } else { write_cell };
                        write(field, &values[range], json)
                    }),
                }
            }
        });
    }

    /// The case with other values. Sizes that are not among them follow the lists that are. The
    /// result may break a bound; a value of the wrong kind is an error.
    pub fn with_values(&self, case: &Case, changes: &Changes) -> Result<Case> {
        let mut changed = case.clone();
        // Sizes go last, so that one which is given is not overwritten by a list's.
        let mut sizes = Vec::new();
        for (name, value) in changes {
            let named = self.named().find(|named| named.name() == name).with_context(|| {
                let known = join(self.named().map(|named| named.name()), ", ");
                format!("{name} is no field of the input; those are {known}")
            })?;
            match named {
                Named::Field(field) if field.is_count() => {
                    sizes.push((field, value));
                    Some(())
                }
                Named::Field(field) => self.set_field(field, value, &mut changed),
                Named::Table(_, table) => self.set_table(table, value, &mut changed),
            }
            .ok_or_else(|| cannot_be(name, value))?;
        }
        for (field, value) in sizes {
            self.set_field(field, value, &mut changed)
                .ok_or_else(|| cannot_be(&field.name, value))?;
        }
        Ok(changed)
    }

    fn set_table(&self, table: &Table, value: &RawValue, case: &mut Case) -> Option<()> {
        let rows: Vec<Vec<Int>> = parse(value)?;
        for (index, field) in self.columns(table).iter().enumerate() {
            field.set(case, rows.iter().map(|row| row.get(index).copied()).collect::<Option<_>>()?);
        }
        self.resize(&table.rows, rows.len() as Int, case);
        Some(())
    }

    fn set_field(&self, field: &Field, value: &RawValue, case: &mut Case) -> Option<()> {
        let Some(table) = self.table_of(field) else {
            field.put(case, read_cell(field, value)?);
            return Some(());
        };
        let rows: Vec<Vec<Int>> = match &field.width {
            None if !table.is_lines => {
                let values = read_list(field, value)?;
                self.resize(&table.rows, values.len() as Int, case);
                field.set(case, values);
                return Some(());
            }
            None => read_rows(value, |cell| Some(vec![read_cell(field, cell)?]))?,
            Some(_) => read_rows(value, |list| read_list(field, list))?,
        };
        self.resize(&table.rows, rows.len() as Int, case);
        if let Some(width) = &field.width {
            let own_length =
                width.last_field().map(|id| &self.fields[id]).filter(|it| it.is_column());
            match (own_length, rows.first()) {
                (Some(length), _) => {
                    length.set(case, rows.iter().map(|row| row.len() as Int).collect())
                }
                (None, Some(first)) if !self.varies(width) => {
                    self.resize(width, first.len() as Int, case)
                }
                _ => {}
            }
        }
        field.set(case, rows.concat());
        Some(())
    }
}

fn cannot_be(name: &str, value: &RawValue) -> anyhow::Error {
    anyhow!("{name} cannot be {}", clip(value.get(), 60))
}

fn write_array<T>(
    items: impl IntoIterator<Item = T>,
    json: &mut String,
    mut write: impl FnMut(T, &mut String),
) {
    json.push('[');
    for (index, item) in items.into_iter().enumerate() {
        json.extend((index > 0).then_some(','));
        write(item, json);
    }
    json.push(']');
}

/// One number or one letter.
fn write_cell(field: &Field, values: &[Int], json: &mut String) {
    if field.letters.is_some() {
        write_list(field, values, json)
    } else {
        push_int(json, values[0])
    }
}

/// A list of numbers, or a string.
fn write_list(field: &Field, values: &[Int], json: &mut String) {
    let Some(alphabet) = &field.letters else {
        return write_array(values, json, |&value, json| push_int(json, value));
    };
    let word: String =
        values.iter().map(|&letter| alphabet.as_bytes()[letter as usize] as char).collect();
    json.push_str(&serde_json::Value::from(word).to_string());
}

fn parse<'a, T: serde::Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

fn read_rows(
    value: &RawValue,
    read: impl Fn(&RawValue) -> Option<Vec<Int>>,
) -> Option<Vec<Vec<Int>>> {
    parse::<Vec<&RawValue>>(value)?.into_iter().map(read).collect()
}

fn read_cell(field: &Field, value: &RawValue) -> Option<Int> {
    if field.letters.is_none() {
        return parse(value);
    }
    read_list(field, value).filter(|word| word.len() == 1).map(|word| word[0])
}

fn read_list(field: &Field, value: &RawValue) -> Option<Vec<Int>> {
    let Some(alphabet) = &field.letters else { return parse(value) };
    let word: String = parse(value).or_else(|| Some(parse::<Vec<String>>(value)?.concat()))?;
    word.chars().map(|letter| Some(alphabet.find(letter)? as Int)).collect()
}
