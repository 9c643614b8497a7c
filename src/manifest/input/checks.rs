//! Refusing keys that would do nothing, and formats that no case can meet.

use super::{Builder, MAX_COUNT};
use crate::format::{Expression, Field, FieldId, Framing, Int, MOST_IN_A_COLUMN};
use crate::manifest::keys::{Keys, Parsed, Text, mistake};
use crate::text::join;

impl Builder<'_> {
    /// They can only repeat what is said already, of its digits or of its length.
    pub(super) fn check_bounds_on_letters(
        &self,
        line: &Text,
        name: &str,
        alphabet: &str,
        width: Option<&Expression>,
    ) -> Parsed<()> {
        let Some(pair) = self.keys.bounds.get(name) else { return Ok(()) };
        let [low, high] = self.bounds(line, name)?;
        let span = *self.widest(&low).end()..=*self.widest(&high).start();
        let holds = |letter: char| letter.to_digit(10).is_some_and(|it| span.contains(&it.into()));
        let rows = self.open_table.map(|table| &self.format.tables[table].rows);
        let length = width.or(rows).map_or(1..=1, |length| self.widest(length));
        if alphabet.chars().all(holds)
            || (span.contains(length.start()) && span.contains(length.end()))
        {
            return Ok(());
        }
        Err(mistake(
            pair,
            format!("{name} is made of letters, so it takes no bounds; give them to its length"),
        ))
    }

    /// Nothing would tell where a list without its length ends, if another field followed on its line.
    pub(super) fn check_open_lists(&self, line: &Text, leaves: &[FieldId]) -> Parsed<()> {
        let mut followed = leaves.iter().map(|&id| &self.format.fields[id]).rev().skip(1);
        match followed.find(|field| self.format.runs_to_line_end(field)) {
            Some(Field { name, .. }) => Err(mistake(
                line,
                format!(
                    "the length of {name} is no earlier field, so {name} must be the last on its line"
                ),
            )),
            None => Ok(()),
        }
    }

    /// A bound on a mistyped name would otherwise be dropped without a word.
    pub(super) fn check_bounded_names(&self) -> Parsed<()> {
        let is_known = |name: &str| {
            self.find(name).is_some()
                || self.format.framing == Framing::Counted(name.into())
                || self.format.tables.iter().any(|table| table.name.as_deref() == Some(name))
        };
        if let Some(name) = self.keys.bounds.keys().find(|name| !is_known(name.get_ref())) {
            return Err(mistake(
                name,
                format!("{name} has bounds, but is neither in `input` nor named by `cases`"),
            ));
        }
        let Keys { letters, words, kinds, decimals, .. } = self.keys;
        let keys = (letters.keys().map(|name| (name, "letters")))
            .chain(words.keys().map(|name| (name, "words")))
            .chain(kinds.keys().map(|name| (name, "kinds")))
            .chain(decimals.keys().map(|name| (name, "decimals")));
        let mut seen: Vec<(&Text, &str)> = Vec::new();
        for (name, key) in keys {
            if self.find(name.get_ref()).is_none() {
                return Err(mistake(name, format!("{name} has {key}, but is not in `input`")));
            }
            let has_bounds =
                ["words", "kinds"].contains(&key) && self.keys.bounds.contains_key(name);
            let other = seen.iter().find(|(known, _)| *known == name).map(|(_, key)| *key);
            if let Some(other) = other.or(has_bounds.then_some("bounds")) {
                return Err(mistake(name, format!("{name} cannot have both {other} and {key}")));
            }
            seen.push((name, key));
        }
        Ok(())
    }

    /// After the sums, which may be all that bounds a size.
    pub(super) fn check_sizes(&self) -> Parsed<()> {
        let format = &self.format;
        let line = &self.keys.input[0];
        for field in &format.fields {
            if field.is_count() && *field.widest.end() > MAX_COUNT {
                return Err(self.size_mistake(&field.name, line));
            }
            let Some(table) = format.table_of(field) else { continue };
            let least = |length| (*format.widest(length, Some(table)).start()).max(1);
            let rows = format.enclosing(Some(table.id)).map(|table| least(&table.rows));
            if rows.fold(field.width.as_ref().map_or(1, least), Int::saturating_mul)
                > MOST_IN_A_COLUMN as Int
            {
                let name = &field.name;
                let line = self
                    .keys
                    .input
                    .iter()
                    .find(|line| line.get_ref().contains(name))
                    .unwrap_or(line);
                return Err(mistake(
                    line,
                    format!("{name} must be able to hold at most {MOST_IN_A_COLUMN} values"),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn check_rows(&self) -> Parsed<()> {
        let format = &self.format;
        let Some(table) =
            format.tables.iter().find(|it| it.scope.is_none() && format.is_impossible(it))
        else {
            return Ok(());
        };
        let name = table.name.as_ref().unwrap_or(&format.columns(table)[0].name);
        let is_its_line =
            |line: &&Text| line.get_ref().split([' ', '[', '(']).any(|word| word == name);
        let line = self.keys.input.iter().find(is_its_line).unwrap_or(&self.keys.input[0]);
        let promises = table.structures.iter().map(|structure| structure.describe(format));
        let message = format!(
            "within the bounds, no case can have {} rows or items such that {}",
            format.spell(&table.rows),
            join(promises, ", and ")
        );
        Err(mistake(line, message))
    }
}
