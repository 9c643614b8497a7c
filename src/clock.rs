//! The deadline of a run. Counts decide what is tried; this only keeps slow programs from making it long.
//!
//! Each program has an account of the time that it has taken itself, so waiting for a build or for
//! another program costs it nothing. Each stage may use a share of every account.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// What each of a problem's programs may take in a default run.
const USUAL: Duration = Duration::from_secs(10);
/// A lifted deadline is this many times as far, which only keeps a run from going on for ever.
const LIFTED: u32 = 24;
/// A stage may take up to this many times its share, out of what earlier ones have left.
const MOST_SHARES: u32 = 3;

/// A stage's part of the whole, as in `0.3..0.5`.
pub type Share = Range<f64>;
pub const WHOLE: Share = 0.0..1.0;

/// The one reader of the system's clock, for all that judges.
#[derive(Clone, Copy)]
pub struct Timer {
    began: Instant,
    length: Duration,
}

impl Timer {
    pub fn of(length: Duration) -> Self {
        Self { began: Instant::now(), length }
    }

    /// One that never runs out.
    pub fn start() -> Self {
        Self::of(Duration::MAX)
    }

    pub fn restart(&mut self) {
        *self = Self::of(self.length);
    }

    /// Stands still while `job` runs.
    pub fn pause<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let pause = Self::start();
        let result = job();
        self.began += pause.spent();
        result
    }

    pub fn spent(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn left(&self) -> Duration {
        self.length.saturating_sub(self.spent())
    }

    pub fn is_over(&self) -> bool {
        self.left().is_zero()
    }
}

/// The time that one program has taken, and may take.
#[derive(Clone, Copy)]
pub struct Account {
    whole: Duration,
    pub spent: Duration,
    end: Duration,
}

impl Account {
    pub fn new(whole: Duration) -> Self {
        Self { whole, spent: Duration::ZERO, end: whole }
    }

    /// A stage has its own share even if the earlier ones ran over.
    pub fn begin(&mut self, share: &Share) {
        let own = self.whole.mul_f64(share.end - share.start);
        self.end =
            self.whole.mul_f64(share.end).clamp(self.spent + own, self.spent + own * MOST_SHARES);
    }

    fn allow(&mut self, time: Duration) {
        self.end = self.spent.saturating_add(time);
    }

    pub fn left(&self) -> Duration {
        self.end.saturating_sub(self.spent)
    }
}

/// A problem's programs. Its hooks count apart, so that slow moves cannot leave `valid_input` no time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Rules,
    Promises,
    Acceptor,
    Referee,
    BruteForce,
    SecondSolution,
    Checker,
}

/// In the order of [`Who`].
const NAMES: [&str; 7] = [
    "the rules",
    "valid_input and repair_input",
    "accept_output",
    "interact",
    "the brute force",
    "the second solution",
    "the checker",
];

/// The accounts of one problem, shared by all that runs its programs.
#[derive(Clone)]
pub struct Clock(Arc<Mutex<Sheet>>);

struct Sheet {
    accounts: [Account; NAMES.len()],
    is_lifted: bool,
    /// Those that have given up for want of time.
    cut: Vec<Who>,
}

impl Sheet {
    fn new(scale: f64, is_lifted: bool) -> Self {
        let whole = USUAL.mul_f64(scale) * if is_lifted { LIFTED } else { 1 };
        Self { accounts: [Account::new(whole); _], is_lifted, cut: Vec::new() }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Sheet::new(1.0, false))))
    }
}

impl Clock {
    fn sheet(&self) -> MutexGuard<'_, Sheet> {
        self.0.lock().expect("no charge panicked")
    }

    /// Begins a run that is `scale` times as long as a default one.
    pub fn reset(&self, scale: f64, is_lifted: bool) {
        *self.sheet() = Sheet::new(scale, is_lifted);
    }

    /// Whether the run is to be whole and to repeat, however slow its programs.
    pub fn is_lifted(&self) -> bool {
        self.sheet().is_lifted
    }

    /// What a job that takes this long in a default run may take in this one.
    pub fn stretched(&self, usual: Duration) -> Duration {
        usual * if self.is_lifted() { LIFTED } else { 1 }
    }

    pub fn whole(&self) -> Duration {
        self.sheet().accounts[0].whole
    }

    pub fn begin(&self, share: &Share) {
        self.sheet().accounts.iter_mut().for_each(|account| account.begin(share));
    }

    /// From now on each program has this long, in place of a share.
    pub fn allow(&self, time: Duration) {
        self.sheet().accounts.iter_mut().for_each(|account| account.allow(time));
    }

    pub fn allow_only(&self, who: Who, time: Duration) {
        self.sheet().accounts[who as usize].allow(time);
    }

    pub fn account(&self, who: Who) -> Account {
        self.sheet().accounts[who as usize]
    }

    pub fn charge(&self, who: Who, time: Duration) {
        self.sheet().accounts[who as usize].spent += time;
    }

    pub fn time<T>(&self, who: Who, job: impl FnOnce() -> T) -> T {
        let timer = Timer::start();
        let result = job();
        self.charge(who, timer.spent());
        result
    }

    /// Whatever gives up for want of time says so here.
    pub fn cut(&self, who: Who) {
        let cut = &mut self.sheet().cut;
        cut.extend((!cut.contains(&who)).then_some(who));
    }

    /// Whether a job is to give up now, which then counts as a cut.
    pub fn stops(&self, who: Who) -> bool {
        let is_late = self.account(who).left().is_zero();
        if is_late {
            self.cut(who);
        }
        is_late
    }

    /// Those that have given up since this was last asked.
    pub fn take_cut(&self) -> Vec<Who> {
        std::mem::take(&mut self.sheet().cut)
    }

    /// What each program has taken, by what a report calls it.
    pub fn times(&self) -> Vec<(&'static str, Duration)> {
        NAMES.into_iter().zip(self.sheet().accounts.map(|account| account.spent)).collect()
    }
}

#[test]
fn a_stage_gets_what_is_left_over_and_never_less_than_its_share() {
    let clock = Clock::default();
    let left = |who| clock.account(who).left().as_secs_f64();
    clock.charge(Who::Rules, Duration::from_secs(1));
    clock.charge(Who::Acceptor, Duration::from_secs(9));
    clock.begin(&(0.25..0.5));
    assert_eq!([Who::Rules, Who::Promises, Who::Acceptor].map(left), [4.0, 5.0, 2.5]);
    clock.begin(&(0.875..1.0));
    assert_eq!(left(Who::Promises), 3.75);
}
