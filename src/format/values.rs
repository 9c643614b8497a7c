//! A case as the named values that rules work with: numbers, strings and lists of them, in JSON.

use serde::Serialize;
use serde_json::Value;

use super::{Case, Field, FieldId, Format, Int, Notation, Scope, Table, push_int};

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
    /// In how many lists of blocks it lies.
    depth: usize,
    /// The lower bound, as far as 64 bits go.
    least: i64,
}

#[derive(Clone, Copy)]
pub enum Named<'a> {
    Field(FieldId, &'a Field),
    /// A tag with what follows it.
    Kinds(FieldId, &'a Field),
    Table(&'a str, &'a Table),
}

impl<'a> Named<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Field(_, field) | Self::Kinds(_, field) => &field.name,
            Self::Table(name, _) => name,
        }
    }

    pub fn scope(self) -> Scope {
        match self {
            Self::Field(_, field) | Self::Kinds(_, field) => field.scope,
            Self::Table(_, table) => table.scope,
        }
    }
}

impl Format {
    pub(super) fn named(&self) -> impl Iterator<Item = Named<'_>> {
        self.fields.iter().enumerate().filter_map(|(id, field)| match self.table_of(field) {
            Some(table @ Table { name: Some(name), .. }) => {
                (id == table.columns.start).then_some(Named::Table(name, table))
            }
            _ if !field.kinds.is_empty() => Some(Named::Kinds(id, field)),
            _ if field.member.is_some() || self.counts_digits(id) => None,
            _ => Some(Named::Field(id, field)),
        })
    }

    /// In the order of [`Self::write_values`].
    pub fn parameters(&self) -> Vec<Parameter<'_>> {
        self.named().map(|named| self.parameter(named)).collect()
    }

    fn parameter<'a>(&self, named: Named<'a>) -> Parameter<'a> {
        let (name, depth) = (named.name(), self.enclosing(named.scope()).count());
        let whole_rows = Parameter {
            name,
            is_size: false,
            is_list: true,
            rows: None,
            is_table: true,
            depth,
            least: 0,
        };
        let Named::Field(_, field) = named else { return whole_rows };
        let table = self.table_of(field);
        let outermost = self.enclosing(field.table_id()).last();
        Parameter {
            is_size: field.is_count(),
            is_list: table.is_some_and(|table| table.is_lines || field.letters.is_none()),
            rows: outermost.filter(|table| table.is_lines).map(|table| table.columns.start),
            is_table: false,
            least: (field.widest.start() / field.notation.unit())
                .clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            ..whole_rows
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
        write_array(self.named(), json, |named, json| match is_wanted(named.name()) {
            true => self.write_named(named, None, case, json),
            false => json.push_str("[]"),
        });
    }

    fn write_named(&self, named: Named, scope: Scope, case: &Case, json: &mut String) {
        if let Some(outer) = self.way_down(scope, named.scope()) {
            return write_array(
                self.blocks(outer, case).unwrap_or_default(),
                json,
                |block, json| self.write_named(named, Some(outer.id), &block, json),
            );
        }
        match named {
            Named::Table(_, table) => write_array(0..self.rows(table, case), json, |row, json| {
                write_array(self.columns(table), json, |field, json| {
                    push_int(json, field.at(case, row))
                })
            }),
            Named::Kinds(id, tag) => {
                let mut ends = vec![0; self.fields.len()];
                write_array(tag.values(case).iter().enumerate(), json, |(row, &kind), json| {
                    let ids = std::iter::once(id).chain(self.written_members(tag, kind));
                    write_array(ids, json, |id, json| {
                        let field = &self.fields[id];
                        let start = if field.width.is_some() { ends[id] } else { row };
                        ends[id] = start + self.width(field, case, row);
                        write_row(field, &field.values(case)[start..ends[id]], json)
                    })
                })
            }
            Named::Field(_, field) => {
                let values = field.values(case);
                match self.table_of(field) {
                    None => write_cell(field, values[0], json),
                    Some(table) if !table.is_lines => write_list(field, values, json),
                    Some(_) => write_array(self.row_ranges(field, case), json, |range, json| {
                        write_row(field, &values[range], json)
                    }),
                }
            }
        }
    }

    pub(super) fn written_members<'a>(
        &'a self,
        tag: &'a Field,
        kind: Int,
    ) -> impl Iterator<Item = FieldId> {
        tag.kinds[kind as usize].iter().copied().filter(|&id| self.fields[id].is_written)
    }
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

/// What a column holds in one row.
fn write_row(field: &Field, values: &[Int], json: &mut String) {
    match field.width {
        Some(_) => write_list(field, values, json),
        None => write_cell(field, values[0], json),
    }
}

/// One number, letter or word. The host takes a number with a point for an exact fraction.
#[inline]
fn write_cell(field: &Field, value: Int, json: &mut String) {
    match &field.notation {
        _ if field.letters.is_some() => write_list(field, &[value], json),
        &Notation::Decimal { most, .. } => {
            *json += &Notation::Decimal { least: 1, most }.spell(value)
        }
        Notation::Word(words) => *json += &word_value(&words[value as usize]).to_string(),
        _ => push_int(json, value),
    }
}

/// A word as the rules get it: a tag such as 1 is a number.
pub fn word_value(word: &str) -> Value {
    word.parse::<i64>().ok().filter(|it| it.to_string() == word).map_or(word.into(), Value::from)
}

/// A list of numbers, a string, or a long number.
fn write_list(field: &Field, values: &[Int], json: &mut String) {
    let Some(alphabet) = &field.letters else {
        return write_array(values, json, |&value, json| write_cell(field, value, json));
    };
    let word: String =
        values.iter().map(|&letter| alphabet.as_bytes()[letter as usize] as char).collect();
    *json += &if field.notation == Notation::Long { word } else { Value::from(word).to_string() };
}
