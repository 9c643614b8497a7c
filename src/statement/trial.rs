//! Facts on trial: they stand if the samples are legal under the description that they give.

use std::sync::Arc;

use rand::SeedableRng;

use super::description::{Description, Subject};
use super::meaning::Fact;
use crate::format::{Format, Rng, Shape};
use crate::manifest::Statement;

/// How many inputs are drawn, to see what a description allows, and the most values in a field.
const DRAWS: usize = 12;
const MOST_VALUES: usize = 2_000;

#[derive(Clone)]
pub struct Trial<'a> {
    subject: &'a Subject<'a>,
    samples: &'a [&'a str],
    pub facts: Vec<Fact>,
    pub description: Description,
    format: Arc<Format>,
}

impl<'a> Trial<'a> {
    pub fn new(subject: &'a Subject, samples: &'a [&'a str], facts: Vec<Fact>) -> Option<Self> {
        let description = subject.describe(&facts)?;
        let format = Statement::parse(&description.keys).ok()?.format;
        let trial = Self { subject, samples, facts, description, format };
        samples.iter().all(|sample| trial.allows(sample)).then_some(trial)
    }

    pub fn with(&self, more: &[Fact]) -> Option<Self> {
        Self::new(self.subject, self.samples, [&self.facts, more].concat())
    }

    pub fn allows(&self, input: &str) -> bool {
        self.format.cases_by_line(input).all(|case| case.is_ok())
    }

    /// Small inputs, with values close enough to collide. Only a sample shows that there are any.
    pub fn draws(&self) -> impl Iterator<Item = String> {
        let mut rng = Rng::seed_from_u64(0);
        let shortest = *self.format.length_span().start();
        let shape = move |draw: usize| {
            let cap = if draw % 3 == 2 { 100 } else { 8 };
            Shape { most_values: MOST_VALUES, ..Shape::uniform(0..=shortest + 4 + draw / 2, cap) }
        };
        let draws = if self.samples.is_empty() { 0 } else { DRAWS };
        let cases = (0..draws).filter_map(move |draw| self.format.random(&shape(draw), &mut rng));
        cases.map(|case| self.format.write([&case]))
    }
}
