//! A format put into words.

use super::expression::spell_number;
use super::{Expression, Field, FieldId, Format, Framing, Int, Node, Notation, Table, Variable};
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
        sentences.extend(self.layout.iter().map(|node| self.lines(node)));
        sentences
    }

    fn lines(&self, node: &Node) -> String {
        let Node::Repeat { table, body } = node else {
            return format!("a line with {}", self.contents(node));
        };
        let table = &self.tables[*table];
        let rows = self.spell(&table.rows);
        match (&table.name, self.columns(table), &body[..]) {
            (Some(_), [from, to], _) => format!(
                "{rows} lines, each with the two ends of an edge of a tree on the vertices {} to {}{}",
                self.spell(&from.low),
                self.spell(&to.high),
                aside(to)
            ),
            (_, _, [line @ (Node::Record(_) | Node::Line(_))]) => {
                format!("{rows} lines, each with {}{}", self.contents(line), self.clauses(table))
            }
            _ => {
                let lines = join(body.iter().map(|node| self.lines(node)), "; then ");
                format!("{rows} blocks, each of ({lines}){}", self.clauses(table))
            }
        }
    }

    /// The fields' names, laid out as [`Self::inline`] lays out their values.
    pub fn outline(&self) -> String {
        self.outline_of(&self.layout)
    }

    fn outline_of(&self, nodes: &[Node]) -> String {
        let lines = nodes.iter().map(|node| match node {
            Node::Record(leaves) => {
                let written = leaves.iter().map(|&id| &self.fields[id]).filter(|it| it.is_written);
                join(written.map(|field| &field.name), " ")
            }
            Node::Repeat { table, body } => {
                self.tables[*table].name.clone().unwrap_or_else(|| self.outline_of(body) + " …")
            }
            Node::Line(nodes) => self.outline_of(nodes).replace(" / ", " "),
        });
        join(lines, " / ")
    }

    /// How `input` would be written for the other likely layout of the same values.
    pub(super) fn other_layout(&self) -> Option<String> {
        let names = |tables: &[Table]| -> Vec<&str> {
            tables.iter().flat_map(|table| self.columns(table)).map(|it| it.name.as_str()).collect()
        };
        let is_plain = |table: &Table| {
            let is_number = |field: &Field| {
                field.width.is_none() && field.letters.is_none() && field.kinds.is_empty()
            };
            table.name.is_none()
                && table.scope.is_none()
                && table.inner.is_empty()
                && self.columns(table).iter().all(is_number)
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

    /// What a node puts on one line.
    fn contents(&self, node: &Node) -> String {
        let of_all = |nodes: &[Node]| join(nodes.iter().map(|node| self.contents(node)), ", then ");
        match node {
            Node::Record(leaves) => self.leaves(leaves),
            Node::Line(nodes) => of_all(nodes),
            Node::Repeat { table, body } => {
                let table = &self.tables[*table];
                format!("{} times {}{}", self.spell(&table.rows), of_all(body), self.clauses(table))
            }
        }
    }

    fn leaves(&self, leaves: &[FieldId]) -> String {
        join(leaves.iter().filter_map(|&id| self.leaf_phrase(&self.fields[id])), ", then ")
    }

    fn leaf_phrase(&self, field: &Field) -> Option<String> {
        if let (Notation::Word(tags), [_, ..]) = (&field.notation, &field.kinds[..]) {
            let kinds = tags.iter().zip(&field.kinds).map(|(tag, members)| match members[..] {
                [] => format!("\"{tag}\""),
                _ => format!("\"{tag}\", then {}", self.leaves(members)),
            });
            return Some(format!(
                "one {}{}: either {}",
                field.name,
                aside(field),
                join(kinds, "; or ")
            ));
        }
        match self.list_of(field) {
            Some(list) => Some(self.phrase(field, Some(&list.rows))? + &self.clauses(list)),
            None => self.phrase(field, field.width.as_ref()),
        }
    }

    fn clauses(&self, table: &Table) -> String {
        table.structures.iter().map(|it| format!("; {}", it.describe(self))).collect()
    }

    fn phrase(&self, field: &Field, length: Option<&Expression>) -> Option<String> {
        let name = &field.name;
        let (nouns, detail) = match &field.notation {
            Notation::Decimal { .. } => ("numbers", format!(" {}", field.notation.precision())),
            Notation::Word(words) => ("words", format!(" from {}", join(words, ", "))),
            _ => ("integers", String::new()),
        };
        let phrase = match (length.map(|length| self.spell(length)), &field.letters) {
            _ if field.notation == Notation::Long => name.clone(),
            (None, None) => name.clone(),
            (None, Some(alphabet)) => format!("a letter {name} from {alphabet}"),
            (Some(length), None) if self.runs_to_line_end(field) => {
                format!(
                    "{length} {nouns} {name} up to the end of the line, where {length} is not given"
                )
            }
            (Some(length), None) => format!("{length} {nouns} {name}"),
            (Some(length), Some(alphabet)) => {
                format!("a string {name} of {length} letters from {alphabet}")
            }
        };
        field.is_written.then(|| phrase + &detail + &aside(field))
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
            let is_number = match field.notation {
                Notation::Plain => field.letters.is_none() && !self.counts_digits(id),
                Notation::Word(_) => false,
                _ => true,
            };
            if is_number && !is_implied {
                let [low, high] = self.spell_bounds(field);
                let place = if field.names_row() { ", at place i from 1" } else { "" };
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
        bounds.extend(self.conditions.stated.iter().cloned());
        bounds
    }

    pub(super) fn spell_bounds(&self, field: &Field) -> [String; 2] {
        let spelled = || [&field.low, &field.high].map(|bound| self.spell(bound));
        field.stated_bounds.clone().unwrap_or_else(spelled)
    }

    pub fn spell(&self, expression: &Expression) -> String {
        let name = |id: FieldId| self.fields[id].name.clone();
        expression.spell(&|variable: Variable| variable.field().map_or("i".into(), name))
    }
}

fn aside(field: &Field) -> String {
    field.description.as_ref().map(|text| format!(" ({text})")).unwrap_or_default()
}
