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
            reached.extend((digit & 1 != 0 && rest == 0).then_some(0));
            reached.extend((digit & 2 != 0 && rest > 0).then(|| values[rest]));
            reached.extend(
                (1..rest).filter(|_| digit & 4 != 0).map(|part| values[part] ^ values[rest - part]),
            );
        }
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

fn random_games() -> impl Iterator<Item = Vec<u32>> {
    let mut rng = Rng::seed_from_u64(1);
    (0..300).map(move |_| {
        [rng.random_range(0..5) / 4 * 4]
            .into_iter()
            .chain((0..rng.random_range(1..5)).map(|_| rng.random_range(0..8)))
            .collect()
    })
}

#[test]
fn the_sparse_space_method_gives_the_values_of_the_definition() {
    for digits in random_games() {
        assert_eq!(TakeAndBreak::octal(&digits).values(300), naive(&digits, 300), "{digits:?}");
    }
}

#[test]
fn a_period_that_a_short_table_proves_holds_in_a_long_one() {
    let mut proofs = 0;
    for digits in random_games() {
        let game = TakeAndBreak::octal(&digits);
        let values = game.values(1500);
        for length in 1..200 {
            if let Some(Period { preperiod, period }) =
                Period::find(&values[..length], |period| game.proves(period, length))
            {
                assert!(
                    (preperiod..values.len() - period)
                        .all(|heap| values[heap] == values[heap + period]),
                    "{digits:?} at {length}"
                );
                proofs += 1;
            }
        }
    }
    assert!(proofs > 10_000, "{proofs}");
}

/// The solution and the theory of `grundys-game` both rest on this.
#[test]
fn the_last_losing_heap_of_grundys_game_up_to_a_million_is_1222() {
    let values = TakeAndBreak::grundys_game().values(1_000_000);
    let losing: Vec<usize> = (0..values.len()).filter(|&heap| values[heap] == 0).collect();
    assert_eq!((losing.len(), losing.last()), (42, Some(&1222)));
    assert_eq!(
        (values.iter().max(), values.iter().position(|&value| value == 231)),
        (Some(&231), Some(763_622))
    );
}
