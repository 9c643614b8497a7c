//! The stages of a run, in order, and how much each of them gives.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::beyond::Beyond;
use super::{Generator, Reach, samples};
use crate::budget::{ACCEPTING, Budget, Clock, Pace, Work};
use crate::problem::Problem;
use crate::reference::{Answer, Batch, Evidence};
use crate::text::{counted, grouped};

/// The least that a timed stage gives, however slow the solution.
const FEW: usize = 16;
/// What the rules may take over those few, beyond the stage's own time.
const GRACE: Duration = Duration::from_millis(250);
/// In a fast stream, looking at the clock for each case would cost as much as the case.
const FAST_STREAM: usize = 10_000;
const CASES_A_LOOK: usize = 64;
/// Once every case has been seen, `random` only varies their order, at least this often.
const REPEATS: usize = 1000;
/// The rules are said to turn down nearly everything if fewer than one case in this many passes.
const RARELY: usize = 20;
/// With this many cases in `edges`, it does not matter that there was no time for more.
const ENOUGH_EDGES: usize = 1000;
/// An input has one opponent, so small games go into inputs of at most this many.
const GAMES_AN_INPUT: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Samples,
    Sweep,
    Random,
    Edges,
    Limits,
    Further,
    Boundary,
}

/// How much `sweep` and `random` give together. The stages after `limits` keep in proportion.
#[derive(Clone, Copy)]
pub enum Extent {
    Time(Duration),
    Cases(usize),
}

pub type Batches<'a> = Box<dyn Iterator<Item = Result<Batch>> + Send + 'a>;

impl Stage {
    pub const ALL: [Self; 7] = [
        Self::Samples,
        Self::Sweep,
        Self::Random,
        Self::Edges,
        Self::Limits,
        Self::Further,
        Self::Boundary,
    ];

    /// With a slow solution, the share of the whole run by which it ends. The largest inputs and
    /// the edges tell the most, and get the most.
    pub fn share(self) -> f64 {
        match self {
            Self::Samples => 0.15,
            Self::Sweep => 0.25,
            Self::Random => 0.35,
            Self::Edges => 0.55,
            Self::Limits => 0.88,
            Self::Further => 0.92,
            Self::Boundary => 0.96,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Samples => "samples",
            Self::Sweep => "sweep",
            Self::Random => "random",
            Self::Edges => "edges",
            Self::Limits => "limits",
            Self::Further => "further",
            Self::Boundary => "boundary",
        }
    }
}

impl Extent {
    /// A brute force answers far fewer cases a second than an oracle, so it gets longer.
    pub fn usual_time(problem: &Problem) -> Duration {
        Duration::from_secs(if problem.has_brute_force() { 4 } else { 2 })
    }

    /// Beside a default run.
    pub fn scale(self, problem: &Problem) -> f64 {
        const USUAL_CASES: f64 = 2000.0;
        match self {
            Self::Time(time) => time.div_duration_f64(Self::usual_time(problem)),
            Self::Cases(count) => (count as f64 / USUAL_CASES).clamp(0.1, 10.0),
        }
    }

    pub fn pace(self) -> Pace {
        match self {
            Self::Time(_) => Pace::Timed,
            Self::Cases(_) => Pace::Counted,
        }
    }
}

/// Gives the inputs of each stage. The stages are to be taken in the order of [`Stage::ALL`].
pub struct Plan<'a> {
    pub generator: Generator<'a>,
    /// For `limits`: the same generator, but not held to [`GAMES_AN_INPUT`].
    fullest: Generator<'a>,
    pub beyond: Beyond<'a>,
    extent: Extent,
    reach: OnceLock<Reach>,
    sweep_began: OnceLock<Duration>,
    swept: AtomicUsize,
    is_sweep_complete: AtomicBool,
    notes: Mutex<Vec<String>>,
}

impl<'a> Plan<'a> {
    pub fn new(fullest: Generator<'a>, extent: Extent) -> Self {
        let mut generator = fullest;
        if generator.problem.is_interactive() {
            generator.batch = generator.batch.min(GAMES_AN_INPUT);
        }
        Self {
            generator,
            fullest,
            beyond: Beyond::new(generator, extent),
            extent,
            reach: OnceLock::new(),
            sweep_began: OnceLock::new(),
            swept: AtomicUsize::new(0),
            is_sweep_complete: AtomicBool::new(false),
            notes: Mutex::default(),
        }
    }

    /// What a stage's answers rest on before any has been counted.
    pub fn evidence(&self, stage: Stage) -> Evidence {
        match stage {
            Stage::Samples => Evidence::Stored,
            Stage::Sweep | Stage::Random => {
                self.generator.problem.references.strongest().unwrap_or(Evidence::None)
            }
            Stage::Edges | Stage::Limits | Stage::Further | Stage::Boundary => Evidence::None,
        }
    }

    pub fn inputs(&self, stage: Stage) -> Result<Batches<'_>> {
        let generator = self.generator;
        generator.problem.screen_log.take();
        self.renew_accepting();
        let batches: Batches = match stage {
            Stage::Samples => {
                let samples = samples::checked(generator, &mut |note| self.note(note))?;
                return Ok(self.stored(samples));
            }
            Stage::Sweep | Stage::Random if self.evidence(stage) == Evidence::None => {
                Box::new(std::iter::empty())
            }
            Stage::Sweep => self.sweep(),
            Stage::Random => self.random()?,
            Stage::Edges => Box::new(generator.edges(self.reach()?)?),
            Stage::Limits => Box::new(self.fullest.limits(self.reach()?, 1)),
            Stage::Further if self.is_sweep_complete.load(Relaxed) => Box::new(std::iter::empty()),
            Stage::Further => self.beyond.further(),
            Stage::Boundary => self.beyond.boundary(),
        };
        let end = std::iter::from_fn(move || {
            self.note_screening(stage);
            None
        });
        let batches = self.completed(stage, batches);
        Ok(Box::new(batches.flat_map(move |batch| self.by_knowledge(batch)).chain(end)))
    }

    /// Gives `accept_output` the time of one stage.
    pub fn renew_accepting(&self) {
        let Generator { problem, pace, .. } = self.generator;
        let allowance = ACCEPTING.times(self.extent.scale(problem).max(1.0));
        problem.limit_accepting((pace == Pace::Timed).then(|| pace.budget(allowance)));
    }

    /// Takes time in which nothing could be done off the clock.
    pub fn discount(&self, idle: Duration) {
        self.beyond.clock.discount(idle);
    }

    fn completed<'b>(&'b self, stage: Stage, batches: Batches<'b>) -> Batches<'b> {
        let mut complete = self.beyond.completer(stage);
        Box::new(batches.map(move |batch| {
            let mut batch = batch?;
            complete(&mut batch)?;
            Ok(batch)
        }))
    }

    /// A stored input may be fuller than a generated one, and is split only on request.
    pub fn stored(&self, batches: Vec<Batch>) -> Batches<'_> {
        let split = move |batch: Batch| {
            let is_joined = batch.iter().any(|answered| answered.answer == Some(Answer::Joined));
            let most = if is_joined { batch.len() } else { self.generator.batch };
            batch.chunks(most).map(|part| Ok(part.to_vec())).collect::<Vec<_>>()
        };
        self.completed(Stage::Samples, Box::new(batches.into_iter().flat_map(split)))
    }

    /// Where an answer cannot be found without those before it, an unknown one would hide the
    /// rest. So known and unknown cases go into inputs of their own.
    fn by_knowledge(&self, batch: Result<Batch>) -> Vec<Result<Batch>> {
        let problem = self.generator.problem;
        match batch {
            Ok(batch) if !problem.has_plain_answers() && !problem.is_interactive() => {
                let parts: [Batch; 2] =
                    batch.into_iter().partition::<Batch, _>(|it| it.answer.is_some()).into();
                parts.into_iter().filter(|part| !part.is_empty()).map(Ok).collect()
            }
            whole => vec![whole],
        }
    }

    fn sweep(&self) -> Batches<'_> {
        self.sweep_began.get_or_init(|| self.beyond.clock.now());
        let (count, time) = match self.extent {
            Extent::Time(time) => (usize::MAX, Some(time / 3)),
            Extent::Cases(count) => (count.div_ceil(2), None),
        };
        let mut sweep = self.generator.sweep(rules_budget(time));
        let counted = std::iter::from_fn(move || {
            let next = sweep.next();
            self.swept.fetch_add(usize::from(next.is_some()), Relaxed);
            self.is_sweep_complete.store(sweep.is_complete(), Relaxed);
            next
        });
        Box::new(self.generator.pack(until(counted, count, time, &self.beyond.clock)))
    }

    fn random(&self) -> Result<Batches<'_>> {
        let swept = self.swept.load(Relaxed);
        let (count, time) = match self.extent {
            Extent::Cases(count) => (count.saturating_sub(swept), None),
            Extent::Time(time) => {
                let spent = self
                    .sweep_began
                    .get()
                    .map_or(Duration::ZERO, |&began| self.beyond.clock.now().saturating_sub(began));
                let count = if self.is_sweep_complete.load(Relaxed) {
                    swept.max(REPEATS)
                } else {
                    usize::MAX
                };
                (count, Some(time.saturating_sub(spent).max(time / 2)))
            }
        };
        // Finding the reach is a fixed cost, which is not taken out of the time.
        let (generator, reach, budget) = (self.generator, self.reach()?, rules_budget(time));
        let cases: Box<dyn Iterator<Item = _> + Send> = if generator.problem.has_brute_force() {
            Box::new(generator.random_for_brute_force(reach, budget))
        } else {
            Box::new(generator.random(reach, budget))
        };
        Ok(Box::new(self.generator.pack(until(cases, count, time, &self.beyond.clock))))
    }

    pub fn reach(&self) -> Result<&Reach> {
        if let Some(reach) = self.reach.get() {
            return Ok(reach);
        }
        let reach = Reach::of(self.generator.problem, self.generator.pace)?;
        if let Some(rate) = reach.slow_rate {
            self.note(format!(
                "The rules give only about {} a second, and that is what limits the oracle's reach. \
                 Quicker moves would check larger cases; so would PyPy, set in judge.toml.",
                counted(rate as usize, "move")
            ));
        }
        self.generator.problem.screen_log.take();
        Ok(self.reach.get_or_init(|| reach))
    }

    fn note_screening(&self, stage: Stage) {
        let problem = self.generator.problem;
        let (tried, passed, is_out_of_time) = problem.screen_log.take();
        let name = stage.name();
        // Most of the very smallest cases may break a promise that larger ones keep with ease.
        let is_plain = matches!(stage, Stage::Random | Stage::Edges | Stage::Limits);
        if is_plain && passed * RARELY < tried && tried >= RARELY {
            let advice = match &problem.promises {
                Some(promises) if promises.can_repair() => {
                    "What repair_input gives must keep to the bounds, and pass valid_input."
                }
                _ => "For a promise that chance will not meet, define repair_input.",
            };
            self.note(format!(
                "In the {name} stage the rules turned down nearly every case: {} of {} passed. {advice}",
                grouped(passed),
                grouped(tried)
            ));
        } else if is_out_of_time
            && (stage == Stage::Limits || (stage == Stage::Edges && passed < ENOUGH_EDGES))
        {
            self.note(format!(
                "The {name} stage was cut short, as valid_input or repair_input used up its time. With --cases they get longer."
            ));
        }
    }

    pub fn note(&self, note: String) {
        self.notes.lock().expect("no note panicked").push(note);
    }

    pub fn take_notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = self.generator.problem.warnings().collect();
        notes.append(&mut self.notes.lock().expect("no note panicked"));
        notes.extend(self.generator.problem.references.notes());
        notes.extend(self.generator.problem.referee.iter().filter_map(|referee| referee.note()));
        notes
    }
}

/// With no time given, the count of cases ends the stage.
fn rules_budget(time: Option<Duration>) -> Budget {
    time.map_or(Budget::unlimited(), |time| Budget::new(Work::MAX, time + GRACE))
}

/// Ends `cases` after `count` of them, or once `time` has passed.
fn until<T>(
    cases: impl Iterator<Item = T>,
    count: usize,
    time: Option<Duration>,
    clock: &Clock,
) -> impl Iterator<Item = T> {
    let deadline = time.map(|time| clock.now() + time);
    let mut cases = cases.take(count);
    let mut given = 0;
    std::iter::from_fn(move || {
        given += 1;
        let is_due = given > FEW && (given < FAST_STREAM || given % CASES_A_LOOK == 0);
        if is_due && deadline.is_some_and(|deadline| clock.now() >= deadline) {
            None
        } else {
            cases.next()
        }
    })
    .fuse()
}
