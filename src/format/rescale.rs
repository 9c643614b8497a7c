//! Changing the size of a case's values, while keeping their order or their total. The results may
//! break a bound.

use super::{Case, Field, Format, Int, clamp};

/// The different values of some fields, in order.
fn levels(fields: &[&Field], case: &Case) -> Vec<Int> {
    let mut levels: Vec<Int> = fields.iter().flat_map(|it| it.values(case)).copied().collect();
    levels.sort_unstable();
    levels.dedup();
    levels
}

/// Each value becomes `first` plus its place among the levels.
fn ranked(fields: &[&Field], case: &Case, levels: &[Int], first: Int) -> Case {
    mapped(fields, case, |_, value| first + levels.partition_point(|&level| level < value) as Int)
}

fn mapped(fields: &[&Field], case: &Case, new: impl Fn(&Field, Int) -> Int) -> Case {
    let mut case = case.clone();
    for field in fields {
        field.values_mut(&mut case).iter_mut().for_each(|value| *value = new(field, *value));
    }
    case
}

/// The greatest value that the first of so many levels can have.
fn highest_start(fields: &[&Field], levels: &[Int]) -> Int {
    fields.iter().map(|field| *field.widest.end()).min().unwrap_or(0) + 1 - levels.len() as Int
}

/// The simplest values that compare as these do.
pub fn ranks(fields: &[&Field], case: &Case) -> Case {
    let levels = levels(fields, case);
    let simplest = fields.iter().map(|field| field.simplest()).max().unwrap_or(0);
    ranked(fields, case, &levels, simplest.min(highest_start(fields, &levels)))
}

/// The same, where each also keeps its sign.
pub fn signed_ranks(fields: &[&Field], case: &Case) -> Case {
    let mut levels = levels(fields, case);
    let negatives = levels.partition_point(|&level| level < 0);
    levels.insert(negatives, 0);
    levels.dedup();
    ranked(fields, case, &levels, -(negatives as Int))
}

/// The greatest values that compare as these do, so that they stay distinct or sorted.
pub fn top_ranks(fields: &[&Field], case: &Case) -> Case {
    let levels = levels(fields, case);
    ranked(fields, case, &levels, highest_start(fields, &levels))
}

/// Each value at the bound on its side of zero.
pub fn extremes(fields: &[&Field], case: &Case) -> Case {
    let bound = |field: &Field, value| match value {
        ..0 => *field.widest.start(),
        _ => *field.widest.end(),
    };
    mapped(fields, case, bound)
}

/// What each column has lost of its total goes to the values that are left, from the last one back.
pub fn with_totals_of(format: &Format, case: &Case, mut shorter: Case) -> Case {
    for field in format.value_fields().filter(|field| field.is_column()) {
        let total = |case: &Case| field.values(case).iter().sum::<Int>();
        let mut lost = total(case) - total(&shorter);
        let extent = format.extent(field, &shorter);
        for value in field.values_mut(&mut shorter).iter_mut().rev() {
            let grown = clamp(*value + lost, &extent);
            lost -= grown - *value;
            *value = grown;
        }
    }
    shorter
}
