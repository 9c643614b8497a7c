//! The keys that constrain fields beyond their bounds: the structures, `sum` and `require`.

use toml::{Spanned, Value};

use super::bounds::{MAX_VALUE, count, spelling};
use super::{Builder, shapes};
use crate::format::structure::{Contains, Distinct, Graph, Sorted};
use crate::format::{Expression, FieldId, Format, Int, Notation, Scaled, Structure, Sum};
use crate::manifest::keys::{Parsed, Text, mistake};

impl Builder<'_> {
    /// Structures arrange a random case in this order, so that a later one does not undo an earlier.
    pub(super) fn add_constraints(&mut self) -> Parsed<()> {
        let (keys, format) = (self.keys, &mut self.format);
        for (term, most) in &keys.sum {
            add_sum(format, term, most)?;
        }
        for (names, words) in &keys.shape {
            let columns = columns(format, names)?;
            let shape = shapes::structure(format, &columns, names, words)?;
            let table = table_of(format, columns[0]).expect("a column");
            format.tables[table].structures.push(shape);
        }
        keys.distinct.iter().try_for_each(|names| self.add_distinct(names))?;
        for (name, value) in &keys.contains {
            self.add_contains(name, value)?;
        }
        for (names, is_strict) in [(&keys.increasing, true), (&keys.nondecreasing, false)] {
            for name in names {
                let column = column(&self.format, name)?;
                attach(&mut self.format, Sorted { column, is_strict });
            }
        }
        keys.pool.iter().try_for_each(|(name, actions)| self.add_pool(name, actions))?;
        self.attach_pools();
        self.long_numbers.drain(..).for_each(|digits| attach(&mut self.format, digits));
        let implied = self.implied.iter().map(|text| (text, false));
        for (text, is_stated) in implied.chain(keys.require.iter().map(|text| (text, true))) {
            let wrong = |why| mistake(text, format!("in the condition \"{text}\", {why}"));
            self.format.require(text.get_ref(), is_stated).map_err(wrong)?;
        }
        self.format.settle_conditions();
        Ok(())
    }

    fn add_distinct(&mut self, names: &Text) -> Parsed<()> {
        let ids = any_columns(&self.format, names)?;
        let fields = || ids.iter().map(|&id| &self.format.fields[id]);
        let is_by_row = matches!(ids[..], [id] if fields().all(|it| {
            it.width.is_some() && it.letters.is_none() && (it.member.is_some() || self.in_blocks.contains(&id))
        }));
        if !is_by_row && ids.iter().any(|&id| is_in_some_kinds(&self.format, id)) {
            return self.add_distinct_in_kinds(names, ids);
        }
        // The long numbers of a column are words, which can be compared whole.
        if fields().any(|field| field.notation == Notation::Long && field.width.is_none()) {
            columns(&self.format, names)?;
        }
        attach(&mut self.format, Distinct { columns: ids, is_by_row });
        Ok(())
    }

    fn add_contains(&mut self, name: &Text, value: &Spanned<Value>) -> Parsed<()> {
        match any_columns(&self.format, name)?[..] {
            [id] if is_in_some_kinds(&self.format, id)
                || !self.format.fields[id].kinds.is_empty() =>
            {
                let field = &self.format.fields[id];
                let held = field.spell(member(&self.format, id, value)?);
                let is_text =
                    field.letters.is_some() || matches!(field.notation, Notation::Word(_));
                let quote = match (is_text, held.contains('\'')) {
                    (false, _) => "",
                    (true, false) => "'",
                    (true, true) => "\"",
                };
                let condition = format!("count({}, {quote}{held}{quote}) >= 1", field.name);
                self.format.require(&condition, true).map_err(|why| mistake(value, why))
            }
            _ => {
                let column = column(&self.format, name)?;
                let value = member(&self.format, column, value)?;
                attach(&mut self.format, Contains { column, value });
                Ok(())
            }
        }
    }
}

pub fn add_graph(format: &mut Format, ends: [FieldId; 2], words: &str) -> Result<(), String> {
    let graph = Graph::new(format, ends, words)?;
    attach(format, graph);
    Ok(())
}

pub fn attach(format: &mut Format, structure: impl Structure + 'static) {
    let table = table_of(format, structure.columns()[0]).expect("a column");
    format.tables[table].structures.push(Box::new(structure));
}

fn table_of(format: &Format, field: FieldId) -> Option<usize> {
    format.fields[field].table_id()
}

/// Whether some kinds of line hold it, and others do not.
fn is_in_some_kinds(format: &Format, id: FieldId) -> bool {
    let member = format.fields[id].member;
    member.is_some_and(|it| it.kinds.count_ones() as usize != format.fields[it.tag].kinds.len())
}

/// Those of [`any_columns`] that a structure can take: with a plain value or a list in every row.
pub fn columns(format: &Format, names: &Text) -> Parsed<Vec<FieldId>> {
    let columns = any_columns(format, names)?;
    for &id in &columns {
        let field = &format.fields[id];
        let why = match field.notation {
            Notation::Long => "is a long number",
            _ if !field.kinds.is_empty() => "stands for whole lines",
            _ if field.width.is_none() && is_in_some_kinds(format, id) => {
                "is only in some kinds of line"
            }
            _ => continue,
        };
        return Err(mistake(
            names,
            format!("{} {why}; use `require`, or valid_input in rules.py", field.name),
        ));
    }
    Ok(columns)
}

/// The columns that a text such as `"u v"` names. They must have the same rows.
fn any_columns(format: &Format, names: &Text) -> Parsed<Vec<FieldId>> {
    let mut columns = Vec::new();
    for name in names.get_ref().split_whitespace() {
        let Some(id) = format.find(name).filter(|&id| format.fields[id].is_column()) else {
            let advice =
                format!("write {name}[n] or \"n * {name}\" there, or use valid_input in rules.py");
            return Err(mistake(names, format!("{name} is not a list in `input`; {advice}")));
        };
        let is_beside = |&first: &FieldId| table_of(format, first) == table_of(format, id);
        if columns.contains(&id) || !columns.first().is_none_or(is_beside) {
            return Err(mistake(
                names,
                r#"name different columns of the same rows, such as those of "m * u v""#,
            ));
        }
        columns.push(id);
    }
    if columns.is_empty() { Err(mistake(names, "name a list here")) } else { Ok(columns) }
}

fn column(format: &Format, name: &Text) -> Parsed<FieldId> {
    match columns(format, name)?[..] {
        [only] => Ok(only),
        _ => Err(mistake(name, "name one list here")),
    }
}

fn member(format: &Format, column: FieldId, value: &Spanned<Value>) -> Parsed<Int> {
    let field = &format.fields[column];
    let member = match (&field.letters, value.get_ref()) {
        (Some(alphabet), Value::String(letter)) if letter.len() == 1 => {
            alphabet.find(letter).map(|index| index as Int)
        }
        (None, Value::String(_)) if field.notation == Notation::Plain => None,
        (None, value) => field.notation.parse(&spelling(value)),
        _ => None,
    };
    member
        .filter(|member| field.widest.contains(member))
        .ok_or_else(|| mistake(value, format!("{} cannot contain this", field.name)))
}

/// A term that names a column is added once for each of its rows.
fn add_sum(format: &mut Format, text: &Text, most: &Spanned<Value>) -> Parsed<()> {
    let wrong = |why: &str| mistake(text, format!("in the sum of {text}, {why}"));
    let resolve = |name: &str| match format.find(name).map(|id| (id, &format.fields[id])) {
        Some((_, field)) if field.notation == Notation::Long => {
            Err(format!("{name} is a long number; to bound its digits, name len({name})"))
        }
        Some((_, field)) if field.notation != Notation::Plain => {
            Err(format!("{name} is no integer"))
        }
        Some((id, field)) if field.width.is_none() && field.letters.is_none() => {
            Ok(Scaled::whole(Expression::field(id)))
        }
        Some(_) => Err(format!("{name} is no number; to bound its length, name that")),
        None => Err(format!("{name} is no field of `input`")),
    };
    let term = Expression::parse(text.get_ref(), &resolve).map_err(|why| wrong(&why))?;
    if let Some(why) = term.undefined(&|variable| format.widest_of(variable, None)) {
        return Err(wrong(why));
    }
    let mut tables: Vec<usize> =
        term.fields().into_iter().filter_map(|id| table_of(format, id)).collect();
    tables.dedup();
    if tables.len() > 1 || term.fields().is_empty() {
        return Err(wrong("name numbers, or columns of the same rows"));
    }
    let most = count(most, MAX_VALUE)?;
    if *format.widest(&term, None).start() > most {
        return Err(wrong("even the smallest case has more"));
    }
    if let Some(id) = term.last_field().filter(|&id| term == Expression::field(id))
        && *format.fields[id].widest.start() >= 0
    {
        let widest = &mut format.fields[id].widest;
        *widest = *widest.start()..=most.min(*widest.end());
    }
    format.sums.push(Sum { term, table: tables.pop(), most });
    Ok(())
}
