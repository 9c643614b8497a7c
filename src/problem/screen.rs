//! Keeping to what a statement promises beyond its format. Every generated case passes a [`Screen`].

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::Problem;
use crate::budget::{Budget, REQUEST, SCREENING, Work};
use crate::format::{Case, Format, Rng, Shape};

/// The rules are asked about this many cases at once at most, and about this many values.
const MOST_CASES: usize = 256;
const MOST_VALUES: usize = 50_000;
/// The search for one legal random case ends after this many requests, or values.
const REQUESTS: usize = 5;
const TRIED_VALUES: usize = 600_000;
/// The sweep ends after this many cases in a row that are illegal or have been seen.
const VAIN_SWEEP: usize = 30_000;

/// The hooks `repair_input` and `valid_input`. Both get cases that the format allows, and both may
/// give fewer results than cases if the budget runs out.
pub trait Promises: Send + Sync {
    fn repair(&self, cases: Vec<Case>, format: &Format, budget: &mut Budget) -> Result<Vec<Case>>;
    fn check(&self, cases: &[Case], budget: &mut Budget) -> Result<Vec<bool>>;
    fn can_repair(&self) -> bool;
    fn can_check(&self) -> bool;
}

/// How the screens of a problem have fared, so that a report can say what was left out.
#[derive(Default)]
pub struct ScreenLog {
    tried: AtomicUsize,
    passed: AtomicUsize,
    is_spent: AtomicBool,
}

impl ScreenLog {
    /// The cases tried and passed since this was last asked, and whether a screen gave up.
    pub fn take(&self) -> (usize, usize, bool) {
        (
            self.tried.swap(0, Relaxed),
            self.passed.swap(0, Relaxed),
            self.is_spent.swap(false, Relaxed),
        )
    }
}

/// Gives legal cases only. Once it has turned down too many values, it gives none.
pub struct Screen<'a> {
    problem: &'a Problem,
    budget: Budget,
    /// Legal cases of the last shape, drawn ahead because each request to the rules takes time.
    stock: Vec<Case>,
    stocked_shape: Option<Shape>,
    request_size: usize,
}

impl<'a> Screen<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self::within(problem, Budget::timed(SCREENING))
    }

    pub fn within(problem: &'a Problem, budget: Budget) -> Self {
        Self { problem, budget, stock: Vec::new(), stocked_shape: None, request_size: 1 }
    }

    pub fn format(&self) -> &'a Format {
        &self.problem.statement.format
    }

    /// The legal ones among cases that the format allows, each as the rules have repaired it.
    pub fn admit_all(&mut self, cases: Vec<Case>) -> Result<Vec<Case>> {
        let Some(promises) = &self.problem.promises else { return Ok(cases) };
        let log = &self.problem.screen_log;
        let mut admitted = Vec::new();
        let mut cases = cases.into_iter().peekable();
        while cases.peek().is_some() {
            if self.budget.is_spent() {
                log.is_spent.store(true, Relaxed);
                break;
            }
            let request = take_request(&mut cases, MOST_CASES);
            let (tried, known) = (request.len(), admitted.len());
            let values: usize = request.iter().map(Case::size).sum();
            // Only what is turned down is charged, so that a quick hook sees all the largest inputs.
            let budget = &mut self.budget.clone();
            budget.earn(Work::MAX);
            let mut repaired = promises.repair(request, self.format(), budget)?;
            if promises.can_repair() {
                repaired.retain(|case| self.format().allows(case));
            }
            let verdicts = promises.check(&repaired, budget)?;
            if verdicts.len() < repaired.len() || budget.is_spent() {
                // A hook that is too slow for one case would be so for the next.
                self.budget.expire();
                log.is_spent.store(true, Relaxed);
            } else {
                log.tried.fetch_add(tried, Relaxed);
            }
            let legal = repaired.into_iter().zip(verdicts).filter(|(_, is_valid)| *is_valid);
            admitted.extend(legal.map(|(case, _)| case));
            let kept: usize = admitted[known..].iter().map(Case::size).sum();
            if admitted.len() - known < tried {
                self.budget.spend(REQUEST + values.saturating_sub(kept) as Work);
            }
        }
        log.passed.fetch_add(admitted.len(), Relaxed);
        Ok(admitted)
    }

    pub fn admit(&mut self, case: Case) -> Result<Option<Case>> {
        if self.problem.promises.is_none() {
            return Ok(Some(case));
        }
        Ok(self.admit_all(vec![case])?.pop())
    }

    /// Whether any case at all is legal just as it is.
    pub fn allows(&mut self, case: &Case) -> Result<bool> {
        Ok(self.format().allows(case) && self.admit(case.clone())?.as_ref() == Some(case))
    }

    pub fn random(&mut self, shape: &Shape, rng: &mut Rng) -> Result<Option<Case>> {
        let format = self.format();
        if self.problem.promises.is_none() {
            return Ok(format.random(shape, rng));
        }
        if self.stocked_shape.as_ref() != Some(shape) {
            self.stocked_shape = Some(shape.clone());
            self.stock.clear();
            self.request_size = 1;
        }
        let mut tried_values = 0;
        for _ in 0..REQUESTS {
            if !self.stock.is_empty() || tried_values > TRIED_VALUES {
                break;
            }
            if self.budget.is_spent() {
                self.problem.screen_log.is_spent.store(true, Relaxed);
                break;
            }
            let request = take_request(
                &mut std::iter::from_fn(|| format.random(shape, rng)),
                self.request_size,
            );
            if request.is_empty() {
                break;
            }
            tried_values += request.iter().map(Case::size).sum::<usize>();
            self.request_size = MOST_CASES.min(2 * self.request_size);
            self.stock = self.admit_all(request)?;
        }
        Ok(self.stock.pop())
    }

    /// See [`Format::near`].
    pub fn near(&mut self, case: Case, rng: &mut Rng) -> Result<Option<Case>> {
        self.format().near(case, rng).map_or(Ok(None), |near| self.admit(near))
    }

    /// Every legal case, smallest first.
    pub fn sweep(self) -> LegalSweep<'a> {
        LegalSweep { cases: self.format().sweep(), screen: self, seen: Default::default() }
    }

    /// The smallest legal case, or any small one where a sweep meets none.
    pub fn smallest(self) -> Result<Option<Case>> {
        let mut spare = Self::within(self.problem, self.budget.clone());
        if let Some(first) = self.sweep().next_cases(1)?.into_iter().next() {
            return Ok(Some(first));
        }
        let rng = &mut rand::SeedableRng::seed_from_u64(0);
        for length in [2, 3, 4, 6, 10, 30, 100] {
            for cap in [3, 31, spare.format().max_magnitude()] {
                if let Some(case) = spare.random(&Shape::uniform(0..=length, cap), rng)? {
                    return Ok(Some(case));
                }
            }
        }
        Ok(None)
    }
}

pub struct LegalSweep<'a> {
    cases: crate::format::Sweep<'a>,
    screen: Screen<'a>,
    /// Repairs lead many cases to the same one.
    seen: rustc_hash::FxHashSet<Case>,
}

impl LegalSweep<'_> {
    /// About `count` more cases, and none at the end.
    pub fn next_cases(&mut self, count: usize) -> Result<Vec<Case>> {
        let can_repair =
            self.screen.problem.promises.as_ref().is_some_and(|promises| promises.can_repair());
        let mut request_size = count;
        let mut tried = 0;
        while tried < VAIN_SWEEP && !self.screen.budget.is_spent() {
            let cases: Vec<Case> = self.cases.by_ref().take(request_size).collect();
            if cases.is_empty() {
                break;
            }
            tried += cases.len();
            let mut legal = self.screen.admit_all(cases)?;
            if can_repair {
                legal.retain(|case| self.seen.insert(case.clone()));
            }
            if !legal.is_empty() {
                return Ok(legal);
            }
            request_size = MOST_CASES.min(2 * request_size);
        }
        Ok(Vec::new())
    }

    pub fn is_complete(&self) -> bool {
        // The last cases may have been dropped for want of time.
        self.cases.is_complete && !self.screen.budget.is_spent()
    }
}

fn take_request(cases: &mut impl Iterator<Item = Case>, most: usize) -> Vec<Case> {
    let mut request = Vec::new();
    let mut values = 0;
    while request.len() < most
        && values < MOST_VALUES
        && let Some(case) = cases.next()
    {
        values += case.size();
        request.push(case);
    }
    request
}
