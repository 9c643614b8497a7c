//! What the stages do beyond the oracle's reach: which references they ask, and for how long.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::further::{Asker, Further};
use super::{Batches, Extent, Generator, Ladder, Stage};
use crate::budget::{self, Budget, Clock, Effort, Work};
use crate::reference::{Batch, Kind, Reference};

pub struct Beyond<'a> {
    generator: Generator<'a>,
    extent: Extent,
    /// The time of the whole run.
    pub clock: Clock,
    /// Whether every case so far has had an answer.
    is_all_answered: AtomicBool,
    /// What `further` found out about the last reference that it asked.
    ladder: Mutex<Option<Ladder>>,
}

impl<'a> Beyond<'a> {
    pub fn new(generator: Generator<'a>, extent: Extent) -> Self {
        let is_all_answered = AtomicBool::new(true);
        Self { generator, extent, clock: Clock::new(), is_all_answered, ladder: Mutex::default() }
    }

    /// `usual` is for a default run. It follows `--time` and `--cases`, and gives way to the clock
    /// where the earlier stages were slow.
    pub fn effort(&self, usual: Work) -> Effort {
        let scale = self.extent.scale(self.generator.problem);
        let has_program = self.generator.problem.references.later(Kind::Program).next().is_some();
        let hurry = match self.extent {
            Extent::Time(_) if !has_program => {
                budget::hurry(self.clock.now().div_f64(scale.max(1.0)))
            }
            _ => 1.0,
        };
        // Most faults of a problem that is no game show on small cases, which have had the time.
        let hurry = if self.generator.problem.has_brute_force() && !has_program {
            hurry / 2.0
        } else {
            hurry
        };
        Effort::new(self.generator.pace, (usual as f64 * scale * hurry) as Work)
    }

    /// Puts each of a stage's inputs to the later references.
    pub fn completer(&self, stage: Stage) -> impl FnMut(&mut Batch) -> Result<()> + Send {
        let Generator { problem, pace, .. } = self.generator;
        let allowances = match stage {
            Stage::Samples | Stage::Sweep | Stage::Random => budget::TRIALS,
            Stage::Edges => budget::LATER_EDGES,
            Stage::Limits => budget::LATER_LIMITS,
            Stage::Further | Stage::Boundary => budget::NO_TRIALS,
        };
        let scale = if matches!(self.extent, Extent::Time(_)) {
            self.extent.scale(self.generator.problem).max(1.0)
        } else {
            1.0
        };
        let mut budgets = allowances.map(|allowance| pace.budget(allowance.times(scale)));
        move |batch| {
            for (kind, budget) in [Kind::Search, Kind::Program].into_iter().zip(&mut budgets) {
                if budget.is_spent() || problem.references.later(kind).next().is_none() {
                    continue;
                }
                let size: usize = batch.iter().map(|answered| answered.case.size()).sum();
                let moves = budget::TABLE_CASE * batch.len() as Work + 2 * size as Work;
                // One input must leave something for the next.
                let share = Budget::new(moves, budget.time() / 2);
                // Stored cases have been through the searches already.
                if !(stage == Stage::Samples && kind == Kind::Search) {
                    budget.lend_up_to(&share, |budget| problem.complete(batch, kind, budget))?;
                }
            }
            let is_answered = batch.iter().all(|answered| answered.answer.is_some());
            self.is_all_answered.fetch_and(is_answered, Relaxed);
            Ok(())
        }
    }

    /// A formula is quick, and a program slow to start.
    fn asker(&self, reference: &'a dyn Reference, usual: [Work; 3]) -> Asker<'a> {
        let effort = self.effort(usual[reference.kind() as usize]);
        Asker { generator: self.generator, reference, effort }
    }

    fn new_ladder(&self) -> Ladder {
        Ladder::new(&self.generator.problem.statement.format, self.is_all_answered.load(Relaxed))
    }

    pub fn further(&self) -> Batches<'_> {
        let cases = self.generator.problem.references.farthest().flat_map(move |reference| {
            let mut further =
                Some(Further::new(self.asker(reference, budget::FURTHER), self.new_ladder()));
            std::iter::from_fn(move || {
                let next = further.as_mut()?.next().transpose();
                if next.is_none() {
                    *self.ladder.lock().expect("no stage panicked") =
                        further.take().map(|it| it.ladder);
                }
                next
            })
        });
        Box::new(self.generator.pack(cases))
    }

    pub fn boundary(&self) -> Batches<'_> {
        let ladder = self.ladder.lock().expect("no stage panicked").take();
        let Some((ladder, reference)) =
            ladder.zip(self.generator.problem.references.farthest().last())
        else {
            return Box::new(std::iter::empty());
        };
        let mut asker = self.asker(reference, budget::BOUNDARY);
        if reference.kind() == Kind::Formula {
            // Like `edges` and `limits`, it then always runs whole.
            asker.effort = Effort::unlimited();
        }
        Box::new(self.generator.pack(self.generator.boundary(asker, &ladder)))
    }
}
