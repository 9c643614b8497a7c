//! What a program does on an input: the blocks that it runs, and the numbers that it works with.
//!
//! A traced build writes records of four native 64-bit numbers: a kind, a site in the program, and
//! two values. No verdict rests on one of its runs.

mod sites;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use super::build::Program;
use super::exec::{End, Job, Limits, NamedFiles, Runner, output_file};
use super::quick::QuickRuns;
use sites::Sites;

const FILE: &str = "judge-trace";
/// Its own count ends a run long before this, unless the time goes in a library.
const LONGEST: Duration = Duration::from_secs(1);
/// In Python a site is a step from one line to another, which is in its low bits.
const LINE_BITS: u32 = 20;
const BLOCKS_A_MICROSECOND: u64 = 120;
const PYTHON_START_UP: u64 = 3000;
const BLOCK: i64 = 0;
const COMPARISON: i64 = 1;
const LINE: i64 = 2;
const CUT: i64 = 3;
const PEAK: i64 = 4;

pub struct Tracer {
    job: Job,
    quick: QuickRuns,
    /// Python needs none.
    sites: Option<Sites>,
    _program: Program,
}

#[derive(Default)]
pub struct Trace {
    pub blocks: Vec<Block>,
    /// What the source's comparisons came closest with, where they never met equal numbers.
    pub near_misses: Vec<[i64; 2]>,
    /// For each sum or product, and for the depth of calls: its site, and the greatest part of its
    /// limit that it reached.
    pub peaks: Vec<(i64, f64)>,
    /// The lines that have code, where the run tells them.
    lines: Vec<usize>,
    /// Whether it was stopped for taking too many steps.
    pub is_cut: bool,
}

pub struct Block {
    pub site: i64,
    /// Nothing for a library's.
    pub line: Option<usize>,
    pub count: u64,
    /// Its part of the run's time, in any unit.
    weight: u64,
}

impl Tracer {
    /// In microseconds: a trace that is no longer cheap, and an eighth of the way to being cut.
    pub const LONG: u64 = 12_500;

    /// `plain` is the job of the usual build.
    pub fn new(program: Program, plain: &Job) -> Result<Self> {
        let mut job = program.job(Limits { time: LONGEST, ..plain.limits });
        // The trace stands for the output, which goes nowhere.
        job.files = NamedFiles { inputs: plain.files.inputs.clone(), outputs: vec![FILE.into()] };
        job.env.push(("OUTPUT_PATH".into(), "unread".into()));
        let is_native = job.command.len() == 1;
        let sites = is_native.then(|| Sites::of(&job, &program.sources[0])).transpose()?;
        Ok(Self {
            quick: QuickRuns::new(&program, &job),
            job: job.cheap(),
            sites,
            _program: program,
        })
    }

    /// Nothing if the run crashes, or does not end.
    pub fn trace(&self, runner: &mut dyn Runner, input: &[u8]) -> Result<Option<Trace>> {
        let run = match self.quick.run_within(input, LONGEST) {
            Some(run) => run,
            None => output_file::run(runner, &self.job, input)?,
        };
        Ok((run.end == End::Exited(0)).then(|| self.read(&run.stdout)).flatten())
    }

    /// Nothing for the output of a program that left before its trace was saved.
    fn read(&self, bytes: &[u8]) -> Option<Trace> {
        let numbers: Vec<i64> =
            bytes.as_chunks().0.iter().map(|&it| i64::from_ne_bytes(it)).collect();
        let mut trace = Trace::default();
        for &[kind, site, first, second] in numbers.as_chunks().0 {
            let line = match &self.sites {
                Some(sites) => sites.lines.get(&site).copied(),
                None => Some(site as usize % (1 << LINE_BITS)),
            };
            match kind {
                BLOCK => trace.blocks.push(Block {
                    site,
                    line,
                    count: first as u64,
                    weight: second as u64,
                }),
                COMPARISON if line.is_none() || first == second => {}
                COMPARISON => trace.near_misses.push([first, second]),
                LINE => trace.lines.push(site as usize),
                PEAK => trace.peaks.push((site, first as f64 / second as f64)),
                CUT => trace.is_cut = true,
                _ => return None,
            }
        }
        (!trace.blocks.is_empty()).then_some(trace)
    }

    /// About how many microseconds a run took, by its count of steps.
    pub fn micros(&self, trace: &Trace) -> u64 {
        let steps: u64 = trace.blocks.iter().map(|block| block.count).sum();
        if self.sites.is_some() {
            steps / BLOCKS_A_MICROSECOND
        } else {
            PYTHON_START_UP + steps / 2
        }
    }

    /// The lines of the source that have code. Any trace will do.
    pub fn lines(&self, trace: &Trace) -> BTreeSet<usize> {
        let of_blocks = self.sites.iter().flat_map(|sites| &sites.lines_of_blocks);
        of_blocks.chain(&trace.lines).copied().collect()
    }

    /// The line that took most of a run on an input of this length. Nothing where no line stands
    /// out, as when the time went in a library.
    pub fn hot_line(&self, trace: &Trace, length: usize) -> Option<usize> {
        /// A line runs up to so many blocks of a library each time, and so often for an item of the input.
        const USUAL: u64 = 16;
        let mut weights = BTreeMap::new();
        for block in &trace.blocks {
            let heaviest = weights.entry(block.line).or_insert(0);
            *heaviest = block.weight.max(*heaviest);
        }
        let library = weights.remove(&None).unwrap_or(0);
        let total: u64 = weights.values().sum();
        let (line, weight) = weights.into_iter().max_by_key(|&(_, weight)| weight)?;
        let stands_out = match self.sites {
            Some(_) => weight * USUAL >= library && weight >= USUAL * length as u64,
            None => 3 * weight >= total,
        };
        line.filter(|_| stands_out)
    }
}
