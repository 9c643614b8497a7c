//! The protocol's game as the oracle sees it: a sum of parts that another program names and moves.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::link::{Link, is_small, visible};
use crate::budget::{Budget, REQUEST, Work};
use crate::clock::Timer;
use crate::format::{Case, Format};
use crate::game::{Heap, HeapGame, Heaps, Move, Score, Sum};
use crate::solver::Opening;
use crate::text::join;

/// What each line of a reply costs, beside a move of a built-in game.
const LINE_COST: Work = 3;
/// The first parts are asked about twice, since rules that keep some state would mislead the memo.
const ASKED_TWICE: usize = 100;
const FEW_MOVES: usize = 200;
/// Rules that take longer than this over a part are not asked twice again.
const SLOW: Duration = Duration::from_millis(20);

type Moves = Arc<[(Score, Heaps)]>;

#[derive(Clone)]
pub struct Script(Arc<Mutex<State>>);

struct State {
    link: Link,
    format: Arc<Format>,
    /// Each part's text, with its moves once they have been asked for. A heap is an index here.
    parts: IndexMap<Box<str>, Option<Moves>, FxBuildHasher>,
    /// Small problems meet the same cases over and over.
    openings: FxHashMap<Case, Heaps>,
    footprint: usize,
    asked_twice: usize,
}

/// Heaps are indices into one program's parts, so they compare only within that program.
impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Script {}

impl Hash for Script {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

impl Script {
    pub fn new(link: Link, format: Arc<Format>) -> Self {
        let state = State {
            link,
            format,
            parts: IndexMap::default(),
            openings: FxHashMap::default(),
            footprint: 0,
            asked_twice: 0,
        };
        Self(Arc::new(Mutex::new(state)))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no request panicked")
    }
}

impl State {
    fn text(&self, heap: Heap) -> &str {
        self.parts.get_index(heap as usize).expect("a part of this script").0
    }

    fn ensure_repeated(&mut self, part: &str, moves: &[(Score, Heaps)]) -> Result<()> {
        if self.asked_twice == ASKED_TWICE || moves.len() > FEW_MOVES || !is_small(part) {
            return Ok(());
        }
        self.asked_twice += 1;
        let quick = Timer::of(SLOW);
        let Some(again) = self.ask("moves", part, &mut Budget::unlimited())? else { return Ok(()) };
        if quick.is_over() {
            self.asked_twice = ASKED_TWICE;
        }
        let unordered = |moves: &[(Score, Heaps)]| -> BTreeSet<_> {
            let sorted = |(gain, mut heaps): (Score, Heaps)| {
                heaps.sort_unstable();
                (gain, heaps)
            };
            moves.iter().cloned().map(sorted).collect()
        };
        ensure!(
            unordered(moves) == unordered(&again),
            "{} gave different moves for \"{}\" when asked again; rules must not depend on chance or on earlier requests",
            self.link.name(),
            visible(part)
        );
        Ok(())
    }

    /// Asks for lines of the form `[gain POINTS] to PART | PART ...`.
    fn ask(
        &mut self,
        verb: &str,
        subject: &str,
        budget: &mut Budget,
    ) -> Result<Option<Vec<(Score, Heaps)>>> {
        let Self { link, parts, footprint, .. } = self;
        let mut heap = |text: &str| {
            parts.get_index_of(text).unwrap_or_else(|| {
                *footprint += 1 + text.len() / 32;
                parts.insert_full(text.into(), None).0
            }) as Heap
        };
        let reply = link.ask(verb, subject, budget, |line| {
            let (gain, rest) = line
                .strip_prefix("gain ")
                .map_or(Some(("0", line)), |rest| rest.split_once(' '))?;
            let texts = rest
                .strip_prefix("to")
                .filter(|texts| texts.is_empty() || texts.starts_with(' '))?;
            let texts = texts.split(" | ").map(str::trim).filter(|text| !text.is_empty());
            Some((gain.parse().ok()?, texts.map(&mut heap).collect()))
        })?;
        budget.spend(REQUEST + LINE_COST * reply.as_ref().map_or(0, Vec::len) as Work);
        Ok(reply)
    }
}

impl Opening<Sum<Script>> for Script {
    fn start(&self, case: &Case, budget: &mut Budget) -> Result<Option<Sum<Script>>> {
        let mut state = self.state();
        if let Some(heaps) = state.openings.get(case) {
            return Ok(Some(Sum::new(self.clone(), heaps.iter().copied())));
        }
        let mut text = String::new();
        state.format.write_case(case, &mut text);
        let Some(mut reply) = state.ask("start", text.replace('\n', " ").trim(), budget)? else {
            return Ok(None);
        };
        ensure!(
            reply.len() == 1,
            "the rules must answer `start` with one `to` line, not {}",
            reply.len()
        );
        let (_, heaps) = reply.remove(0);
        state.openings.insert(case.clone(), heaps.clone());
        state.footprint += 2 + case.size() / 2;
        Ok(Some(Sum::new(self.clone(), heaps)))
    }

    fn footprint(&self) -> usize {
        self.state().footprint
    }

    fn forget(&self) {
        let mut state = self.state();
        state.parts.clear();
        state.openings.clear();
        state.footprint = 0;
    }
}

impl HeapGame for Script {
    fn moves(&self, heap: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        let moves =
            self.state().parts[heap as usize].clone().expect("fetched before it is moved in");
        (0..moves.len()).map(move |index| Move { to: moves[index].1.clone(), gain: moves[index].0 })
    }

    /// Only as far as is known, since asking could take a long time.
    fn is_spent(&self, heap: Heap) -> bool {
        self.state().parts[heap as usize].as_ref().is_some_and(|moves| moves.is_empty())
    }

    fn show(&self, heaps: &[Heap]) -> String {
        let state = self.state();
        join(heaps.iter().map(|&heap| visible(state.text(heap))), " ")
    }

    fn sort_for_show(&self, heaps: &mut [Heap]) {
        let state = self.state();
        heaps.sort_by(|&a, &b| natord::compare(state.text(a), state.text(b)));
    }

    fn written_heaps(&self, case: &Case) -> Vec<Heap> {
        self.state().openings.get(case).map(|heaps| heaps.to_vec()).unwrap_or_default()
    }

    fn fetch(&self, heaps: &[Heap], budget: &mut Budget) -> Result<bool> {
        let mut state = self.state();
        for &heap in heaps {
            if state.parts[heap as usize].is_none() {
                let text = state.text(heap).to_owned();
                let Some(moves) = state.ask("moves", &text, budget)? else { return Ok(false) };
                state.ensure_repeated(&text, &moves)?;
                state.footprint += moves.len() / 2;
                state.parts[heap as usize] = Some(moves.into());
            }
        }
        Ok(true)
    }

    fn as_input(&self, heaps: &[Heap], budget: &mut Budget) -> Result<Option<String>> {
        // Parts without moves are dropped, and the rules cannot be asked about none at all.
        if heaps.is_empty() {
            return Ok(None);
        }
        let mut state = self.state();
        let parts = join(heaps.iter().map(|&heap| state.text(heap)), " | ");
        let reply = state
            .link
            .ask("input", &parts, budget, |line| line.strip_prefix("case ").map(String::from))?;
        Ok(reply.and_then(|mut cases| cases.pop()))
    }
}
