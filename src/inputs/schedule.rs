//! Sharing effort among kinds of case. The open lane that has cost least goes next, so that dear
//! lanes cannot starve cheap ones, and each gets as far as the budget allows.

use crate::budget::Work;

/// What each lane has cost; nothing while it is closed.
pub struct Schedule(Vec<Option<Work>>);

impl Schedule {
    pub fn closed(lanes: usize) -> Self {
        Self(vec![None; lanes])
    }

    pub fn open(lanes: usize) -> Self {
        Self(vec![Some(0); lanes])
    }

    /// A closed lane starts with a guess at the cost of one try.
    pub fn admit(&mut self, lane: usize, guess: Work) {
        self.0[lane].get_or_insert(guess);
    }

    pub fn spent(&self, lane: usize) -> Work {
        self.0[lane].unwrap_or(0)
    }

    pub fn charge(&mut self, lane: usize, cost: Work) {
        self.0[lane] = Some(self.spent(lane).saturating_add(cost));
    }

    /// Forgets what the open lanes have cost, so that each has this much behind it.
    pub fn level(&mut self, spent: Work) {
        self.0.iter_mut().flatten().for_each(|own| *own = spent);
    }

    pub fn next(&self) -> Option<usize> {
        self.next_by(|_, spent| spent)
    }

    /// `turn` weighs what a lane has cost. Of equal lanes, the first goes.
    pub fn next_by<T: Ord>(&self, turn: impl Fn(usize, Work) -> T) -> Option<usize> {
        let open = self.0.iter().enumerate().filter_map(|(lane, spent)| Some((lane, (*spent)?)));
        open.min_by_key(|&(lane, spent)| turn(lane, spent)).map(|(lane, _)| lane)
    }
}

#[test]
fn open_lanes_get_equal_effort_and_closed_ones_none() {
    let mut schedule = Schedule::closed(3);
    schedule.admit(0, 0);
    schedule.admit(2, 0);
    let mut turns = [0; 3];
    for _ in 0..110 {
        let lane = schedule.next().unwrap();
        schedule.charge(lane, [1, 1, 10][lane]);
        turns[lane] += 1;
    }
    assert_eq!(turns, [100, 0, 10]);
}
