//! `pool`: what each kind of query does to the collection that the queries are about.

use toml::Spanned;

use super::Builder;
use super::constraints::attach;
use crate::format::structure::{Action, Collection, Pool, Verb};
use crate::format::{FieldId, Notation};
use crate::manifest::keys::{Parsed, Text, mistake};
use crate::text::join;

impl Builder<'_> {
    pub(super) fn add_pool(&mut self, name: &Text, entries: &Spanned<Vec<Text>>) -> Parsed<()> {
        let tag = self.find(name.get_ref()).filter(|&id| !self.format.fields[id].kinds.is_empty());
        let tag = tag.ok_or_else(|| mistake(name, format!("{name} has a pool, but no `kinds`")))?;
        let (fields, kinds) = (&self.format.fields, &self.format.fields[tag].kinds);
        let (start, rest) = match entries.get_ref().split_first() {
            Some((first, rest)) if first.get_ref().starts_with("start ") => {
                (Some(self.start(first, tag)?), rest)
            }
            _ => (None, &entries.get_ref()[..]),
        };
        if rest.len() != kinds.len() {
            let message = format!(
                "the pool takes one entry for each kind of {name}, such as \"add x\", or \"\" for none"
            );
            return Err(mistake(entries, message));
        }
        let actions = rest.iter().zip(kinds).map(|(entry, members)| {
            let steps = entry.get_ref().split(',').filter(|step| !step.trim().is_empty());
            steps
                .map(|step| self.action(step, members).map_err(|why| mistake(entry, why)))
                .collect()
        });
        let actions: Vec<Vec<Action>> = actions.collect::<Parsed<_>>()?;
        let all = || actions.iter().flatten().filter(|it| !matches!(it.verb, Verb::Peek(_)));
        if let Some(keyed) = all().find(|action| action.verb.needs_key()) {
            let listed: Option<Vec<_>> =
                start.map(|id| Vec::from_iter(Some(id).filter(|&id| fields[id].is_column())));
            let mut keys = all().map(|action| &action.key).chain(&listed);
            let kind_of = |&id: &FieldId| (&fields[id].notation, &fields[id].letters);
            if keys.any(|key| !key.iter().map(kind_of).eq(keyed.key.iter().map(kind_of))) {
                let message = "where it matters which items there are, each entry must name them by as many fields, with the same decimals, letters or words; pop and a starting count name none";
                return Err(mistake(entries, message));
            }
        }
        let sizes = actions
            .iter()
            .flatten()
            .filter(|it| matches!(it.verb, Verb::Peek(_)))
            .flat_map(|it| &it.key);
        let mut counts =
            sizes.chain(start.iter().filter(|&&id| !fields[id].is_column())).map(|&id| &fields[id]);
        if let Some(odd) = counts.find(|it| it.notation != Notation::Plain || it.letters.is_some())
        {
            return Err(mistake(entries, format!("{} is no count of items", odd.name)));
        }
        self.collections.entry(tag).or_default().push(Collection { actions, start });
        Ok(())
    }

    /// Values that differ among the lines that hold them are ones that are inserted for good.
    pub(super) fn add_distinct_in_kinds(&mut self, names: &Text, key: Vec<FieldId>) -> Parsed<()> {
        let fields = || key.iter().map(|&id| &self.format.fields[id]);
        let member = fields()
            .find_map(|field| field.member)
            .filter(|_| fields().all(|it| it.width.is_none()));
        let why = "only numbers can be distinct among the lines of some kinds; use valid_input in rules.py";
        let tag = member.ok_or_else(|| mistake(names, why))?.tag;
        let action = |kind: usize| {
            let is_held = fields().all(|field| field.member.is_none_or(|it| it.is_in(kind as _)));
            Vec::from_iter(is_held.then(|| Action { verb: Verb::Insert, key: key.clone() }))
        };
        let actions = (0..self.format.fields[tag].kinds.len()).map(action).collect();
        self.collections.entry(tag).or_default().push(Collection { actions, start: None });
        Ok(())
    }

    pub(super) fn attach_pools(&mut self) {
        for (tag, collections) in std::mem::take(&mut self.collections) {
            attach(&mut self.format, Pool::new(tag, collections));
        }
    }

    fn start(&self, entry: &Text, tag: FieldId) -> Parsed<FieldId> {
        let is_fit = |&id: &FieldId| {
            let field = &self.format.fields[id];
            let is_beside = field.table_id() == self.format.fields[tag].table_id();
            let is_in_reach = !field.is_column() || field.scope == self.format.fields[tag].scope;
            id < tag
                && is_in_reach
                && !is_beside
                && field.member.is_none()
                && field.width.is_none()
                && field.letters.is_none()
        };
        let id = entry.get_ref().split_once(' ').and_then(|(_, name)| self.find(name.trim()));
        id.filter(is_fit).ok_or_else(|| {
            mistake(entry, "a pool starts with an earlier list of numbers, or with a count")
        })
    }

    fn action(&self, step: &str, members: &[FieldId]) -> Result<Action, String> {
        let words: Vec<&str> = step.split_whitespace().collect();
        let (first, names) = (words[0], &words[1..]);
        let verb = Verb::ALL.into_iter().find(|verb| verb.words().0 == first).ok_or_else(|| {
            let known = join(Verb::ALL.map(|verb| verb.words().0), ", ");
            format!("a pool cannot \"{first}\"; the verbs are {known}")
        })?;
        if let (Verb::Peek(_), [least]) = (verb, names)
            && let Ok(least) = least.parse()
        {
            return Ok(Action { verb: Verb::Peek(least), key: Vec::new() });
        }
        let field = |name: &&str| match self.find(name).filter(|id| members.contains(id)) {
            Some(id) if self.format.fields[id].width.is_none() => Ok(id),
            Some(_) => Err(format!(
                "a pool holds numbers, and no strings or lists such as {name}; use valid_input"
            )),
            None => Err(format!("{name} is no field of this kind")),
        };
        let key: Vec<FieldId> = names.iter().map(field).collect::<Result<_, _>>()?;
        match (verb, key.len()) {
            (Verb::Pop, 1..) | (Verb::Peek(_), 2..) => Err(format!("{first} names no item")),
            (_, 0) if verb.needs_key() => Err(format!("name the item, as in \"{first} x\"")),
            _ => Ok(Action { verb, key }),
        }
    }
}
