//! The smaller inputs that are worth trying: fewer cases, then fewer rows, then lower values.
//! Fewer rows come first, even if the values that are left must grow.

use std::iter::{once, successors};
use std::ops::Range;

use anyhow::Result;

use super::edit::Cut;
use super::{Case, Field, FieldId, Format, Int, Role, count, rescale};

type Cases<'a> = Box<dyn Iterator<Item = Case> + 'a>;
type Pass = for<'a> fn(&'a Format, &'a Case) -> Cases<'a>;

/// Ranks cost few runs and may spare many, so they are tried both before and after rows are dropped.
/// Lower values often let more rows go, which is tried before the many pairs of values are.
const PASSES: [Pass; 13] = [
    flatten_long,
    rank,
    halve_and_grow,
    drop_runs,
    rank,
    drop_and_grow,
    drop_two,
    drop_odd_runs,
    shorten_rows,
    lower_all,
    lower_one,
    drop_runs,
    lower_two,
];
/// Values are lowered singly, and in pairs, only among the first and last few of each field.
const SINGLES: usize = 32;
const PAIRS: usize = 6;
/// Any two things are dropped together only among the first and last few.
const DROPPED_PAIRS: usize = 12;
/// Up to this length every run of each width is cut, and beyond it only a few at each end.
const SHORT: usize = 64;
const RUNS_OF_A_LONG_LIST: usize = 4;
/// Each run on a case of this many values is dear, and more so if they are large.
const LONG: usize = 10_000;
/// With more cases than this left, the fault lies in their number and not in any one of them.
const FEW_CASES: usize = 8;

/// A smaller input that the format allows.
pub struct Candidate {
    pub cases: Vec<Case>,
    /// The one case that is new, if the others have not only been dropped.
    pub changed: Option<usize>,
}

impl Format {
    /// Shrinks while `first_failing` finds a failing input among the candidates that it is offered.
    /// They come boldest first, and lazily, so it may try them one by one or many in a run. What it
    /// gives back must be [lighter](Self::is_lighter) than the input before.
    pub fn shrink(
        &self,
        mut cases: Vec<Case>,
        mut first_failing: impl FnMut(&mut dyn Iterator<Item = Candidate>) -> Result<Option<Vec<Case>>>,
    ) -> Result<Vec<Case>> {
        loop {
            let before = self.weight(&cases);
            while let Some(fewer) = { first_failing(&mut drop_cases(&cases))? } {
                cases = fewer;
            }
            let changeable = if cases.len() <= FEW_CASES { cases.len() } else { 0 };
            for index in 0..changeable {
                for pass in PASSES {
                    while let Some(smaller) =
                        { first_failing(&mut self.changed(&cases, index, pass))? }
                    {
                        cases = smaller;
                    }
                }
            }
            if self.weight(&cases) == before {
                return Ok(cases);
            }
        }
    }

    /// Whether going from `before` to `after` is a step of shrinking, and keeps to the sums.
    pub fn is_lighter(&self, after: &[Case], before: &[Case]) -> bool {
        self.weight(after) < self.weight(before) && self.keeps_sums(after)
    }

    fn changed<'a>(
        &'a self,
        cases: &'a [Case],
        index: usize,
        pass: Pass,
    ) -> impl Iterator<Item = Candidate> + 'a {
        let weight = self.weight(&cases[index..=index]);
        let legal = pass(self, &cases[index]).filter_map(move |mut case| {
            let mut is_allowed = self.allows(&case);
            if !is_allowed {
                self.mend(&mut case);
                is_allowed = self.allows(&case);
            }
            (is_allowed && self.weight(std::slice::from_ref(&case)) < weight).then_some(case)
        });
        legal
            .map(move |case| [&cases[..index], &[case], &cases[index + 1..]].concat())
            .filter(|cases| self.keeps_sums(cases))
            .map(move |cases| Candidate { cases, changed: Some(index) })
    }

    /// Every step lowers this, so shrinking ends.
    fn weight(&self, cases: &[Case]) -> (usize, usize, Int) {
        let mut distance: Int = 0;
        for (case, field) in
            cases.iter().flat_map(|case| self.fields.iter().map(move |field| (case, field)))
        {
            let simplest = field.simplest();
            distance +=
                field.values(case).iter().map(|value| (value - simplest).abs()).sum::<Int>();
        }
        (cases.len(), cases.iter().map(Case::size).sum(), distance)
    }
}

/// Runs to cut from a sequence, longest first.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widest = (length.next_power_of_two() / 2).max(1);
    let widths = successors(Some(widest), |&width| (width > 1).then_some(width / 2));
    let tried = if length <= SHORT { SHORT } else { RUNS_OF_A_LONG_LIST };
    widths.flat_map(move |width| {
        let runs = ends(length.div_ceil(width), tried).rev();
        runs.map(move |run| run * width..length.min((run + 1) * width))
    })
}

/// At most `most` places of a sequence, half from each end.
fn ends(length: usize, most: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
    let head = length.min(most / 2);
    (0..head).chain(length.saturating_sub(most / 2).max(head)..length)
}

fn pairs<T: Copy>(items: impl Iterator<Item = T> + Clone) -> impl Iterator<Item = [T; 2]> {
    let later = items.clone().enumerate();
    later.flat_map(move |(before, b)| items.clone().take(before).map(move |a| [a, b]))
}

fn drop_cases(cases: &[Case]) -> impl Iterator<Item = Candidate> {
    runs(cases.len()).filter(|run| run.len() < cases.len()).map(|run| Candidate {
        cases: [&cases[..run.start], &cases[run.end..]].concat(),
        changed: None,
    })
}

/// Drops runs of items, rows, columns, vertices or edges.
fn drop_runs<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    Box::new(format.counts().flat_map(move |size| {
        runs(count(format.fields[size].at(case, 0))).flat_map(move |places| {
            let cut = Cut::new(size, places);
            let shorter = format.without(case, &cut);
            let mut renumbered = shorter.clone();
            format.renumber(&mut renumbered, &cut);
            let others = [renumbered, folded(format, case, &cut, shorter.clone())];
            let others = others.map(|other| (other != shorter).then_some(other));
            once(shorter).chain(others.into_iter().flatten())
        })
    }))
}

/// A losing position rarely survives a cut, unless a neighbour takes over the XOR of what went.
fn folded(format: &Format, case: &Case, cut: &Cut, mut shorter: Case) -> Case {
    let lists =
        format.tables_in(None).filter(|table| table.rows == super::Expression::field(cut.size));
    let fields = lists.flat_map(|table| format.columns(table));
    for field in fields.filter(|field| field.role == Role::Value && field.width.is_none()) {
        if let Some(heir) =
            field.values_mut(&mut shorter).get_mut(cut.places.start.saturating_sub(1))
        {
            field.values(case)[cut.places.clone()].iter().for_each(|value| *heir ^= value);
        }
    }
    shorter
}

/// For a failure that needs a large total, before many runs are spent on dropping rows in vain.
fn halve_and_grow<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    let halves = format.counts().filter_map(move |size| without_ends(format, case, size).next());
    Box::new(halves.flat_map(move |shorter| grown(format, case, shorter)))
}

fn drop_and_grow<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    let fewer_rows = format.counts().flat_map(move |size| without_ends(format, case, size));
    let shorter = fewer_rows.chain(shorten_rows(format, case));
    Box::new(shorter.flat_map(move |shorter| grown(format, case, shorter)))
}

/// Drops the last or the first half of what a size counts, then a quarter, and so on.
fn without_ends<'a>(format: &'a Format, case: &'a Case, size: FieldId) -> Cases<'a> {
    let length = count(format.fields[size].at(case, 0));
    let widths = successors(Some(length / 2), |width| Some(width / 2)).take_while(|&it| it > 0);
    let ends = widths.flat_map(move |width| [length - width..length, 0..width]);
    Box::new(ends.map(move |places| format.without(case, &Cut::new(size, places))))
}

/// Ways for the values of `shorter` to make up for those that went.
fn grown<'a>(format: &'a Format, case: &'a Case, shorter: Case) -> Cases<'a> {
    // Values that are no larger than ranks do not owe the failure to their size.
    let is_large = format.magnitude(case) > case.size() as Int;
    // Nor do those far below their bound, and at the bound they may be out of every reference's reach.
    let is_near_bound = |field: &&Field| {
        let total: Int = field.values(case).iter().map(|value| value.abs()).sum();
        total > field.magnitude(&[*field.widest.start(), *field.widest.end()]).isqrt()
    };
    let mut ways = Vec::new();
    if is_large {
        ways.push(rescale::with_totals_of(format, case, shorter.clone()));
        for fields in groups(format) {
            if fields.iter().filter(|field| field.role == Role::Value).any(is_near_bound) {
                ways.push(rescale::extremes(&fields, &shorter));
                ways.push(rescale::top_ranks(&fields, &shorter));
            }
        }
    }
    ways.dedup();
    Box::new(ways.into_iter())
}

/// Drops any two things at once, which keeps a parity, a palindrome or a pair of equal heaps whole.
fn drop_two<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    Box::new(format.counts().flat_map(move |size| {
        let places = ends(count(format.fields[size].at(case, 0)), DROPPED_PAIRS);
        pairs(places).filter_map(move |[first, second]| {
            let shorter = format.without(case, &Cut::new(size, second..second + 1));
            let cut = Cut::new(size, first..first + 1);
            format.is_whole(&shorter).then(|| format.without(&shorter, &cut))
        })
    }))
}

/// A condition such as `n % 3 == 0` may allow none of the usual cuts, whose widths are powers of two.
fn drop_odd_runs<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    let sizes = format.counts().filter(|&size| format.conditions.depend_on(size));
    Box::new(sizes.flat_map(move |size| {
        let length = count(format.fields[size].at(case, 0));
        let widths = ends(length, 2 * DROPPED_PAIRS).rev().filter(|width| !width.is_power_of_two());
        let runs = widths.flat_map(move |width| {
            ends(length - width + 1, RUNS_OF_A_LONG_LIST).map(move |start| start..start + width)
        });
        runs.map(move |places| format.without(case, &Cut::new(size, places)))
    }))
}

/// Shortens the rows that give their own length.
fn shorten_rows<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    let lengths = format.fields.iter().enumerate();
    let lengths = lengths.filter(|(_, field)| field.role == Role::Size && field.is_column());
    Box::new(lengths.flat_map(move |(size, field)| {
        let lengths = field.values(case);
        ends(lengths.len(), SINGLES).flat_map(move |row| {
            runs(count(lengths[row]))
                .map(move |places| format.without(case, &Cut { size, row, places }))
        })
    }))
}

/// A way to lower a value, which can be applied to one, two or all values alike.
#[derive(Clone, Copy)]
enum Lower {
    /// To this far above the simplest value.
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

    /// Steps that keep the remainder by every number up to 8, on which many answers turn.
    fn by_periods(value: Int) -> impl Iterator<Item = Self> {
        const PERIOD: Int = 840;
        let doublings = (value.abs() / PERIOD).checked_ilog2().map_or(0, |most| most + 1);
        (0..doublings).rev().map(|doubling| Self::Subtract(PERIOD << doubling))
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

/// One value of a case: its field, and its index among the field's values.
type Place<'a> = (&'a Field, usize);

fn places<'a>(
    fields: impl Iterator<Item = &'a Field> + Clone,
    case: &'a Case,
    most: usize,
) -> impl Iterator<Item = Place<'a>> + Clone {
    fields.flat_map(move |field| {
        ends(field.values(case).len(), most).map(move |index| (field, index))
    })
}

fn lowered(case: &Case, places: &[Place], lower: Lower) -> Case {
    let mut case = case.clone();
    for &(field, index) in places {
        lower.apply(field, &mut field.values_mut(&mut case)[index]);
    }
    case
}

/// The boldest ways to lower all of a long case, which make every later run cheaper.
fn flatten_long<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    const BOLDEST: usize = 5;
    Box::new(lower_all(format, case).take(if case.size() >= LONG { BOLDEST } else { 0 }))
}

/// The fields whose values are changed alike: all the quantities, and then each column by itself.
fn groups(format: &Format) -> impl Iterator<Item = Vec<&Field>> {
    let values: Vec<&Field> = format.value_fields().collect();
    let columns = format.free_fields().filter(|field| field.is_column()).map(|field| vec![field]);
    let is_alone = values.len() == 1 && format.free_fields().count() == 1;
    once(values).chain(columns.filter(move |_| !is_alone))
}

/// For a failure that depends only on how the values compare.
fn rank<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    Box::new(groups(format).flat_map(move |fields| {
        let mut ways = vec![rescale::ranks(&fields, case)];
        if fields.iter().all(|field| field.role == Role::Value) {
            ways.push(rescale::signed_ranks(&fields, case));
        }
        ways.dedup();
        ways
    }))
}

fn lower_all<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    Box::new(groups(format).flat_map(move |fields| {
        let greatest = fields.iter().map(|field| field.magnitude(field.values(case))).max();
        let all: Vec<Place> = places(fields.into_iter(), case, usize::MAX).collect();
        let count = all.len();
        let all_but_one = [0..count.saturating_sub(1), count.min(1)..count];
        let ways = Lower::boldest_first(greatest.unwrap_or(0)).map(move |lower| (0..count, lower));
        let ways = all_but_one.map(|some| (some, Lower::To(0))).into_iter().chain(ways);
        ways.map(move |(some, lower)| lowered(case, &all[some], lower))
    }))
}

fn lower_one<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    Box::new(places(format.free_fields(), case, SINGLES).flat_map(move |(field, index)| {
        let value = field.values(case)[index];
        Lower::boldest_first(value)
            .chain(Lower::by_periods(value))
            .map(move |lower| lowered(case, &[(field, index)], lower))
    }))
}

fn lower_two<'a>(format: &'a Format, case: &'a Case) -> Cases<'a> {
    Box::new(pairs(places(format.free_fields(), case, PAIRS)).flat_map(move |pair| {
        let [a, b] = pair.map(|(field, index)| field.values(case)[index]);
        let least = a.min(b);
        // These keep the XOR of the two, or their difference.
        let together =
            [Lower::Flip(least ^ 1), Lower::Flip((a & b) & !1), Lower::Subtract(least - 1)];
        let ways = together.into_iter().chain(Lower::boldest_first(least));
        ways.map(move |lower| lowered(case, &pair, lower))
    }))
}
