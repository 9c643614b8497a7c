//! A format put into words for people, and into JSON for the Python programs that read it.

use serde_json::{Value, json};

use super::{Bound, Field, Format, Framing, Int, Items, Kind};
use crate::text::join;

impl Format {
    /// The layout as sentences, one for each line of a case.
    pub fn layout(&self) -> Vec<String> {
        let framing = match &self.framing {
            Framing::Single => "One case:".into(),
            Framing::Counted(name) => {
                format!("A line with {name}, the number of cases. Then, for each case:")
            }
            Framing::UntilEnd => "Cases until the end of the input. For each case:".into(),
            Framing::UntilSentinel(sentinel) => format!(
                "Cases until a line \"{}\", which is not a case. For each case:",
                join(sentinel, " ")
            ),
        };
        let lines = self.fields.split_inclusive(|field| field.ends_line).map(|line| {
            let written = line.iter().filter(|field| !matches!(field.kind, Kind::Length { written: false, .. }));
            match line[0].list().filter(|list| list.items == Items::Tree) {
                Some(list) => format!("{0} - 1 lines, each with the two ends of an edge, forming a tree on the vertices 1 to {0}", self.spell(list.length)),
                None => format!("a line with {}", join(written.map(|field| self.phrase(field)), ", then ")),
            }
        });
        std::iter::once(framing).chain(lines).collect()
    }

    fn phrase(&self, field: &Field) -> String {
        let Some(list) = field.list() else { return field.name.clone() };
        let (name, length) = (&field.name, self.spell(list.length));
        let phrase = match &list.items {
            Items::Letters(alphabet) => {
                format!("a string {name} of {length} letters from {alphabet}")
            }
            Items::Distinct => format!("{length} different integers {name}"),
            Items::Increasing => format!("{length} increasing integers {name}"),
            _ => format!("{length} integers {name}"),
        };
        phrase
            + &list
                .contains
                .map(|needed| format!(", with {} among them", list.spell(needed)))
                .unwrap_or_default()
    }

    /// The bounds, as `1 ≤ n ≤ 10^9`.
    pub fn bounds(&self) -> Vec<String> {
        let mut bounds = match (&self.framing, self.max_cases.map(|most| spell_number(most as Int)))
        {
            (Framing::Counted(name), Some(most)) => vec![format!("1 ≤ {name} ≤ {most}")],
            (Framing::UntilEnd | Framing::UntilSentinel(_), Some(most)) => {
                vec![format!("cases ≤ {most}")]
            }
            _ => Vec::new(),
        };
        for field in self.fields.iter().filter(|field| {
            field.list().is_none_or(|list| !matches!(list.items, Items::Letters(_) | Items::Tree))
        }) {
            bounds.push(format!(
                "{} ≤ {} ≤ {}",
                self.spell(field.low),
                field.name,
                self.spell(field.high)
            ));
            if let Kind::Length { sum: Some(sum), .. } = field.kind {
                bounds.push(format!("sum of {} ≤ {}", field.name, spell_number(sum as Int)));
            }
        }
        bounds
    }

    fn spell(&self, Bound { field, offset }: Bound) -> String {
        match field.map(|index| &self.fields[index].name) {
            Some(name) if offset == 0 => name.clone(),
            Some(name) => format!("{name}{offset:+}"),
            None => spell_number(offset),
        }
    }

    /// Integers that could pass 64 bits are written as strings.
    pub fn to_json(&self) -> Value {
        let name = |bound: Bound| bound.field.map(|index| &self.fields[index].name);
        let bound =
            |bound: Bound| json!({"field": name(bound), "offset": bound.offset.to_string()});
        let fields = self.fields.iter().map(|field| {
            let (list, items) = (field.list(), field.list().map(|list| &list.items));
            let (kind, sum, written) = match (&field.kind, items) {
                (Kind::Length { sum, written }, _) => ("length", *sum, *written),
                (_, None) => ("number", None, true),
                (_, Some(Items::Letters(_))) => ("letters", None, true),
                (_, Some(Items::Tree)) => ("tree", None, true),
                _ => ("list", None, true),
            };
            json!({
                "name": field.name, "kind": kind, "written": written, "ends_line": field.ends_line,
                "low": bound(field.low), "high": bound(field.high), "sum": sum,
                "length": list.map(|list| name(list.length).map_or(json!(list.length.offset as usize), |name| json!(name))),
                "distinct": items == Some(&Items::Distinct), "increasing": items == Some(&Items::Increasing),
                "letters": list.filter(|_| kind == "letters").map(|list| field.widest.clone().map(|letter| list.spell(letter)).collect::<String>()),
                "contains": list.and_then(|list| Some(list.spell(list.contains?))),
            })
        });
        let (framing, sentinel) = match &self.framing {
            Framing::Single => ("one", None),
            Framing::Counted(_) => ("count", None),
            Framing::UntilEnd => ("eof", None),
            Framing::UntilSentinel(sentinel) => ("sentinel", Some(join(sentinel, " "))),
        };
        json!({"framing": framing, "sentinel": sentinel, "max_cases": self.max_cases, "fields": fields.collect::<Vec<_>>()})
    }
}

fn spell_number(number: Int) -> String {
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    match size {
        ..100_000 => number.to_string(),
        _ if size == 10_u128.pow(size.ilog10()) => format!("{sign}10^{}", size.ilog10()),
        _ if number > 0 && (size + 1).is_power_of_two() => format!("2^{}-1", size.ilog2() + 1),
        _ => number.to_string(),
    }
}
