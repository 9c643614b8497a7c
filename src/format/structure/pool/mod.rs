//! `pool`: queries that put things in and take them out, and that may only take what is there.

mod contents;

use std::ops::Range;

use rand::RngExt;
use smallvec::SmallVec;

use super::{Cut, Dice, Flaw, Structure, Validator, python};
use crate::format::{Case, Expression, FieldId, Format, Int, Variable};
use crate::text::join;
use contents::Contents;
pub use contents::Verb;

/// How often a row is given other values, before it is given another kind.
const RESCUES: u32 = 12;

#[derive(Debug)]
pub struct Action {
    pub verb: Verb,
    /// The columns that say which item is meant.
    pub key: Vec<FieldId>,
}

#[derive(Debug)]
pub struct Collection {
    /// For each kind, what it does, in order.
    pub actions: Vec<Vec<Action>>,
    /// An earlier list of the first items, or a number of them.
    pub start: Option<FieldId>,
}

/// All the collections of one tag, since a row that suits one must not be changed for another.
#[derive(Debug)]
pub struct Pool {
    /// The tag, and then every key.
    columns: Vec<FieldId>,
    collections: Vec<Collection>,
}

/// The contents of each collection, while the rows are gone through.
struct State<'a> {
    pool: &'a Pool,
    format: &'a Format,
    contents: Vec<Contents>,
}

impl Pool {
    pub fn new(tag: FieldId, collections: Vec<Collection>) -> Self {
        let actions = collections.iter().flat_map(|it| it.actions.iter().flatten());
        let keys = actions.flat_map(|action| action.key.iter().copied());
        Self { columns: std::iter::once(tag).chain(keys).collect(), collections }
    }

    fn start<'a>(&'a self, format: &'a Format, case: &Case) -> (State<'a>, Range<usize>) {
        let first_contents = |collection: &Collection| {
            let mut contents = Contents::default();
            match collection.start.map(|id| &format.fields[id]) {
                Some(list) if list.is_column() => list
                    .values(case)
                    .iter()
                    .for_each(|&it| _ = contents.apply(Verb::Add, [it][..].into())),
                Some(number) => contents.size = number.at(case, 0),
                None => {}
            }
            contents
        };
        let contents = self.collections.iter().map(first_contents).collect();
        (
            State { pool: self, format, contents },
            0..format.fields[self.columns[0]].values(case).len(),
        )
    }
}

impl<'a> State<'a> {
    /// Carries out a row, or else gives the action that is not legal, with its collection.
    fn run(&mut self, case: &Case, row: usize) -> Result<(), (usize, &'a Action)> {
        let value = |id: FieldId| self.format.fields[id].at(case, row);
        let kind = value(self.pool.columns[0]) as usize;
        let mut done = SmallVec::<[_; 2]>::new();
        for (index, collection) in self.pool.collections.iter().enumerate() {
            for action in collection.actions.get(kind).into_iter().flatten() {
                match self.contents[index]
                    .apply(action.verb, action.key.iter().map(|&id| value(id)).collect())
                {
                    Some(undo) => done.push((index, undo)),
                    None => {
                        done.into_iter()
                            .rev()
                            .for_each(|(index, undo)| self.contents[index].undo(undo));
                        return Err((index, action));
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes an action name what is there. Says whether it could.
    fn redirect(
        &mut self,
        (index, action): (usize, &Action),
        case: &mut Case,
        row: usize,
        choose: impl FnMut(usize) -> usize,
    ) -> bool {
        let contents = &mut self.contents[index];
        let key = match action.verb {
            Verb::Remove | Verb::Find => contents.some_item(choose),
            Verb::Peek(_) if !action.key.is_empty() => Some([contents.size][..].into()),
            _ => None,
        };
        let mut cells =
            action.key.iter().map(|&id| &self.format.fields[id]).zip(key.iter().flatten());
        key.is_some()
            && cells.all(|(field, value)| {
                let fits = self.format.span(field, case, row).contains(value);
                fits.then(|| field.values_mut(case)[row] = *value).is_some()
            })
    }

    /// Carries out a row, with other values if it needs them. Says whether some would do.
    fn rescue(&mut self, dice: &mut Dice, case: &mut Case, row: usize) -> bool {
        for attempt in 0..RESCUES {
            let Err((index, action)) = self.run(case, row) else { return true };
            // The oldest item, the newest, or any.
            let rng = &mut *dice.rng;
            let choose =
                |count: usize| [0, count - 1, rng.random_range(0..count)][rng.random_range(0..3)];
            if action.verb == Verb::Insert {
                let cap = dice
                    .shape
                    .cap
                    .max(self.contents[index].size)
                    .max(1)
                    .saturating_mul(1 << attempt);
                let cap = cap.min(self.format.max_magnitude().max(1));
                dice.redraw(action.key.iter().map(|&id| (id, row..row + 1)), case, row, cap);
            } else if !self.redirect((index, action), case, row, choose) {
                break;
            }
        }
        false
    }
}

impl Action {
    fn object(&self, format: &Format) -> String {
        match (self.verb, &self.key[..]) {
            (Verb::Peek(least), []) => least.to_string(),
            (_, []) => "an item".into(),
            (_, key) => join(key.iter().map(|&id| &format.fields[id].name), " "),
        }
    }
}

impl Structure for Pool {
    fn columns(&self) -> &[FieldId] {
        &self.columns
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let (mut state, mut rows) = self.start(format, case);
        let (row, (_, action)) = rows.find_map(|row| Some((row, state.run(case, row).err()?)))?;
        let (object, tag) = (action.object(format), &format.fields[self.columns[0]].name);
        let message = match action.verb {
            Verb::Insert => format!("{object} must be new in this {tag}, but is there already"),
            Verb::Remove | Verb::Find => {
                format!("{object} must be present at this {tag}, but is not")
            }
            verb => format!("this {tag} {} {object}, but too few items are there", verb.words().1),
        };
        Some(Flaw { row, message })
    }

    fn validator(&self, format: &Format) -> Validator {
        let field = |&id: &FieldId| python(&format.fields[id]);
        let action = |Action { verb, key }: &Action| {
            let least = if let Verb::Peek(least) = verb { *least } else { 0 };
            format!("('{}', [{}], {least})", verb.words().0, join(key.iter().map(field), ", "))
        };
        let calls = self.collections.iter().map(|Collection { actions, start }| {
            let kinds =
                actions.iter().map(|own| format!("[{}]", join(own.iter().map(action), ", ")));
            let start = start.as_ref().map_or("0".into(), field);
            format!("keeps_pool({}, [{}], {start})", field(&self.columns[0]), join(kinds, ", "))
        });
        Validator { definition: VALIDATOR, call: join(calls, " and ") }
    }

    fn describe(&self, format: &Format) -> String {
        let tag = &format.fields[self.columns[0]];
        let collections = self.collections.iter().map(|Collection { actions, start }| {
            let kinds =
                actions.iter().zip(0..).filter(|(own, _)| !own.is_empty()).map(|(own, kind)| {
                    let steps =
                        own.iter().map(|it| format!("{} {}", it.verb.words().1, it.object(format)));
                    format!("\"{}\" {}", tag.spell(kind), join(steps, " and then "))
                });
            let start =
                start.map_or("empty".into(), |id| format!("with {}", format.fields[id].name));
            format!("in a collection that starts {start}, {}", join(kinds, ", "))
        });
        join(collections, "; ")
    }

    /// A row that no values can make legal becomes one of another kind.
    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let tag = &format.fields[self.columns[0]];
        // Lists have been drawn to suit the tags.
        let is_free = |kind: &Int| {
            tag.kinds[*kind as usize].iter().all(|&id| format.fields[id].width.is_none())
        };
        let mut others: Vec<Int> = (0..tag.kinds.len() as Int).filter(is_free).collect();
        others.sort_by_key(|&kind| self.collections[0].actions[kind as usize].is_empty());
        let (mut state, rows) = self.start(format, case);
        for row in rows {
            let own = tag.at(case, row);
            let mut others = others.iter().filter(|&&kind| kind != own && is_free(&own));
            while !state.rescue(dice, case, row) {
                let Some(&kind) = others.next() else { return };
                tag.values_mut(case)[row] = kind;
            }
        }
    }

    /// The rows that needed those which are cut go with them.
    fn cut(&self, format: &Format, case: &Case, cut: &Cut, shorter: &mut Case) -> bool {
        let Some(table) = format.table_of(&format.fields[self.columns[0]]) else { return false };
        let is_its_count =
            matches!(table.rows, Expression::Variable(it) if Variable::field(it) == Some(cut.size));
        if !is_its_count || format.tables.iter().filter(|it| it.rows.names(cut.size)).count() > 1 {
            return false;
        }
        let (mut state, rows) = self.start(format, case);
        let rows: Vec<usize> =
            rows.filter(|row| !cut.places.contains(row) && state.run(case, *row).is_ok()).collect();
        format.copy_rows(table, case, &rows, shorter);
        format.resize(&table.rows, rows.len() as Int, shorter);
        true
    }

    fn mend(&self, format: &Format, case: &mut Case) {
        let (mut state, rows) = self.start(format, case);
        for row in rows {
            if let Err(illegal) = state.run(case, row) {
                state.redirect(illegal, case, row, |count| count - 1);
                _ = state.run(case, row);
            }
        }
    }
}

const VALIDATOR: &str = "def keeps_pool(tags, kinds, start):
    pool = Counter((it,) for it in start) if isinstance(start, list) else Counter({(): start})
    size = sum(pool.values())
    for row, tag in enumerate(tags):
        for verb, columns, least in kinds[tag]:
            key = tuple(column[row] for column in columns)
            held = pool[key]
            needs = {'insert': not held, 'remove': held, 'find': held, 'pop': size}
            if not needs.get(verb, True) or (verb == 'peek' and size < (*key, least)[0]):
                return False
            changes = {'add': 1, 'insert': 1, 'remove': -1, 'pop': -1, 'discard': -held, 'toggle': -held or 1}
            pool[key] += changes.get(verb, 0)
            size += changes.get(verb, 0)
    return True
";
