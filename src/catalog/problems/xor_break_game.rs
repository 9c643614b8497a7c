use rand::RngExt;

use crate::catalog::Declaration;
use crate::catalog::duel::{Duel, Move};
use crate::catalog::rules::xor_break::{Parts, leading_bits};
use crate::format::{Case, Int, Rng};
use crate::problem::{Chooser, Opponent};

const MANIFEST: &str = concat!(
    include_str!("../../../examples/xor-break-game/problem.toml"),
    r#"
idea = """A number with an even count of set bits wins: break off its top bit, and both parts have \
    an odd count. Any break of those has a part with an even count."""
"#
);

pub fn declare() -> Declaration {
    Declaration::new(MANIFEST, Parts::open, |case| Parts::open(case).0.into_iter().any(is_won))
        .craft(craft)
        .duel::<Parts>()
}

fn is_won(number: u64) -> bool {
    number.count_ones() % 2 == 0
}

fn craft(case: &mut Case, rng: &mut Rng) {
    if is_won(case.n() as u64) {
        case.numbers[0] ^= 1 << rng.random_range(0..case.n().ilog2());
    }
}

impl Duel for Parts {
    const MOST_MOVES: usize = 63;

    fn open(case: &Case) -> Self {
        Self::new(case.n() as u64, case.numbers[case.numbers.len() - 1] as u64)
    }

    fn as_case(&self) -> Case {
        Case::new(self.0.map(Int::from), [])
    }

    fn make(&mut self, [one, other]: Move) -> Result<(), String> {
        let whole = one ^ other;
        if !self.0.map(Int::from).contains(&whole) {
            return Err(format!("the XOR of the parts is {whole}, which is not on offer"));
        }
        if one.min(other) <= 0 || one.max(other) >= whole {
            return Err(format!("each part must be above 0 and below {whole}"));
        }
        *self = Self::new(one as u64, other as u64);
        Ok(())
    }

    fn any_move(&self, chooser: &mut Chooser) -> Option<Move> {
        let mut numbers = self.0.to_vec();
        numbers.dedup();
        numbers.retain(|number| !number.is_power_of_two());
        let count = Some(numbers.len() as u64).filter(|&count| count > 0)?;
        let number = numbers[chooser.index(count) as usize];
        let bits: Vec<u64> = leading_bits(number).collect();
        let bit = bits[chooser.index(bits.len() as u64) as usize];
        let mut part = bit + chooser.index(bit);
        // This extreme leaves the greatest part that wins, which makes the game last.
        if *chooser.opponent == Opponent::Last && bit > 1 && !is_won(number ^ part) {
            part -= 1;
        }
        let mut parts = [part, number ^ part].map(Int::from);
        parts.rotate_left(chooser.index(2) as usize);
        Some(parts)
    }

    fn winning_move(&self) -> Option<Move> {
        let number = self.0.into_iter().find(|&number| is_won(number))?;
        let top = 1 << number.ilog2();
        Some([top, number ^ top].map(Int::from))
    }
}
