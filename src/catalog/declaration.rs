//! What a catalogue problem declares: its statement, its opening position and its theory.

use crate::format::{Case, Rng};
use crate::game::{Game, Play};
use crate::oracle::{self, Oracle};
use crate::problem::{Answer, Query, Theory};

pub struct Declaration {
    pub(super) manifest: &'static str,
    pub(super) oracle: Box<dyn FnOnce(Play) -> Box<dyn Oracle>>,
    pub(super) theory: Theory,
    pub(super) query: Option<Query>,
}

impl Declaration {
    pub fn new<G: Game, A: Into<Answer> + 'static>(
        manifest: &'static str,
        start: fn(&Case) -> G,
        theory: fn(&Case) -> A,
    ) -> Self {
        Self {
            manifest,
            oracle: Box::new(move |play| oracle::new(start, play)),
            theory: Theory {
                answer: Box::new(move |case| theory(case).into()),
                craft: None,
                hard: Vec::new,
            },
            query: None,
        }
    }

    /// See [`Theory::craft`].
    pub fn craft(mut self, craft: fn(&mut Case, &mut Rng)) -> Self {
        self.theory.craft = Some(craft);
        self
    }

    /// See [`Theory::hard`].
    pub fn hard(mut self, hard: fn() -> Vec<Case>) -> Self {
        self.theory.hard = hard;
        self
    }

    /// See [`Query`].
    pub fn query(mut self, query: Query) -> Self {
        self.query = Some(query);
        self
    }
}
