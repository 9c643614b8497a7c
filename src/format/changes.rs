//! Taking back the named values that rules have changed.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use serde_json::value::RawValue;

use super::values::Named;
use super::{Case, Expression, Field, FieldId, Format, Int, Notation, Scaled, Scope, Table};
use crate::text::{clip, join};

/// New values for some fields, by name. They stay as text, since integers may pass 64 bits.
pub type Changes = BTreeMap<String, Box<RawValue>>;

impl Format {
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
