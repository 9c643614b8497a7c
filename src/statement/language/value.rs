//! What a term comes to, in exact fractions.

use super::term::Term;

/// Its denominator is positive.
type Fraction = (i128, i128);
/// The values of the parts that are not arithmetic.
type Leaves<'a> = &'a dyn Fn(&Term) -> Option<i128>;

impl Term {
    /// Nothing unless it is an integer that fits.
    pub fn value(&self, leaves: Leaves) -> Option<i128> {
        let (above, below) = self.fraction(leaves)?;
        (above % below == 0).then(|| above / below)
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub fn real(&self) -> Option<f64> {
        self.fraction(&|_| None).map(|(above, below)| above as f64 / below as f64)
    }

    fn fraction(&self, leaves: Leaves) -> Option<Fraction> {
        if let Self::Number(text) = self {
            return number(text);
        }
        if let Some(value) = leaves(self) {
            return Some((value, 1));
        }
        let (head, operands) = self.parts();
        let operands: Vec<_> =
            operands.iter().map(|it| it.fraction(leaves)).collect::<Option<_>>()?;
        let times = i128::checked_mul;
        Some(match (head, &operands[..]) {
            ("-", &[(a, b)]) => (a.checked_neg()?, b),
            ("+", &[(a, b), (c, d)]) => (times(a, d)?.checked_add(times(c, b)?)?, times(b, d)?),
            ("-", &[(a, b), (c, d)]) => (times(a, d)?.checked_sub(times(c, b)?)?, times(b, d)?),
            ("*", &[(a, b), (c, d)]) => (times(a, c)?, times(b, d)?),
            ("/", &[(a, b), (c @ 1.., d)]) => (times(a, d)?, times(b, c)?),
            ("^", &[(a, 1), (power @ 0.., 1)]) => (a.checked_pow(power.try_into().ok()?)?, 1),
            ("^", &[(a @ 1.., 1), (power, 1)]) => {
                (1, a.checked_pow(power.unsigned_abs().try_into().ok()?)?)
            }
            ("floor", &[(a, b)]) => (a.div_euclid(b), 1),
            ("ceil", &[(a, b)]) => (a.checked_add(b - 1)?.div_euclid(b), 1),
            ("min", &[(a, 1), (b, 1)]) => (a.min(b), 1),
            ("max", &[(a, 1), (b, 1)]) => (a.max(b), 1),
            _ => return None,
        })
    }
}

fn number(text: &str) -> Option<Fraction> {
    let (digits, power) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
    let digits: i128 = [whole, part].concat().parse().ok()?;
    let shift = power.parse::<i32>().ok()?.checked_sub(part.len().try_into().ok()?)?;
    let scale = 10_i128.checked_pow(shift.unsigned_abs())?;
    Some(if shift < 0 { (digits, scale) } else { (digits.checked_mul(scale)?, 1) })
}
