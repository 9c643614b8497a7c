//! Inputs that passed, kept for the solution's other builds.

use std::collections::BTreeMap;

use crate::lab::Feedback;
use crate::problem::Problem;

const SMALL_BYTES: usize = 10_000;
/// This many large inputs run, and then others while all that have run hold fewer bytes than the caller says.
const ALWAYS: usize = 4;
/// Starting another build counts as this many bytes.
const START_UP: usize = 60_000;
/// How much is kept of each kind of input. The oldest go first.
const KEPT_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Kept {
    pub checked: Passes,
    /// Only cases whose answers nothing checked.
    pub unchecked: Passes,
}

/// By their places in the run, with their size in all.
#[derive(Default)]
pub struct Passes(BTreeMap<usize, Pass>, usize);

pub struct Pass {
    pub input: Vec<u8>,
    /// Nothing for a part of the input that ran.
    pub output: Option<Vec<u8>>,
}

impl Kept {
    pub fn add(
        &mut self,
        place: usize,
        problem: &Problem,
        Feedback { input, trial, .. }: &Feedback,
    ) {
        let unchecked: Vec<_> = input.batch().iter().filter(|it| it.answer.is_none()).collect();
        let whole = || Pass { input: input.text.clone(), output: Some(trial.run.stdout.clone()) };
        if unchecked.is_empty() {
            self.checked.add(place, whole());
        } else if unchecked.len() == input.batch().len() {
            self.unchecked.add(place, whole());
        } else {
            let cases = unchecked.iter().map(|answered| &answered.case);
            let part = problem.statement.format.write(cases).into();
            self.checked.add(place, Pass { output: None, ..whole() });
            self.unchecked.add(place, Pass { input: part, output: None });
        }
    }
}

impl Pass {
    fn bytes(&self) -> usize {
        self.input.len() + self.output.as_ref().map_or(0, Vec::len)
    }
}

impl Passes {
    fn add(&mut self, place: usize, pass: Pass) {
        self.1 += pass.bytes();
        self.0.insert(place, pass);
        while self.1 > KEPT_BYTES && self.0.len() > 1 {
            self.1 -= self.0.pop_first().map_or(0, |(_, oldest)| oldest.bytes());
        }
    }

    /// Each input whose output is known, with that.
    pub fn outputs(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.0.values().filter_map(|pass| Some((&pass.input[..], pass.output.as_deref()?)))
    }

    /// Those to run again. So many small ones from all the stages come first, since a finding there
    /// needs little shrinking. The others follow, the latest first, up to about so many bytes.
    pub fn chosen(&self, few: usize, most_bytes: usize) -> impl Iterator<Item = &Pass> + Send {
        let (small, others): (Vec<_>, Vec<_>) =
            self.0.values().rev().partition(|pass| pass.input.len() <= SMALL_BYTES);
        let few = few.min(small.len());
        let first = (0..few).map(move |rank| small[rank * small.len() / few]);
        let mut bytes = 0;
        let others = others.into_iter().enumerate().take_while(move |(count, pass)| {
            bytes += START_UP + pass.input.len();
            *count < ALWAYS || bytes < most_bytes
        });
        first.chain(others.map(|(_, pass)| pass))
    }
}
