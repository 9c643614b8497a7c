//! Finding where a sequence starts to repeat.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    /// The first index from which the values repeat.
    pub preperiod: usize,
    pub period: usize,
}

impl Period {
    /// The shortest period that `holds` accepts, each taken with its least preperiod.
    pub fn find(values: &[u32], holds: impl Fn(Self) -> bool) -> Option<Self> {
        // The Z-function of the reversed sequence: how far back each shift agrees with the end.
        let length = values.len();
        let from_end = |index: usize| values[length - 1 - index];
        let (mut agrees, mut left, mut right) = (vec![0; length], 0, 0);
        (1..length).find_map(|period| {
            let mut run = if period < right { agrees[period - left] } else { 0 }
                .min(right.saturating_sub(period));
            while period + run < length && from_end(run) == from_end(period + run) {
                run += 1;
            }
            agrees[period] = run;
            if period + run > right {
                (left, right) = (period, period + run);
            }
            Some(Self { preperiod: length - period - run, period }).filter(|&found| holds(found))
        })
    }

    /// A period worth reporting without proof: seen three times, over the last two thirds or more.
    pub fn observed(values: &[u32]) -> Option<Self> {
        let length = values.len();
        Self::find(values, |Self { preperiod, period }| {
            3 * preperiod <= length && length - preperiod >= (3 * period).max(8)
        })
    }
}
