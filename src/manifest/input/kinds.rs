//! `kinds`: lines that open with a tag, which says what follows.

use super::lines::{as_list, words};
use super::{Builder, is_token};
use crate::format::{FieldId, Member, Notation};
use crate::manifest::keys::{Parsed, Text, mistake};

impl Builder<'_> {
    /// Adds the tag, and a column for each name in any of the kinds.
    pub(super) fn kinds(&mut self, line: &Text, name: &str) -> Parsed<FieldId> {
        let kinds = &self.keys.kinds[name];
        if self.open_kind.is_some() {
            return Err(mistake(kinds, "a kind cannot hold kinds of its own; list each full line"));
        }
        if !(1..=u64::BITS as usize).contains(&kinds.get_ref().len()) {
            return Err(mistake(kinds, format!("{name} must have 1 to {} kinds", u64::BITS)));
        }
        let mut tags: Vec<String> = Vec::new();
        let mut rests = Vec::new();
        for kind in kinds.get_ref() {
            let wanted =
                r#"a kind opens with its tag: a number, or a word in quotes as in "'PUSH' x""#;
            let (tag, rest) = tag_of(kind.get_ref()).ok_or_else(|| mistake(kind, wanted))?;
            if tags.iter().any(|known| known == tag) {
                return Err(mistake(kind, format!("two kinds of {name} have the tag {tag}")));
            }
            tags.push(tag.into());
            rests.push(rest);
        }
        self.check_new_name(line, name)?;
        let tag = self.push_choice(name, tags);
        let mut spellings = Vec::new();
        for (index, (kind, rest)) in kinds.get_ref().iter().zip(rests).enumerate() {
            self.open_kind = Some(Member { tag, kinds: 1 << index });
            let mut members = Vec::new();
            for word in words(rest) {
                members.extend(self.members(kind, word, &members, &mut spellings)?);
            }
            self.check_open_lists(kind, &members)?;
            self.format.fields[tag].kinds.push(members);
        }
        self.open_kind = None;
        Ok(tag)
    }

    /// The fields of one word of a kind. `spellings` holds those of the words so far.
    fn members<'t>(
        &mut self,
        kind: &Text,
        word: &'t str,
        earlier: &[FieldId],
        spellings: &mut Vec<(&'t str, Vec<FieldId>)>,
    ) -> Parsed<Vec<FieldId>> {
        let own = self.open_kind.expect("within a kind");
        let mut members = match spellings.iter().find(|(known, _)| *known == word) {
            Some((_, members)) if !members.iter().any(|id| earlier.contains(id)) => members.clone(),
            _ => self.leaves(kind, word)?,
        };
        // A length that is not written may serve the words of several kinds.
        let length = as_list(word).and_then(|(_, length)| self.find(length));
        let is_shared = |id: &FieldId| {
            let field = &self.format.fields[*id];
            !field.is_written
                && field.member.is_some()
                && !members.contains(id)
                && !earlier.contains(id)
        };
        if let Some(length) = length.filter(is_shared) {
            // A reader looks ahead for the letters of the first field that has this length.
            let [first, own] = [length + 1, members[0]].map(|id| &self.format.fields[id]);
            if first.letters.is_none() || first.letters != own.letters {
                let (first, own) = (&first.name, &own.name);
                return Err(mistake(
                    kind,
                    format!("give the length of {own} another name than that of {first}"),
                ));
            }
            members.insert(0, length);
        }
        for (place, &id) in members.iter().enumerate() {
            let field = &self.format.fields[id];
            let named = [&field.low, &field.high]
                .into_iter()
                .chain(&field.width)
                .flat_map(|it| it.fields());
            let is_missing = |other: &FieldId| {
                self.format.fields[*other].member.is_some()
                    && !earlier.contains(other)
                    && !members[..place].contains(other)
            };
            if let Some(missing) = { named }.find(is_missing) {
                let (name, missing) = (&field.name, &self.format.fields[missing].name);
                let message = format!(
                    "{name} depends on {missing}, which does not come before it in this kind; use another name here"
                );
                return Err(mistake(kind, message));
            }
            let field = &mut self.format.fields[id];
            field.member =
                Some(Member { kinds: own.kinds | field.member.map_or(0, |it| it.kinds), ..own });
        }
        spellings.push((word, members.clone()));
        Ok(members)
    }

    /// A field that is one of some words.
    pub(super) fn push_choice(&mut self, name: &str, words: Vec<String>) -> FieldId {
        let id = self.push_label(name, words.len());
        self.format.fields[id].notation = Notation::Word(words);
        id
    }
}

/// The tag, and the rest of the line.
fn tag_of(kind: &str) -> Option<(&str, &str)> {
    let (first, rest) = kind.trim().split_once(char::is_whitespace).unwrap_or((kind.trim(), ""));
    let quoted = |quote| first.strip_prefix(quote)?.strip_suffix(quote);
    let number = first.parse::<i64>().is_ok().then_some(first);
    Some((quoted('\'').or_else(|| quoted('"')).or(number).filter(|it| is_token(it))?, rest))
}
