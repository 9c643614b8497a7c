//! How the integers that a case holds are written in an input.

use super::{Int, Span};
use crate::text::join;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Notation {
    /// An integer, or with [`Field::letters`](super::Field::letters) a letter.
    #[default]
    Plain,
    /// With so many digits after the point. A case holds it times `10^most`.
    Decimal { least: u32, most: u32 },
    /// One of these, held as its index.
    Word(Vec<String>),
    /// A word whose letters are the digits of one [`Long`](super::Long) number.
    Long,
}

impl Notation {
    /// What a case holds for the number 1.
    pub fn unit(&self) -> Int {
        if let Self::Decimal { most, .. } = self { Int::pow(10, *most) } else { 1 }
    }

    pub fn spell(&self, value: Int) -> String {
        match self {
            Self::Word(words) => words[value as usize].clone(),
            &Self::Decimal { least, most } => {
                let digits = format!("{:01$}", value.abs(), most as usize + 1);
                let (whole, fraction) = digits.split_at(digits.len() - most as usize);
                let shown = fraction.trim_end_matches('0').len().max(least as usize);
                let sign = if value < 0 { "-" } else { "" };
                let point = if shown > 0 { "." } else { "" };
                format!("{sign}{whole}{point}{}", &fraction[..shown])
            }
            _ => value.to_string(),
        }
    }

    #[inline]
    pub fn parse(&self, token: &str) -> Option<Int> {
        match self {
            Self::Word(words) => words.iter().position(|word| word == token).map(|it| it as Int),
            &Self::Decimal { least, most } => {
                let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
                let zeros = most.checked_sub(fraction.len() as u32)?;
                let is_well_formed = fraction.len() >= least as usize
                    && [whole, token].iter().all(|it| it.ends_with(|it: char| it.is_ascii_digit()));
                let digits: Int = [whole, fraction].concat().parse().ok()?;
                digits.checked_mul(Int::pow(10, zeros)).filter(|_| is_well_formed)
            }
            _ => token.parse().ok(),
        }
    }

    /// What a token must be, for an error.
    pub fn demand(&self, span: &Span) -> String {
        let range = || format!("from {} to {}", self.spell(*span.start()), self.spell(*span.end()));
        match self {
            Self::Word(words) => format!("one of {}", join(words, ", ")),
            Self::Decimal { .. } => format!("a number {} {}", range(), self.precision()),
            _ => format!("an integer {}", range()),
        }
    }

    /// For a decimal.
    pub fn precision(&self) -> String {
        let Self::Decimal { least, most } = *self else { return String::new() };
        let count = match least {
            0 => format!("at most {most}"),
            _ if least == most => format!("exactly {most}"),
            _ => format!("{least} to {most}"),
        };
        format!("with {count} {} after the point", if most == 1 { "digit" } else { "digits" })
    }
}

#[test]
fn decimals_are_exact_and_keep_to_their_digits() {
    let [loose, fixed] = [0, 3].map(|least| Notation::Decimal { least, most: 3 });
    for (value, short, padded) in
        [(0, "0", "0.000"), (-50, "-0.05", "-0.050"), (10_000, "10", "10.000")]
    {
        assert_eq!([loose.spell(value), fixed.spell(value)], [short, padded]);
        assert_eq!([loose.parse(short), loose.parse(padded)], [Some(value); 2]);
        assert_eq!([fixed.parse(short), fixed.parse(padded)], [None, Some(value)]);
    }
    for wrong in ["0.0001", "1.", ".5", "-.5", "1e3", "1,5", "1.-5", "1.2.3", ""] {
        assert_eq!(loose.parse(wrong), None, "{wrong}");
    }
}
