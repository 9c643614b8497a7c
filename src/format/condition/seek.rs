//! Finding a value that meets a test, where the test can rule out a whole span at once.

use crate::format::{Int, Span, point};

/// Enough to cross any span by doubling and halving, and most gaps between primes one by one.
const STEPS: usize = 600;

/// Whether some value of a span may do. For one value it is sure.
pub type Test<'a> = &'a dyn Fn(Span) -> bool;

pub enum Sought {
    Found(Int),
    /// The steps ran out here. No value before it will do.
    Reached(Int),
    Nothing,
}

/// The first value on the way from `from` to `to` that passes.
pub fn seek(from: Int, to: Int, test: Test) -> Sought {
    let between = |a: Int, b: Int| a.min(b)..=a.max(b);
    if !test(between(from, to)) {
        return Sought::Nothing;
    }
    let direction = if to < from { -1 } else { 1 };
    let (mut at, mut stride, mut is_gaining): (Int, Int, _) = (from, 1, true);
    for _ in 0..STEPS {
        let covered = stride.min(to.saturating_sub(at).saturating_abs().saturating_add(1));
        let end = at + direction * (covered - 1);
        if !test(between(at, end)) {
            if end == to {
                return Sought::Nothing;
            }
            at = end + direction;
            stride = if is_gaining { covered.saturating_mul(2) } else { covered };
            is_gaining = true;
        } else if covered == 1 {
            return Sought::Found(at);
        } else {
            (stride, is_gaining) = (covered / 2, false);
        }
    }
    Sought::Reached(at)
}

pub fn first(from: Int, to: Int, test: Test) -> Option<Int> {
    if let Sought::Found(value) = seek(from, to, test) { Some(value) } else { None }
}

/// The value of `span` that passes and is nearest to `from`; of two, the lower.
pub fn nearest(from: Int, span: &Span, test: Test) -> Option<Int> {
    let below = first(from, *span.start(), test);
    let reach = below.map_or(Int::MAX, |below| from.saturating_add(from - below - 1));
    let above = (from < reach).then(|| first(from, reach.min(*span.end()), test)).flatten();
    // A divisor, for one, may be too far to reach, but the ends of its span often do.
    let ends = || [*span.start(), *span.end()].into_iter().find(|&end| test(point(end)));
    above.or(below).or_else(ends)
}

#[test]
fn the_nearest_value_is_found_far_away_and_among_scattered_ones() {
    let span = -Int::pow(10, 30)..=Int::pow(10, 30);
    let only = |wanted: Int| move |tried: Span| tried.contains(&wanted);
    for wanted in [-Int::pow(10, 30), -5, 0, 7, 123_456_789_012_345_678_901] {
        assert_eq!(nearest(0, &span, &only(wanted)), Some(wanted));
    }
    assert_eq!(nearest(0, &(0..=9), &only(10)), None);
    let by_sevens = |tried: Span| tried.start() < tried.end() || tried.start() % 7 == 0;
    assert_eq!([10, 11].map(|from| nearest(from, &span, &by_sevens)), [Some(7), Some(14)]);
}
