//! Numbers whose bounds pass 10^30. A case holds each as a word of digits, after its length.

use super::Builder;
use super::bounds::{MAX_VALUE, spelling};
use crate::format::structure::Digits;
use crate::format::{Expression, Int, Long, Notation, Role, Syntax, long};
use crate::manifest::keys::{Parsed, Text, mistake};

impl Builder<'_> {
    /// Whether a bound of this name is a long constant, or names a field with one.
    pub(super) fn is_long(&self, name: &str) -> bool {
        self.is_long_within(name, self.keys.bounds.len())
    }

    /// `steps` ends a circle of names, which is refused later.
    fn is_long_within(&self, name: &str, steps: usize) -> bool {
        let is_long = |text: String| {
            let Ok(syntax) = Syntax::parse(&text) else { return false };
            match Long::constant(&syntax) {
                Some(constant) => constant.small().is_none_or(|it| it.abs() > MAX_VALUE),
                None => neighbour(&syntax)
                    .is_some_and(|(it, _)| steps > 0 && self.is_long_within(it, steps - 1)),
            }
        };
        let bounds = self.keys.bounds.get(name).filter(|_| !self.keys.letters.contains_key(name));
        bounds.is_some_and(|pair| pair.get_ref().iter().take(2).map(spelling).any(is_long))
    }

    pub(super) fn long_number(&mut self, line: &Text, name: &str) -> Parsed<()> {
        self.check_new_name(line, name)?;
        let pair = &self.keys.bounds[name];
        let wrong = |why: String| {
            mistake(pair, format!("the bounds of {name} must be [LOW, HIGH], but {why}"))
        };
        let [low, high] = &pair.get_ref()[..] else { return Err(wrong("they are not two".into())) };
        if self.keys.decimals.contains_key(name) {
            return Err(wrong("those of a decimal stay within ±10^30".into()));
        }
        let stated = [low, high].map(spelling);
        let low = self.long_bound(name, &stated[0], false).map_err(wrong)?;
        let high = self.long_bound(name, &stated[1], true).map_err(wrong)?;
        if low > high {
            return Err(mistake(
                pair,
                format!("the lower bound of {name} is above its upper bound"),
            ));
        }
        let [own, other] = [&low, &high].map(|bound| bound.length() as Int);
        let shortest = if low.is_negative != high.is_negative { 1 } else { own.min(other) };
        let length = self
            .push(&format!("len({name})"), [shortest, own.max(other)].map(Expression::Constant));
        (self.format.fields[length].role, self.format.fields[length].is_written) =
            (Role::Size, false);
        let column = self.list(Expression::field(length), |builder, width| {
            let id = builder.push_label(name, long::LETTERS.len());
            let field = &mut builder.format.fields[id];
            (field.letters, field.notation) = (Some(long::LETTERS.into()), Notation::Long);
            (field.width, field.stated_bounds) = (width, Some(stated));
            Ok(id)
        })?;
        self.long_numbers.push(Digits { column, low, high });
        Ok(())
    }

    /// The most extreme value of a bound. One that names a field also becomes a condition.
    fn long_bound(&mut self, name: &str, text: &str, is_high: bool) -> Result<Long, String> {
        let syntax = Syntax::parse(text)?;
        if let Some(constant) = Long::constant(&syntax) {
            return Ok(constant);
        }
        let sign = if is_high { "<" } else { ">" };
        let earlier = neighbour(&syntax).and_then(|(other, offset)| {
            let is_it = |it: &&Digits| self.format.fields[it.column].name == other;
            Some((other, offset, self.long_numbers.iter().find(is_it)?))
        });
        let (condition, extreme) = match earlier {
            Some((other, offset, Digits { low, high, .. })) => {
                let equal = match (offset, is_high) {
                    (0, _) => "=",
                    (-1, true) | (1, false) => "",
                    _ => {
                        return Err(format!(
                            "{other} is a long number, so this bound can only be it or its neighbour"
                        ));
                    }
                };
                (
                    format!("{name} {sign}{equal} {other}"),
                    if is_high { high } else { low }.plus(offset),
                )
            }
            None => {
                let widest = self.widest(&self.bound(text, 1, is_high)?);
                (
                    // In a bound, / rounds down.
                    format!("{name} {sign}= {}", text.replace("//", "/").replace('/', "//")),
                    Long::of(*if is_high { widest.end() } else { widest.start() }),
                )
            }
        };
        self.implied.push(toml::Spanned::new(self.keys.bounds[name].span(), condition));
        Ok(extreme)
    }
}

/// The name and the constant of `l`, `l+1` or `l-1`.
fn neighbour<'a>(syntax: &Syntax<'a>) -> Option<(&'a str, Int)> {
    match syntax {
        Syntax::Name(name) => Some((name, 0)),
        Syntax::Sign(sign @ ("+" | "-"), operands) => match &**operands {
            [Syntax::Name(name), Syntax::Number(step)] => {
                Some((name, format!("{sign}{step}").parse().ok()?))
            }
            _ => None,
        },
        _ => None,
    }
}
