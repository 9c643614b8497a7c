use rand::{RngExt, SeedableRng};

use super::{Period, TakeAndBreak};
use crate::format::Rng;

/// The definition of an octal game's values, with nothing clever.
fn naive(digits: &[u32], last: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..=last {
        let mut reached = std::collections::BTreeSet::new();
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            let [may_leave_none, may_leave_one, may_leave_two] =
                [1, 2, 4].map(|bit| digit & bit != 0);
            if may_leave_none && rest == 0 {
                reached.insert(0);
            }
            if may_leave_one && rest > 0 {
                reached.insert(values[rest]);
            }
            if may_leave_two {
                reached.extend((1..rest).map(|part| values[part] ^ values[rest - part]));
            }
        }
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

/// The digits of octal games, with one to four after the point.
fn random_games() -> impl Iterator<Item = Vec<u32>> {
    const GAMES: usize = 300;
    // The digit before the point is 0 or 4, and most studied games have 0.
    const FIRST_DIGITS: [u32; 5] = [0, 0, 0, 0, 4];
    let mut rng = Rng::seed_from_u64(1);
    (0..GAMES).map(move |_| {
        let mut digits = vec![FIRST_DIGITS[rng.random_range(0..FIRST_DIGITS.len())]];
        for _ in 0..rng.random_range(1..=4) {
            digits.push(rng.random_range(0..8));
        }
        digits
    })
}

#[test]
fn the_sparse_space_method_gives_the_values_of_the_definition() {
    for digits in random_games() {
        assert_eq!(TakeAndBreak::octal(&digits).values(300), naive(&digits, 300), "{digits:?}");
    }
}

#[test]
fn grundys_game_never_splits_a_heap_into_halves() {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..=600_usize {
        let reached: Vec<u32> =
            (1..heap.div_ceil(2)).map(|part| values[part] ^ values[heap - part]).collect();
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    assert_eq!(TakeAndBreak::grundys_game().values(600), values);
}

#[test]
fn a_period_that_a_short_table_proves_holds_in_a_long_one() {
    let mut proofs = 0;
    for digits in random_games() {
        let game = TakeAndBreak::octal(&digits);
        let values = game.values(1500);
        for length in 1..200 {
            let proved = Period::find(&values[..length], |period| game.proves(period, length));
            let Some(Period { preperiod, period }) = proved else { continue };
            let repeats = |heap: usize| values[heap] == values[heap + period];
            assert!((preperiod..values.len() - period).all(repeats), "{digits:?} at {length}");
            proofs += 1;
        }
    }
    assert!(proofs > 10_000, "{proofs}");
}

/// The solution and the theory of `grundys-game` both rest on this.
#[test]
#[ignore = "slow"]
fn the_last_losing_heap_of_grundys_game_up_to_a_million_is_1222() {
    let values = TakeAndBreak::grundys_game().values(1_000_000);
    let losing: Vec<usize> = (0..values.len()).filter(|&heap| values[heap] == 0).collect();
    assert_eq!(losing.len(), 42);
    assert_eq!(losing.last(), Some(&1222));
    assert_eq!(values.iter().max(), Some(&231));
    assert_eq!(values.iter().position(|&value| value == 231), Some(763_622));
}
