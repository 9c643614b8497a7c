//! `lines`: every line of play that the opponent has, on one small case after another.
//!
//! The lines depend on the solution's moves, so they are found by playing. A line is the options
//! that the opponent takes, with the first one wherever it says no more. Playing it shows which
//! other options there were, and each of those begins a line of the next round.

use anyhow::Result;

use super::plan::Plan;
use super::settings::Extent;
use super::stage::{Inputs, Stage};
use crate::clock::{Timer, Who};
use crate::lab::{Examiner, Feedback, Input, Lab, Submission, ready};
use crate::problem::Opponent;
use crate::reference::{Answered, Evidence};

pub const STAGE: Stage = Stage {
    judges: false,
    plays: true,
    evidence: Evidence::Oracle,
    ..Stage::new("lines", Inputs::Guided(search))
};

/// The stage has half as long as `sweep` and `random` together, and at least this many runs.
const FEWEST: usize = 100;
/// A choice among more options than this is tried on only so many.
const WIDEST_FORK: u64 = 64;
/// A round's lines have at most this many choices together, since a long game has very many.
const MOST_CHOICES: usize = 1 << 21;

type Line = Vec<u64>;
/// A line that was played, and the number of options at each of its choices.
type PlayedLine = (Line, Vec<u64>);

fn search(plan: &Plan, lab: &mut Lab) -> Result<()> {
    let problem = plan.generator.problem;
    let (most, timer) = match plan.extent {
        Extent::Time(time) => (usize::MAX, Timer::of(time / 2)),
        Extent::Cases(count) => (FEWEST.max(count / 2), Timer::start()),
    };
    let goes_on =
        move |runs| (runs < FEWEST || !timer.is_over()) && !problem.clock.stops(Who::Referee);
    let mut cases = plan.generator.sweep();
    let mut lines = Lines::default();
    loop {
        let runs = lines.runs;
        let most = if goes_on(runs) && !lab.is_late() { most - runs } else { 0 };
        let Some((case, round)) = lines.round(most, || cases.next().transpose())? else { break };
        let games = (round.into_iter().zip(runs..)).take_while(|&(_, runs)| goes_on(runs));
        let tasks = games.map(|(line, _)| {
            let batch = vec![case.clone()];
            Ok(ready(move || Input::of(problem, batch).against(&Opponent::Line(line))))
        });
        let hear = |Feedback { input, .. }: &Feedback| {
            if let Opponent::Line(line) = &input.opponent {
                lines.played(line, &input.course.forks);
            }
        };
        if let Some(failed) = lab.try_all(tasks, &Submission::attempt, hear)? {
            // Every smaller case has had all its lines.
            return Examiner(plan.generator).reject_as_it_is(lab, failed.into());
        }
    }
    match lines.whole_cases {
        0 => {}
        1 => plan.note("Every line of play was tried on the smallest case.".into()),
        many => plan.note(format!("Every line of play was tried on the {many} smallest cases.")),
    }
    Ok(())
}

#[derive(Default)]
struct Lines {
    case: Option<Answered>,
    last_round: Vec<PlayedLine>,
    /// Whether lines were left out of the last round, and how many of the others were not played.
    is_cut: bool,
    unplayed: usize,
    has_skipped: bool,
    /// How many cases, from the smallest on, have had every line.
    whole_cases: usize,
    runs: usize,
}

impl Lines {
    /// The case and at most `most` of its lines. The rounds end with one that is not played out.
    fn round<E>(
        &mut self,
        most: usize,
        next_case: impl FnOnce() -> Result<Option<Answered>, E>,
    ) -> Result<Option<(Answered, Vec<Line>)>, E> {
        if self.is_cut || self.unplayed > 0 {
            return Ok(None);
        }
        let mut played = std::mem::take(&mut self.last_round);
        // They are in the order in which parallel runs ended.
        played.sort();
        let mut branches = played.iter().flat_map(branches).peekable();
        let mut lines = Vec::new();
        if branches.peek().is_none() {
            self.whole_cases += usize::from(self.case.take().is_some() && !self.has_skipped);
            self.case = next_case()?;
            lines.push(Vec::new());
        }
        let mut choices = 0;
        while let Some(line) = branches.next_if(|_| lines.len() < most && choices < MOST_CHOICES) {
            choices += line.len();
            lines.push(line);
        }
        self.is_cut = branches.peek().is_some();
        self.unplayed = lines.len();
        Ok(self.case.clone().filter(|_| most > 0).map(|case| (case, lines)))
    }

    /// `forks` has the number of options at each choice of that line.
    fn played(&mut self, line: &[u64], forks: &[u64]) {
        self.unplayed -= 1;
        self.runs += 1;
        self.has_skipped |= forks.iter().any(|&options| options > WIDEST_FORK);
        self.last_round.push((line.to_vec(), forks.to_vec()));
    }
}

/// The lines that part from this one where it had taken first options.
fn branches((line, forks): &PlayedLine) -> impl Iterator<Item = Line> {
    forks.iter().enumerate().skip(line.len()).flat_map(move |(depth, &options)| {
        (1..options.min(WIDEST_FORK)).map(move |option| {
            let mut branch = line.clone();
            branch.resize(depth, 0);
            branch.push(option);
            branch
        })
    })
}

#[test]
fn a_long_game_gives_a_round_of_bounded_size() {
    let mut lines = Lines::default();
    let case = || Ok::<_, ()>(Some(Answered::unknown(Default::default())));
    lines.round(usize::MAX, case).unwrap();
    lines.played(&[], &[WIDEST_FORK; 100_000]);
    let (_, round) = lines.round(usize::MAX, case).unwrap().unwrap();
    assert!(round.iter().map(Vec::len).sum::<usize>() < 2 * MOST_CHOICES);
    round.iter().for_each(|line| lines.played(line, &[]));
    assert!(lines.round(usize::MAX, case).unwrap().is_none() && lines.whole_cases == 0);
}

#[test]
fn every_line_of_an_uneven_tree_is_played_once() {
    // Each choice is among as many options as the one before it took, beginning with four.
    let play = |line: &[u64]| {
        let (mut taken, mut forks) = (Vec::new(), vec![4]);
        while let Some(1..) = forks.last() {
            taken.push(line.get(taken.len()).copied().unwrap_or(0));
            forks.extend(taken.last());
        }
        forks.pop();
        (taken, forks)
    };
    let mut lines = Lines::default();
    let mut case = Some(Answered::unknown(Default::default()));
    let mut games = Vec::new();
    while let Some((_, round)) = lines.round(99, || Ok::<_, ()>(case.take())).unwrap() {
        for line in round {
            let (taken, forks) = play(&line);
            lines.played(&line, &forks);
            games.push(taken);
        }
    }
    games.sort();
    let all: [&[u64]; 8] =
        [&[0], &[1, 0], &[2, 0], &[2, 1, 0], &[3, 0], &[3, 1, 0], &[3, 2, 0], &[3, 2, 1, 0]];
    assert_eq!(games, all);
    assert_eq!(lines.whole_cases, 1);
}
