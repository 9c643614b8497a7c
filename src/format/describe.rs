//! A format put into words.

use super::expression::spell_number;
use super::{Expression, Field, Format, Framing, Int, Part, Table, Variable};
use crate::text::join;

impl Format {
    /// The layout as sentences: first how cases are told apart, then one for each line of a case.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![match &self.framing {
            Framing::Single => "One case:".into(),
            Framing::Counted(name) => {
                format!("A line with {name}, the number of cases. Then, for each case:")
            }
            Framing::UntilEnd => "Cases until the end of the input. For each case:".into(),
            Framing::UntilSentinel(sentinel) => format!(
                "Cases until a line \"{}\", which is not a case. For each case:",
                join(sentinel, " ")
            ),
        }];
        let mut line = Vec::new();
        for part in &self.parts {
            match *part {
                Part::Number(field) => line.extend(self.phrase(&self.fields[field], None)),
                Part::Table(table) if self.tables[table].is_lines => {
                    sentences.push(self.table_phrase(&self.tables[table]))
                }
                Part::Table(table) => line.push(self.table_phrase(&self.tables[table])),
                Part::LineEnd => {
                    sentences.push(format!("a line with {}", join(line.drain(..), ", then ")))
                }
            }
        }
        sentences
    }

    /// The fields' names, laid out as [`Self::inline`] lays out their values.
    pub fn outline(&self) -> String {
        let names = |fields: &[Field]| {
            join(fields.iter().filter(|field| field.is_written).map(|field| &field.name), " ")
        };
        let words = self.parts.iter().map(|part| match *part {
            Part::Number(field) => names(&self.fields[field..=field]),
            Part::Table(table) => match &self.tables[table] {
                Table { name: Some(name), .. } => format!("{name} /"),
                table if table.is_lines => format!("{} … /", names(self.columns(table))),
                table => names(self.columns(table)),
            },
            Part::LineEnd => "/".into(),
        });
        join(words.filter(|word| !word.is_empty()), " ").trim_end_matches(" /").into()
    }

    /// How `input` would be written for the other likely layout of the same values.
    pub(super) fn other_layout(&self) -> Option<String> {
        let names = |tables: &[Table]| -> Vec<&str> {
            tables.iter().flat_map(|table| self.columns(table)).map(|it| it.name.as_str()).collect()
        };
        let is_plain = |table: &Table| {
            let is_number = |field: &Field| field.width.is_none() && field.letters.is_none();
            table.name.is_none() && self.columns(table).iter().all(is_number)
        };
        let groups = self.tables.chunk_by(|a, b| a.rows == b.rows && !a.is_lines && !b.is_lines);
        let group =
            groups.filter(|group| group.iter().all(is_plain)).max_by_key(|it| names(it).len())?;
        let rows = self.spell(&group[0].rows);
        let names = names(group);
        Some(if group[0].is_lines {
            let lists = join(names.iter().map(|name| format!("\"{name}[{rows}]\"")), ", ");
            format!("For lists that each have a line, write {lists}.")
        } else {
            format!(
                "For {rows} lines of {}, write \"{rows} * {}\".",
                names.join(" and "),
                names.join(" ")
            )
        })
    }

    fn table_phrase(&self, table: &Table) -> String {
        let columns = self.columns(table);
        if let (Some(_), [from, to]) = (&table.name, columns) {
            return format!(
                "{} lines, each with the two ends of an edge of a tree on the vertices {} to {}{}",
                self.spell(&table.rows),
                self.spell(&from.low),
                self.spell(&to.high),
                aside(to)
            );
        }
        let layout = if table.is_lines {
            let cells = columns.iter().filter_map(|field| self.phrase(field, field.width.as_ref()));
            format!("{} lines, each with {}", self.spell(&table.rows), join(cells, ", then "))
        } else {
            self.phrase(&columns[0], Some(&table.rows)).unwrap_or_default()
        };
        let clauses = table.structures.iter().map(|structure| structure.describe(self));
        join(std::iter::once(layout).chain(clauses), "; ")
    }

    fn phrase(&self, field: &Field, length: Option<&Expression>) -> Option<String> {
        let name = &field.name;
        let phrase = match (length.map(|length| self.spell(length)), &field.letters) {
            (None, None) => name.clone(),
            (None, Some(alphabet)) => format!("a letter {name} from {alphabet}"),
            (Some(length), None) if self.runs_to_line_end(field) => {
                format!(
                    "{length} integers {name} up to the end of the line, where {length} is not given"
                )
            }
            (Some(length), None) => format!("{length} integers {name}"),
            (Some(length), Some(alphabet)) => {
                format!("a string {name} of {length} letters from {alphabet}")
            }
        };
        field.is_written.then(|| phrase + &aside(field))
    }

    /// The bounds, as `1 ≤ n ≤ 10^9`.
    pub fn bounds(&self) -> Vec<String> {
        let most_cases = self.max_cases.map(|most| spell_number(most as Int));
        let mut bounds = match (&self.framing, most_cases) {
            (Framing::Single, _) | (_, None) => Vec::new(),
            (Framing::Counted(name), Some(most)) => vec![format!("1 ≤ {name} ≤ {most}")],
            (_, Some(most)) => vec![format!("cases ≤ {most}")],
        };
        for (id, field) in self.fields.iter().enumerate() {
            let is_implied = self.table_of(field).is_some_and(|table| table.name.is_some());
            if field.letters.is_none() && !is_implied {
                let [low, high] = [&field.low, &field.high].map(|bound| self.spell(bound));
                let names_row = |bound: &Expression| bound.mentions(&|name| name == Variable::Row);
                let has_row = names_row(&field.low) || names_row(&field.high);
                let place = if has_row { ", at place i from 1" } else { "" };
                let aside = if field.is_written { String::new() } else { aside(field) };
                bounds.push(format!("{low} ≤ {} ≤ {high}{place}{aside}", field.name));
            }
            for sum in self.sums.iter().filter(|sum| sum.term.last_field() == Some(id)) {
                bounds.push(format!(
                    "sum of {} ≤ {}",
                    self.spell(&sum.term),
                    spell_number(sum.most)
                ));
            }
        }
        bounds
    }

    pub fn spell(&self, expression: &Expression) -> String {
        expression.spell(&|variable| match variable {
            Variable::Field(field) => self.fields[field].name.clone(),
            Variable::Row => "i".into(),
        })
    }
}

fn aside(field: &Field) -> String {
    field.description.as_ref().map(|text| format!(" ({text})")).unwrap_or_default()
}
