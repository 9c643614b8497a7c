//! A user's game as the oracle sees it: a sum of positions that another program names and moves.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, ensure};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::link::{Link, visible};
use crate::format::{Case, Format};
use crate::game::{Heap, HeapGame, Heaps, Move, Score, Sum, Work};
use crate::oracle::Opening;
use crate::text::join;

/// What a request and each line of its reply cost, beside a move of a built-in game.
const REQUEST: Work = 300;
const LINE: Work = 12;
/// A sum of so many fresh heaps that listing their moves costs this much is out of reach anyway.
const MOST_AT_ONCE: Work = 3_000_000;

type Moves = Arc<[(Score, Heaps)]>;

#[derive(Clone)]
pub struct Script(Arc<Mutex<State>>);

struct State {
    link: Link,
    format: Format,
    /// Each position's text, with its moves once they have been asked for. A heap is an index here.
    positions: IndexMap<Box<str>, Option<Moves>, FxBuildHasher>,
    /// Small problems meet the same cases over and over.
    openings: FxHashMap<Case, Heaps>,
    footprint: usize,
    unpaid: Work,
}

/// A memo holds positions of one script only.
impl PartialEq for Script {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Script {}

impl Hash for Script {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Script {
    pub fn new(link: Link, format: Format) -> Self {
        Self(Arc::new(Mutex::new(State {
            link,
            format,
            positions: IndexMap::default(),
            openings: FxHashMap::default(),
            footprint: 0,
            unpaid: 0,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no request panicked")
    }
}

impl State {
    fn text(&self, heap: Heap) -> &str {
        self.positions.get_index(heap as usize).expect("a position of this script").0
    }

    /// Asks for lines of the form `[gain POINTS] to PART | PART ...`.
    fn ask(&mut self, verb: &str, subject: &str) -> Result<Option<Vec<(Score, Heaps)>>> {
        let Self { link, positions, footprint, .. } = self;
        link.ask(verb, subject, |line| {
            let (gain, rest) = line
                .strip_prefix("gain ")
                .map_or(Some(("0", line)), |rest| rest.split_once(' '))?;
            let parts = rest
                .strip_prefix("to")
                .filter(|parts| parts.is_empty() || parts.starts_with(' '))?;
            let heaps =
                parts.split(" | ").map(str::trim).filter(|part| !part.is_empty()).map(|part| {
                    positions.get_index_of(part).unwrap_or_else(|| {
                        *footprint += 1 + part.len() / 32;
                        positions.insert_full(part.into(), None).0
                    }) as Heap
                });
            Some((gain.parse().ok()?, heaps.collect()))
        })
    }
}

impl Opening<Sum<Script>> for Script {
    fn start(&self, case: &Case) -> Result<Option<Sum<Script>>> {
        let mut state = self.state();
        if let Some(heaps) = state.openings.get(case) {
            return Ok(Some(Sum::new(self.clone(), heaps.iter().copied())));
        }
        let mut text = String::new();
        state.format.write_case(case, &mut text);
        let Some(mut reply) = state.ask("start", text.replace('\n', " ").trim())? else {
            return Ok(None);
        };
        ensure!(
            reply.len() == 1,
            "the rules must answer `start` with one `to` line, not {}",
            reply.len()
        );
        let (_, heaps) = reply.remove(0);
        state.openings.insert(case.clone(), heaps.clone());
        (state.footprint, state.unpaid) =
            (state.footprint + 2 + case.size() / 2, state.unpaid + REQUEST);
        Ok(Some(Sum::new(self.clone(), heaps)))
    }

    fn take_cost(&self) -> Work {
        std::mem::take(&mut self.state().unpaid)
    }

    fn footprint(&self) -> usize {
        self.state().footprint
    }

    fn forget(&self) {
        let mut state = self.state();
        state.positions.clear();
        state.openings.clear();
        state.footprint = 0;
    }
}

impl HeapGame for Script {
    fn moves(&self, heap: Heap) -> impl Iterator<Item = Move<impl IntoIterator<Item = Heap>>> {
        let moves =
            self.state().positions[heap as usize].clone().expect("fetched before it is moved in");
        (0..moves.len()).map(move |index| Move { to: moves[index].1.clone(), gain: moves[index].0 })
    }

    /// Only as far as is known, since asking could take a long time.
    fn is_spent(&self, heap: Heap) -> bool {
        self.state().positions[heap as usize].as_ref().is_some_and(|moves| moves.is_empty())
    }

    fn show(&self, heaps: &[Heap]) -> String {
        let state = self.state();
        let mut shown: Vec<&str> = heaps.iter().map(|&heap| visible(state.text(heap))).collect();
        shown.sort_by(|a, b| natord::compare(a, b));
        join(shown, " ")
    }

    fn fetch(&self, heaps: &[Heap]) -> Result<Option<Work>> {
        let (mut state, mut work) = (self.state(), 0);
        for &heap in heaps {
            if state.positions[heap as usize].is_none() {
                let text = state.text(heap).to_owned();
                let Some(moves) = state.ask("moves", &text)?.filter(|_| work < MOST_AT_ONCE) else {
                    return Ok(None);
                };
                work += REQUEST + LINE * moves.len() as Work;
                state.footprint += moves.len() / 2;
                state.positions[heap as usize] = Some(moves.into());
            }
        }
        Ok(Some(work))
    }

    fn as_input(&self, heaps: &[Heap]) -> Result<Option<String>> {
        let mut state = self.state();
        let parts = join(heaps.iter().map(|&heap| state.text(heap)), " | ");
        let reply =
            state.link.ask("input", &parts, |line| line.strip_prefix("case ").map(String::from))?;
        Ok(reply.and_then(|mut cases| cases.pop()))
    }
}
