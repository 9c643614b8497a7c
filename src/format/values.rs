//! A case as the named values that rules work with: numbers, strings and lists of them, in JSON.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{
    Case, Expression, Field, FieldId, Format, Int, Notation, Scaled, Scope, Table, push_int,
};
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
    /// In how many lists of blocks it lies.
    depth: usize,
    /// The lower bound, as far as 64 bits go.
    least: i64,
}

#[derive(Clone, Copy)]
enum Named<'a> {
    Field(FieldId, &'a Field),
    /// A tag with what follows it.
    Kinds(FieldId, &'a Field),
    Table(&'a str, &'a Table),
}

impl<'a> Named<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Field(_, field) | Self::Kinds(_, field) => &field.name,
            Self::Table(name, _) => name,
        }
    }

    fn scope(self) -> Scope {
        match self {
            Self::Field(_, field) | Self::Kinds(_, field) => field.scope,
            Self::Table(_, table) => table.scope,
        }
    }
}

impl Format {
    fn named(&self) -> impl Iterator<Item = Named<'_>> {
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

    fn written_members<'a>(&'a self, tag: &'a Field, kind: Int) -> impl Iterator<Item = FieldId> {
        tag.kinds[kind as usize].iter().copied().filter(|&id| self.fields[id].is_written)
    }

    /// The case with other values. Sizes that are not among them follow the lists that are. The
    /// result may break a bound; a value of the wrong kind is an error.
    pub fn with_values(&self, case: &Case, changes: &Changes) -> Result<Case> {
        let mut found = Vec::new();
        for (name, value) in changes {
            let named = self.named().find(|named| named.name() == name).with_context(|| {
                let known = join(self.named().map(Named::name), ", ");
                format!("{name} is no field of the input; those are {known}")
            })?;
            found.push((named, &**value));
        }
        // Sizes go last, so that one which is given is not overwritten by a list's.
        found.sort_by_key(|(named, _)| matches!(named, Named::Field(_, field) if field.is_count()));
        let mut changed = case.clone();
        self.set_all(&found, None, &mut changed)?;
        Ok(changed)
    }

    fn set_all(&self, changes: &[(Named, &RawValue)], scope: Scope, case: &mut Case) -> Result<()> {
        for table in self.tables_in(scope).filter(|table| !table.inner.is_empty()) {
            self.set_in_blocks(changes, table, case)?;
        }
        for &(named, value) in changes.iter().filter(|(named, _)| named.scope() == scope) {
            let set = match named {
                Named::Field(id, _) => self.set_field(id, value, case),
                Named::Kinds(id, _) => self.set_kinds(id, value, case),
                Named::Table(_, table) => self.set_table(table, value, case),
            };
            set.ok_or_else(|| cannot_be(named.name(), value))?;
        }
        Ok(())
    }

    fn set_in_blocks(
        &self,
        changes: &[(Named, &RawValue)],
        table: &Table,
        case: &mut Case,
    ) -> Result<()> {
        let mut by_block: Vec<Vec<(Named, &RawValue)>> = Vec::new();
        let is_inside = |named: Named| self.enclosing(named.scope()).any(|it| it.id == table.id);
        if !changes.iter().any(|(named, _)| is_inside(*named)) {
            return Ok(());
        }
        for &(named, value) in changes.iter().filter(|(named, _)| is_inside(*named)) {
            let values: Vec<&RawValue> =
                parse(value).ok_or_else(|| cannot_be(named.name(), value))?;
            by_block.resize(by_block.len().max(values.len()), Vec::new());
            by_block.iter_mut().zip(values).for_each(|(own, value)| own.push((named, value)));
        }
        let mut blocks = self.blocks(table, case).unwrap_or_default();
        for field in self.columns(table).iter().filter(|field| field.width.is_none()) {
            let old = field.values(case).iter().copied().chain(std::iter::repeat(field.simplest()));
            field.set(case, old.take(by_block.len()).collect());
        }
        blocks.truncate(by_block.len());
        for (row, changes) in by_block.iter().enumerate() {
            blocks.extend((row == blocks.len()).then(|| self.open_block(table, case, row)));
            self.set_all(changes, Some(table.id), &mut blocks[row])?;
        }
        self.set_blocks(table, &blocks, case);
        self.resize(&table.rows, blocks.len() as Int, case);
        Ok(())
    }

    fn set_table(&self, table: &Table, value: &RawValue, case: &mut Case) -> Option<()> {
        let rows: Vec<Vec<Int>> = parse(value)?;
        for (index, field) in self.columns(table).iter().enumerate() {
            field.set(case, rows.iter().map(|row| row.get(index).copied()).collect::<Option<_>>()?);
        }
        self.resize(&table.rows, rows.len() as Int, case);
        Some(())
    }

    fn set_kinds(&self, id: FieldId, value: &RawValue, case: &mut Case) -> Option<()> {
        let tag = &self.fields[id];
        let rows: Vec<Vec<&RawValue>> = parse(value)?;
        let members = tag.kinds.iter().flatten().map(|&member| &self.fields[member]);
        members.chain([tag]).for_each(|field| field.set(case, Vec::new()));
        for row in &rows {
            let (kind, items) = row.split_first()?;
            let kind = read_cell(tag, kind)?;
            tag.put(case, kind);
            self.fill_absent(id, kind, case);
            (self.written_members(tag, kind).count() == items.len()).then_some(())?;
            let mut items = items.iter();
            let mut length = None;
            for field in tag.kinds[kind as usize].iter().map(|&member| &self.fields[member]) {
                if !field.is_written {
                    length = Some(field);
                    continue;
                }
                let values = read_row(field, items.next()?)?;
                length.take().into_iter().for_each(|it| it.put(case, values.len() as Int));
                values.into_iter().for_each(|value| field.put(case, value));
            }
        }
        self.resize(&self.table_of(tag)?.rows, rows.len() as Int, case);
        Some(())
    }

    fn set_field(&self, id: FieldId, value: &RawValue, case: &mut Case) -> Option<()> {
        let field = &self.fields[id];
        let Some(table) = self.table_of(field) else {
            field.put(case, read_cell(field, value)?);
            return Some(());
        };
        if !table.is_lines {
            let values = read_list(field, value)?;
            self.resize(&table.rows, values.len() as Int, case);
            field.set(case, values);
            return Some(());
        }
        let rows = parse::<Vec<&RawValue>>(value)?.into_iter().map(|row| read_row(field, row));
        let rows: Vec<Vec<Int>> = rows.collect::<Option<_>>()?;
        self.resize(&table.rows, rows.len() as Int, case);
        match (&field.width, rows.first()) {
            (Some(width), _) if self.varies(width) => {
                let own_length = width.last_field().map(|id| &self.fields[id]);
                if let Some(length) = own_length.filter(|it| it.table_id() == field.table_id()) {
                    length.set(case, rows.iter().map(|row| row.len() as Int).collect())
                }
            }
            (Some(width), Some(first)) => self.resize(width, first.len() as Int, case),
            _ => {}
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

fn parse<'a, T: serde::Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

fn read_row(field: &Field, value: &RawValue) -> Option<Vec<Int>> {
    if field.width.is_some() {
        read_list(field, value)
    } else {
        Some(vec![read_cell(field, value)?])
    }
}

/// A string without its quotes, or any other value as it stands.
fn text(value: &RawValue) -> String {
    parse(value).unwrap_or_else(|| value.get().into())
}

/// The host sends a fraction as a text such as `3/2`.
fn read_decimal(text: &str, unit: Int) -> Option<Int> {
    let Ok(Scaled { value: Expression::Constant(value), unit: own }) =
        Scaled::parse(text, &|name| Err(name.into()), true)
    else {
        return None;
    };
    value.checked_mul(unit).filter(|scaled| scaled % own == 0).map(|scaled| scaled / own)
}

fn read_cell(field: &Field, value: &RawValue) -> Option<Int> {
    match &field.notation {
        Notation::Decimal { .. } => return read_decimal(&text(value), field.notation.unit()),
        Notation::Word(_) => return field.notation.parse(&text(value)),
        _ if field.letters.is_none() => return parse(value),
        _ => {}
    }
    read_list(field, value).filter(|word| word.len() == 1).map(|word| word[0])
}

fn read_list(field: &Field, value: &RawValue) -> Option<Vec<Int>> {
    let Some(alphabet) = &field.letters else {
        return parse::<Vec<&RawValue>>(value)?
            .into_iter()
            .map(|it| read_cell(field, it))
            .collect();
    };
    let word: String = match field.notation {
        Notation::Long => text(value),
        _ => parse(value).or_else(|| Some(parse::<Vec<String>>(value)?.concat()))?,
    };
    word.chars().map(|letter| Some(alphabet.find(letter)? as Int)).collect()
}
