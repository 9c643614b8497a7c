//! A multiset, and what a query can do to it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::format::Int;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Add,
    Insert,
    Remove,
    Discard,
    Toggle,
    Find,
    Pop,
    /// It needs so many items: as many as its key says, or else this number.
    Peek(Int),
}

impl Verb {
    pub const ALL: [Self; 8] = [
        Self::Add,
        Self::Insert,
        Self::Remove,
        Self::Discard,
        Self::Toggle,
        Self::Find,
        Self::Pop,
        Self::Peek(1),
    ];

    /// Its word in a manifest, and its phrase in a statement.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Add => ("add", "puts in"),
            Self::Insert => ("insert", "puts in a new"),
            Self::Remove => ("remove", "takes out a present"),
            Self::Discard => ("discard", "takes out every"),
            Self::Toggle => ("toggle", "takes out or else puts in"),
            Self::Find => ("find", "names a present"),
            Self::Pop => ("pop", "needs and takes out"),
            Self::Peek(_) => ("peek", "needs a size of at least"),
        }
    }

    /// Whether it matters to it which items there are, and not only how many.
    pub fn needs_key(self) -> bool {
        !matches!(self, Self::Add | Self::Pop | Self::Peek(_))
    }
}

pub type Key = SmallVec<[Int; 2]>;

#[derive(Default)]
pub struct Contents {
    copies: FxHashMap<Key, Int>,
    pub size: Int,
    /// All that was ever put in, about in that order.
    history: Vec<Key>,
}

/// What takes a step back.
pub struct Undo {
    key: Key,
    copies: Int,
    size: Int,
}

impl Contents {
    /// Nothing if the step is not legal.
    pub fn apply(&mut self, verb: Verb, key: Key) -> Option<Undo> {
        let before = self.copies.get(&key).copied().unwrap_or(0);
        let (is_legal, after) = match verb {
            Verb::Add => (true, before + 1),
            Verb::Insert => (before == 0, 1),
            Verb::Remove => (before > 0, before - 1),
            Verb::Discard => (true, 0),
            Verb::Toggle => (true, Int::from(before == 0)),
            Verb::Find => (before > 0, before),
            Verb::Pop => (self.size > 0, before),
            Verb::Peek(least) => (self.size >= *key.first().unwrap_or(&least), before),
        };
        is_legal.then(|| {
            let size = self.size;
            self.set(key.clone(), after, size + after - before - Int::from(verb == Verb::Pop));
            Undo { key, copies: before, size }
        })
    }

    pub fn undo(&mut self, Undo { key, copies, size }: Undo) {
        self.set(key, copies, size);
    }

    fn set(&mut self, key: Key, copies: Int, size: Int) {
        self.size = size;
        if copies == 0 {
            self.copies.remove(&key);
        } else if self.copies.insert(key.clone(), copies).is_none() {
            self.history.push(key);
        }
    }

    /// `choose` picks one of so many.
    pub fn some_item(&mut self, mut choose: impl FnMut(usize) -> usize) -> Option<Key> {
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
