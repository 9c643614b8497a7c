//! Every line of play that the opponent has, on one small case after another.
//!
//! The lines depend on the solution's moves, so they are found by playing. A line is the options
//! that the opponent takes, with the first one wherever it says no more. Playing it shows which
//! other options there were, and each of those begins a line of the next round.

use crate::reference::Answered;

/// A choice among more options than this is tried on only so many.
const WIDEST_FORK: u64 = 64;

#[derive(Default)]
pub struct Lines {
    case: Option<Answered>,
    next_round: Vec<Vec<u64>>,
    /// How many lines of this round have not been played.
    unplayed: usize,
    has_skipped: bool,
    /// How many cases, from the smallest on, have had every line.
    pub whole_cases: usize,
    pub runs: usize,
}

impl Lines {
    /// The case and at most `most` of its lines. The rounds end with one that is not played out.
    pub fn round<E>(
        &mut self,
        most: usize,
        next_case: impl FnOnce() -> Result<Option<Answered>, E>,
    ) -> Result<Option<(Answered, Vec<Vec<u64>>)>, E> {
        if self.unplayed > 0 {
            return Ok(None);
        }
        if self.next_round.is_empty() {
            self.whole_cases += usize::from(self.case.take().is_some() && !self.has_skipped);
            self.case = next_case()?;
            self.next_round.push(Vec::new());
        }
        let mut lines = std::mem::take(&mut self.next_round);
        self.unplayed = lines.len();
        // They were found in the order in which parallel runs ended.
        lines.sort();
        lines.truncate(most);
        Ok(self.case.clone().filter(|_| most > 0).map(|case| (case, lines)))
    }

    /// `forks` has the number of options at each choice of that line.
    pub fn played(&mut self, line: &[u64], forks: &[u64]) {
        self.unplayed -= 1;
        self.runs += 1;
        for (depth, &options) in forks.iter().enumerate().skip(line.len()) {
            self.has_skipped |= options > WIDEST_FORK;
            for option in 1..options.min(WIDEST_FORK) {
                let mut branch = line.to_vec();
                branch.resize(depth, 0);
                branch.push(option);
                self.next_round.push(branch);
            }
        }
    }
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
