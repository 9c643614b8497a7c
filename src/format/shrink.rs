//! Shrinking an input: fewer cases, then shorter lists, then lower values.

use std::iter::{once, successors};
use std::ops::Range;

use super::{Case, Field, Format, Int, Items};

type Candidates<'a, T> = Box<dyn Iterator<Item = T> + 'a>;
type Pass = for<'a> fn(&'a Format, &'a Case) -> Candidates<'a, Case>;

const PASSES: [Pass; 4] = [drop_elements, lower_all, lower_one, lower_two];
/// Values are lowered singly, and in pairs, only among the first and last few.
const SINGLES: usize = 32;
const PAIRS: usize = 6;
/// With more cases than this left, the fault lies in their number and not in any one of them.
const FEW_CASES: usize = 8;

impl Format {
    /// Shrinks while `first_failing` picks one of the smaller valid inputs that it is offered.
    /// They come boldest first, and lazily, so it may try them one by one or many in a run.
    pub fn shrink(
        &self,
        mut cases: Vec<Case>,
        mut first_failing: impl FnMut(&mut dyn Iterator<Item = Vec<Case>>) -> Option<Vec<Case>>,
    ) -> Vec<Case> {
        loop {
            let before = self.weight(&cases);
            while let Some(fewer) = { first_failing(&mut drop_cases(&cases)) } {
                cases = fewer;
            }
            let count = Some(cases.len()).filter(|&count| count <= FEW_CASES);
            for index in 0..count.unwrap_or(0) {
                for pass in PASSES {
                    while let Some(smaller) =
                        { first_failing(&mut self.changed(&cases, index, pass)) }
                    {
                        cases = smaller;
                    }
                }
            }
            if self.weight(&cases) == before {
                return cases;
            }
        }
    }

    fn changed<'a>(
        &'a self,
        cases: &'a [Case],
        index: usize,
        pass: Pass,
    ) -> impl Iterator<Item = Vec<Case>> + 'a {
        let weight = self.weight(&cases[index..=index]);
        pass(self, &cases[index])
            .filter(move |case| {
                self.weight(std::slice::from_ref(case)) < weight && self.allows(case)
            })
            .map(move |case| [&cases[..index], &[case], &cases[index + 1..]].concat())
    }

    /// Every step lowers this, so shrinking ends.
    fn weight(&self, cases: &[Case]) -> (usize, usize, Int) {
        let distance = |case| {
            self.value_fields().flat_map(move |field| {
                field.values(case).iter().map(|value| (value - field.simplest()).abs())
            })
        };
        (cases.len(), cases.iter().map(Case::size).sum(), cases.iter().flat_map(distance).sum())
    }
}

/// Runs to cut from a sequence, longest first. Of the many short ones, a few at each end.
fn cuts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths =
        successors(Some((length.next_power_of_two() / 2).max(1)), |&width| Some(width / 2));
    let runs = widths.take_while(|&width| width > 0).flat_map(move |width| {
        let count = length.div_ceil(width);
        let tried = if length <= 64 { 64 } else { 4 };
        ends(count, tried).rev().map(move |run| run * width..length.min((run + 1) * width))
    });
    // Removing one of two equal values changes the outcome, so short lists also lose pairs at odd places.
    runs.chain((1..length.min(16)).step_by(2).map(move |start| start..length.min(start + 2)))
}

fn ends(length: usize, most: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
    let head = length.min(most / 2);
    (0..head).chain(length.saturating_sub(most / 2).max(head)..length)
}

fn drop_cases(cases: &[Case]) -> impl Iterator<Item = Vec<Case>> {
    cuts(cases.len())
        .filter(|cut| cut.len() < cases.len())
        .map(|cut| [&cases[..cut.start], &cases[cut.end..]].concat())
}

fn drop_elements<'a>(format: &'a Format, case: &'a Case) -> Candidates<'a, Case> {
    Box::new(format.lengths().flat_map(move |(length, _)| {
        cuts(format.number(case, length) as usize).flat_map(move |cut| {
            let shorter = format.without(case, length, cut.clone());
            // A losing position rarely survives a cut, unless a neighbour takes over its XOR.
            let mut folded = shorter.clone();
            for list in format.lists_sized_by(length).filter(|list| list.items == Items::Any) {
                if let Some(heir) = folded.lists[list.slot].get_mut(cut.start.saturating_sub(1)) {
                    case.lists[list.slot][cut.clone()].iter().for_each(|value| *heir ^= value);
                }
            }
            let folded = (folded != shorter).then_some(folded);
            once(shorter).chain(folded)
        })
    }))
}

/// A way to lower a value, which can be applied to one, two or all values alike.
#[derive(Clone, Copy)]
enum Lower {
    To(Int),
    Shift(u32),
    KeepBits(u32),
    Flip(Int),
    Subtract(Int),
}

impl Lower {
    fn boldest_first(value: Int) -> impl Iterator<Item = Self> + Clone {
        let bits = value.abs().max(1).ilog2() + 1;
        let doubling =
            successors(Some(1), |step| Some(step * 2)).take_while(move |&step| step < bits);
        let shifts: Vec<u32> = doubling.clone().collect();
        let powers = (0..bits).rev().map(|bit| 1 << bit);
        (0..3)
            .map(Self::To)
            .chain(doubling.map(Self::KeepBits).chain([Self::KeepBits(bits - 1)]))
            .chain(shifts.into_iter().rev().map(Self::Shift))
            .chain(powers.clone().filter(move |bit| value & bit != 0).map(Self::Flip))
            .chain(powers.filter(move |bit| value & bit == 0).map(Self::Subtract))
    }

    /// Leaves a value as it is where the change would take it out of bounds.
    fn apply(self, field: &Field, value: &mut Int) {
        let lowered = match self {
            Self::To(step) => field.simplest() + step,
            Self::Shift(bits) => (*value / (1 << bits)).max(*field.widest.start()),
            Self::KeepBits(bits) => *value % (1 << bits),
            Self::Flip(mask) => *value ^ mask,
            Self::Subtract(amount) => *value - amount * value.signum(),
        };
        if field.widest.contains(&lowered) {
            *value = lowered;
        }
    }
}

type Place<'a> = (&'a Field, usize);

fn places<'a>(
    format: &'a Format,
    case: &'a Case,
    most: usize,
) -> impl Iterator<Item = Place<'a>> + Clone {
    format.value_fields().flat_map(move |field| {
        ends(field.values(case).len(), most).map(move |index| (field, index))
    })
}

fn lowered(case: &Case, places: &[Place], lower: Lower) -> Case {
    let mut case = case.clone();
    places
        .iter()
        .for_each(|&(field, index)| lower.apply(field, &mut field.values_mut(&mut case)[index]));
    case
}

fn lower_all<'a>(format: &'a Format, case: &'a Case) -> Candidates<'a, Case> {
    let all: Vec<Place> = places(format, case, usize::MAX).collect();
    let lowers = Lower::boldest_first(format.magnitude(case));
    let all_but_one = [0..all.len().saturating_sub(1), all.len().min(1)..all.len()]
        .map(|rest| (rest, Lower::To(0)));
    let count = all.len();
    Box::new(
        all_but_one
            .into_iter()
            .chain(lowers.map(move |lower| (0..count, lower)))
            .map(move |(some, lower)| lowered(case, &all[some], lower)),
    )
}

fn lower_one<'a>(format: &'a Format, case: &'a Case) -> Candidates<'a, Case> {
    Box::new(places(format, case, SINGLES).flat_map(move |(field, index)| {
        Lower::boldest_first(field.values(case)[index])
            .map(move |lower| lowered(case, &[(field, index)], lower))
    }))
}

fn lower_two<'a>(format: &'a Format, case: &'a Case) -> Candidates<'a, Case> {
    let places = places(format, case, PAIRS);
    let pairs = places
        .clone()
        .enumerate()
        .flat_map(move |(before, a)| places.clone().take(before).map(move |b| [a, b]));
    Box::new(pairs.flat_map(move |pair| {
        let [a, b] = pair.map(|(field, index)| field.values(case)[index]);
        let least = a.min(b);
        let together =
            [Lower::Flip(least ^ 1), Lower::Flip((a & b) & !1), Lower::Subtract(least - 1)];
        together
            .into_iter()
            .chain(Lower::boldest_first(least))
            .map(move |lower| lowered(case, &pair, lower))
    }))
}
