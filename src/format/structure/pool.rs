//! `pool`: queries that put things in and take them out, and that may only take what is there.

use rand::RngExt;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Cut, Dice, Flaw, Structure, Validator, python};
use crate::format::{Case, FieldId, Format, Int, Notation};
use crate::text::join;

/// How often a key that must be new is drawn again.
const REDRAWS: usize = 40;

/// What a kind of query does to the pool, and what it needs of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Add,
    Insert,
    Remove,
    Discard,
    Toggle,
    Find,
    Pop,
    Peek,
}

impl Verb {
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::Add, "add", "puts in"),
        (Self::Insert, "insert", "puts in a new"),
        (Self::Remove, "remove", "takes out a present"),
        (Self::Discard, "discard", "takes out every"),
        (Self::Toggle, "toggle", "takes out or else puts in"),
        (Self::Find, "find", "names a present"),
        (Self::Pop, "pop", "takes out an item, and needs one"),
        (Self::Peek, "peek", "needs an item"),
    ];

    /// Its word in a manifest, and in a statement.
    fn words(self) -> (&'static str, &'static str) {
        let (_, key, phrase) = Self::ALL[self as usize];
        (key, phrase)
    }

    /// Whether it matters to it which items there are, and not only how many.
    pub fn needs_key(self) -> bool {
        !matches!(self, Self::Add | Self::Pop | Self::Peek)
    }
}

#[derive(Debug)]
pub struct Action {
    pub verb: Verb,
    /// The columns that say which item is meant.
    pub key: Vec<FieldId>,
}

#[derive(Debug)]
pub struct Pool {
    /// The tag, and then every key.
    columns: Vec<FieldId>,
    /// One for each kind.
    actions: Vec<Option<Action>>,
    /// An earlier list of the first items, or a number of them.
    start: Option<FieldId>,
}

type Key = SmallVec<[Int; 2]>;

#[derive(Default)]
struct Contents {
    copies: FxHashMap<Key, Int>,
    size: Int,
    /// All that was ever put in, in that order.
    history: Vec<Key>,
}

impl Contents {
    fn allows(&self, verb: Verb, key: &Key) -> bool {
        match verb {
            Verb::Insert => !self.copies.contains_key(key),
            Verb::Remove | Verb::Find => self.copies.contains_key(key),
            Verb::Pop | Verb::Peek => self.size > 0,
            Verb::Add | Verb::Discard | Verb::Toggle => true,
        }
    }

    fn apply(&mut self, verb: Verb, key: Key) {
        let before = self.copies.remove(&key).unwrap_or(0);
        let after = match verb {
            Verb::Add | Verb::Insert => before + 1,
            Verb::Remove => before - 1,
            Verb::Discard => 0,
            Verb::Toggle => Int::from(before == 0),
            Verb::Find | Verb::Pop | Verb::Peek => before,
        };
        self.size += after - before - Int::from(verb == Verb::Pop);
        self.history.extend((after > before).then(|| key.clone()));
        self.copies.extend((after > 0).then_some((key, after)));
    }

    /// `choose` picks one of so many.
    fn some_item(&mut self, mut choose: impl FnMut(usize) -> usize) -> Option<Key> {
        while !self.history.is_empty() {
            let index = choose(self.history.len());
            if self.copies.contains_key(&self.history[index]) {
                return Some(self.history[index].clone());
            }
            self.history.swap_remove(index);
        }
        None
    }
}

impl Pool {
    pub fn new(tag: FieldId, actions: Vec<Option<Action>>, start: Option<FieldId>) -> Self {
        let keys = actions.iter().flatten().flat_map(|action| action.key.iter().copied());
        Self { columns: std::iter::once(tag).chain(keys).collect(), actions, start }
    }

    fn first_contents(&self, format: &Format, case: &Case) -> Contents {
        let mut contents = Contents::default();
        match self.start.map(|id| &format.fields[id]) {
            Some(list) if list.is_column() => {
                list.values(case).iter().for_each(|&it| contents.apply(Verb::Add, [it][..].into()))
            }
            Some(number) => contents.size = number.at(case, 0),
            None => {}
        }
        contents
    }

    fn rows(&self, format: &Format, case: &Case) -> std::ops::Range<usize> {
        0..format.fields[self.columns[0]].values(case).len()
    }

    fn action(&self, format: &Format, case: &Case, row: usize) -> Option<&Action> {
        self.actions.get(format.fields[self.columns[0]].at(case, row) as usize)?.as_ref()
    }

    /// Carries out a row if it is legal, and says whether it is.
    fn run(&self, format: &Format, case: &Case, row: usize, contents: &mut Contents) -> bool {
        let Some(Action { verb, key }) = self.action(format, case, row) else { return true };
        let key = key.iter().map(|&id| format.fields[id].at(case, row)).collect();
        contents.allows(*verb, &key) && {
            contents.apply(*verb, key);
            true
        }
    }

    /// Makes a row that needs a present item name one, and carries it out.
    fn redirect(
        &self,
        format: &Format,
        case: &mut Case,
        row: usize,
        contents: &mut Contents,
        choose: impl FnMut(usize) -> usize,
    ) -> bool {
        if let Some(Action { verb: Verb::Remove | Verb::Find, key }) =
            self.action(format, case, row)
            && let Some(item) = contents.some_item(choose)
        {
            key.iter().zip(item).for_each(|(&id, it)| format.fields[id].values_mut(case)[row] = it);
        }
        self.run(format, case, row, contents)
    }

    /// Gives a row other values, or says that none will do.
    fn rescue(
        &self,
        dice: &mut Dice,
        case: &mut Case,
        row: usize,
        contents: &mut Contents,
    ) -> bool {
        let format = dice.format;
        // The oldest item, the newest, or any.
        let choose = |count: usize| {
            [0, count - 1, dice.rng.random_range(0..count)][dice.rng.random_range(0..3)]
        };
        if self.redirect(format, case, row, contents, choose) {
            return true;
        }
        let Some(Action { verb: Verb::Insert, key }) = self.action(format, case, row) else {
            return false;
        };
        let mut cap = dice.shape.cap.max(contents.size).max(1);
        (0..REDRAWS).any(|_| {
            dice.redraw(key.iter().map(|&id| (id, row..row + 1)), case, row, cap);
            cap = (2 * cap).min(format.max_magnitude().max(1));
            self.run(format, case, row, contents)
        })
    }

    fn names(format: &Format, key: &[FieldId]) -> String {
        join(key.iter().map(|&id| &format.fields[id].name), " ")
    }
}

impl Structure for Pool {
    fn columns(&self) -> &[FieldId] {
        &self.columns
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let contents = &mut self.first_contents(format, case);
        let row = self.rows(format, case).find(|&row| !self.run(format, case, row, contents))?;
        let Action { verb, key } = self.action(format, case, row)?;
        let (names, tag) = (Self::names(format, key), &format.fields[self.columns[0]].name);
        let message = match verb {
            Verb::Insert => format!("{names} must be new in this {tag}, but is there already"),
            Verb::Remove | Verb::Find => {
                format!("{names} must be present at this {tag}, but is not")
            }
            _ => format!("this {tag} needs an item, but none is there"),
        };
        Some(Flaw { row, message })
    }

    fn validator(&self, format: &Format) -> Validator {
        let actions = self.actions.iter().map(|action| match action {
            Some(Action { verb, key }) => {
                let columns = join(key.iter().map(|&id| python(&format.fields[id])), ", ");
                format!("('{}', [{columns}])", verb.words().0)
            }
            None => "('', [])".into(),
        });
        let start = self.start.map_or("0".into(), |id| python(&format.fields[id]));
        let tags = python(&format.fields[self.columns[0]]);
        Validator {
            definition: VALIDATOR,
            call: format!("keeps_pool({tags}, [{}], {start})", join(actions, ", ")),
        }
    }

    fn describe(&self, format: &Format) -> String {
        let Notation::Word(tags) = &format.fields[self.columns[0]].notation else {
            return String::new();
        };
        let actions = tags.iter().zip(&self.actions).filter_map(|(tag, action)| {
            let Action { verb, key } = action.as_ref()?;
            let item = if *verb == Verb::Add && key.is_empty() {
                "an item".into()
            } else {
                Self::names(format, key)
            };
            Some(format!("\"{tag}\" {} {item}", verb.words().1).trim_end().to_owned())
        });
        let start =
            self.start.map_or("empty".into(), |id| format!("with {}", format.fields[id].name));
        format!("in a collection that starts {start}, {}", join(actions, ", "))
    }

    /// A row that no values can make legal becomes one of another kind.
    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let tag = &format.fields[self.columns[0]];
        // Lists have been drawn to suit the tags.
        let is_free = |kind: Int| {
            tag.kinds[kind as usize].iter().all(|&id| format.fields[id].width.is_none())
        };
        let mut others: Vec<Int> =
            (0..tag.kinds.len() as Int).filter(|&kind| is_free(kind)).collect();
        others.sort_by_key(|&kind| self.actions[kind as usize].is_none());
        let contents = &mut self.first_contents(format, case);
        for row in self.rows(format, case) {
            let mut others = others.iter();
            let can_change = is_free(tag.at(case, row));
            while !self.run(format, case, row, contents) && !self.rescue(dice, case, row, contents)
            {
                let Some(&kind) = others.next().filter(|_| can_change) else { return };
                tag.values_mut(case)[row] = kind;
            }
        }
    }

    /// The rows that needed those which are cut go with them.
    fn cut(&self, format: &Format, case: &Case, cut: &Cut, shorter: &mut Case) -> bool {
        let Some(table) = format.table_of(&format.fields[self.columns[0]]) else { return false };
        let is_shared = format.tables.iter().filter(|it| it.rows.names(cut.size)).count() > 1;
        if is_shared
            || table.rows.as_offset().is_none_or(|(it, by)| it.field() != Some(cut.size) || by != 0)
        {
            return false;
        }
        let contents = &mut self.first_contents(format, case);
        let is_kept =
            |row: &usize| !cut.places.contains(row) && self.run(format, case, *row, contents);
        let rows: Vec<usize> = self.rows(format, case).filter(is_kept).collect();
        format.copy_rows(table, case, &rows, shorter);
        format.resize(&table.rows, rows.len() as Int, shorter);
        true
    }

    fn mend(&self, format: &Format, case: &mut Case) {
        let contents = &mut self.first_contents(format, case);
        for row in self.rows(format, case) {
            if !self.run(format, case, row, contents) {
                self.redirect(format, case, row, contents, |count| count - 1);
            }
        }
    }
}

const VALIDATOR: &str = "def keeps_pool(tags, actions, start):
    pool = Counter((item,) for item in start) if isinstance(start, list) else Counter({(): start})
    size = sum(pool.values())
    for row, tag in enumerate(tags):
        verb, columns = actions[tag]
        item = tuple(column[row] for column in columns)
        held = pool[item]
        if {'insert': held, 'remove': not held, 'find': not held, 'pop': not size, 'peek': not size}.get(verb):
            return False
        change = {'add': 1, 'insert': 1, 'remove': -1, 'pop': -1, 'discard': -held, 'toggle': -held or 1}.get(verb, 0)
        pool[item] += change
        size += change
    return True
";
