//! The keys that constrain fields beyond their bounds: the structures, and `sum`.

use toml::{Spanned, Value};

use super::bounds::{MAX_VALUE, count};
use crate::format::structure::{Contains, Distinct, Graph, Sorted};
use crate::format::{Expression, FieldId, Format, Int, Slot, Structure, Sum, Variable};
use crate::manifest::keys::{Keys, Parsed, Text, mistake};

/// Structures arrange a random case in this order, so that a later one does not undo an earlier.
pub fn add(keys: &Keys, format: &mut Format) -> Parsed<()> {
    for (term, most) in &keys.sum {
        add_sum(format, term, most)?;
    }
    for (names, words) in &keys.shape {
        let [from, to] = columns(format, names)?[..] else {
            return Err(mistake(names, r#"a shape is for two columns, as in "u v" = "tree""#));
        };
        add_graph(format, [from, to], words.get_ref())
            .map_err(|message| mistake(words, message))?;
    }
    for names in &keys.distinct {
        attach(format, Distinct { columns: columns(format, names)? });
    }
    for (name, value) in &keys.contains {
        let column = column(format, name)?;
        attach(format, Contains { column, value: member(format, column, value)? });
    }
    for (names, is_strict) in [(&keys.increasing, true), (&keys.nondecreasing, false)] {
        for name in names {
            attach(format, Sorted { column: column(format, name)?, is_strict });
        }
    }
    Ok(())
}

pub fn add_graph(format: &mut Format, ends: [FieldId; 2], words: &str) -> Result<(), String> {
    let graph = Graph::new(format, ends, words)?;
    attach(format, graph);
    Ok(())
}

fn attach(format: &mut Format, structure: impl Structure + 'static) {
    let table = table_of(format, structure.columns()[0]).expect("a column");
    format.tables[table].structures.push(Box::new(structure));
}

fn table_of(format: &Format, field: FieldId) -> Option<usize> {
    match format.fields[field].slot {
        Slot::Column { table, .. } => Some(table),
        Slot::Number(_) => None,
    }
}

/// The columns that a text such as `"u v"` names. They must have the same rows.
fn columns(format: &Format, names: &Text) -> Parsed<Vec<FieldId>> {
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
        (None, Value::Integer(number)) => Some(Int::from(*number)),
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
        Some((id, field)) if field.width.is_none() && field.letters.is_none() => {
            Ok(Variable::Field(id))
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
    if let Expression::Variable(Variable::Field(id)) = term
        && *format.fields[id].widest.start() >= 0
    {
        let widest = &mut format.fields[id].widest;
        *widest = *widest.start()..=most.min(*widest.end());
    }
    format.sums.push(Sum { term, table: tables.pop(), most });
    Ok(())
}
