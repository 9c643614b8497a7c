//! Bounds and lengths, which may be expressions over earlier fields.

use toml::{Spanned, Value};

use super::Builder;
use crate::format::{Expression, Field, Int, Notation, Scaled, Span, Variable};
use crate::manifest::keys::{Parsed, Text, mistake};

/// Sums over the longest list of such values still fit in an [`Int`].
pub const MAX_VALUE: Int = Int::pow(10, 30);
const MAX_DECIMALS: Int = 18;

impl Builder<'_> {
    pub(super) fn bounds(&self, line: &Text, name: &str) -> Parsed<[Expression; 2]> {
        let missing = || {
            let is_in_input = |kind: &&Text| {
                self.keys.input.iter().any(|it| it.get_ref().contains(kind.get_ref()))
            };
            let unused = self.keys.kinds.keys().find(|kind| !is_in_input(kind));
            let hint =
                unused.map(|kind| format!(", or is it the {kind} of `kinds`?")).unwrap_or_default();
            mistake(
                line,
                format!("{name} has no bounds; add {name} = [LOW, HIGH] to `bounds`{hint}"),
            )
        };
        let pair = self.keys.bounds.get(name).ok_or_else(missing)?;
        let wrong = |why: String| {
            let kinds = r#"each a number or a text such as "2^63-1", "10^1000" or "n-1""#;
            mistake(pair, format!("the bounds of {name} must be [LOW, HIGH], {kinds}, but {why}"))
        };
        let [low, high] = &pair.get_ref()[..] else { return Err(wrong("they are not two".into())) };
        let unit = self.notation(name)?.unit();
        let bound = |value, is_high| self.bound(&spelling(value), unit, is_high).map_err(wrong);
        let bounds = [bound(low, false)?, bound(high, true)?];
        if self.widest(&bounds[0]).start() > self.widest(&bounds[1]).end() {
            let rounded = if unit > 1 { ", once both are rounded to its decimals" } else { "" };
            let message = format!("the lower bound of {name} is above its upper bound{rounded}");
            return Err(mistake(pair, message));
        }
        Ok(bounds)
    }

    /// That of a number, by `decimals`.
    pub(super) fn notation(&self, name: &str) -> Parsed<Notation> {
        let Some(digits) = self.keys.decimals.get(name) else { return Ok(Notation::Plain) };
        let (least, most) = match digits.get_ref() {
            Value::Array(pair) if pair.len() == 2 => (pair[0].as_integer(), pair[1].as_integer()),
            most => (Some(0), most.as_integer()),
        };
        match least.zip(most) {
            Some((0, 0)) => Ok(Notation::Plain),
            Some((least @ 0.., most)) if least <= most && Int::from(most) <= MAX_DECIMALS => {
                Ok(Notation::Decimal { least: least as u32, most: most as u32 })
            }
            _ => Err(mistake(
                digits,
                format!(
                    "the decimals of {name} are the most digits after the point, up to {MAX_DECIMALS}, or [LEAST, MOST]"
                ),
            )),
        }
    }

    /// The bounds as they are written, if a decimal keeps the stored ones from showing them.
    pub(super) fn stated_bounds(&self, field: &Field) -> Option<[String; 2]> {
        let is_decimal = |field: &Field| field.notation.unit() > 1;
        let mut named = field.low.fields().into_iter().chain(field.high.fields());
        let pair = self.keys.bounds.get(field.name.as_str())?.get_ref();
        (is_decimal(field) || named.any(|id| is_decimal(&self.format.fields[id])))
            .then(|| [0, 1].map(|side| spelling(&pair[side])))
    }

    /// In steps of `1 / unit`, and rounded inwards.
    pub(super) fn bound(&self, text: &str, unit: Int, is_high: bool) -> Result<Expression, String> {
        let bound = Scaled::parse(text, &|name| self.variable(name), unit > 1)?;
        let bound = self.defined(bound.rounded(unit, !is_high))?;
        let (low, high) = self.widest(&bound).into_inner();
        // An offset from a field may pass the limit a little.
        let limit = if bound.fields().is_empty() { MAX_VALUE } else { 10 * MAX_VALUE };
        if low < -limit || high > limit {
            return Err("this one can pass 10^30, and is not a constant of at most 2,000,000 digits for a number by itself".into());
        }
        Ok(bound)
    }

    /// An integer.
    pub(super) fn expression(&self, text: &str) -> Result<Expression, String> {
        self.defined(Expression::parse(text, &|name| self.variable(name))?)
    }

    fn defined(&self, expression: Expression) -> Result<Expression, String> {
        let table = self.open_table.map(|table| &self.format.tables[table]);
        match expression.undefined(&|variable| self.format.widest_of(variable, table)) {
            Some(why) => Err(why.into()),
            None => Ok(expression),
        }
    }

    /// An earlier number, or a value in the row of the open table or of one around it.
    fn variable(&self, name: &str) -> Result<Scaled<Variable>, String> {
        let open =
            self.open_table.filter(|_| !self.is_counting_rows).map(|it| &self.format.tables[it]);
        let is_read = |id: &usize| !self.unread.iter().any(|unread| unread.contains(id));
        let Some(id) = self.find(name).filter(is_read) else {
            return match open {
                Some(_) if name == "i" => Ok(Scaled::whole(Expression::Variable(Variable::Row))),
                _ => Err(format!("{name} is no earlier field")),
            };
        };
        let field = &self.format.fields[id];
        let mut around = self.format.enclosing(self.open_table).skip(1);
        let variable = match self.format.table_of(field) {
            _ if field.notation == Notation::Long => {
                return Err(format!("{name} is a long number"));
            }
            _ if field.letters.is_some() || matches!(field.notation, Notation::Word(_)) => {
                return Err(format!("{name} is made of letters"));
            }
            _ if field
                .member
                .is_some_and(|it| self.open_kind.is_none_or(|own| own.tag != it.tag)) =>
            {
                return Err(format!("{name} is only in some kinds of line"));
            }
            None => Some(Variable::Field(id)),
            Some(_) if field.width.is_some() => None,
            Some(own) if around.any(|it| it.id == own.id) => Some(Variable::Outer(id)),
            Some(own) => open
                .filter(|it| {
                    it.id == own.id || (it.rows == own.rows && it.scope.or(own.scope).is_none())
                })
                .map(|_| Variable::Field(id)),
        };
        let variable =
            variable.ok_or(format!("{name} is a list, and not a value of the same row"))?;
        Ok(Scaled { value: Expression::Variable(variable), unit: field.notation.unit() })
    }

    pub(super) fn widest(&self, expression: &Expression) -> Span {
        self.format.widest(expression, self.open_table.map(|table| &self.format.tables[table]))
    }
}

/// A number goes through its shortest spelling, so that 1e23 is a power of ten.
pub fn spelling(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) if number.abs() > MAX_VALUE as f64 => format!("{number:e}"),
        Value::Float(number) => number.to_string(),
        other => other.type_str().into(),
    }
}

/// A constant from 1 to `most`.
pub fn count(value: &Spanned<Value>, most: Int) -> Parsed<Int> {
    match Expression::parse(&spelling(value.get_ref()), &|name| Err(name.into())) {
        Ok(Expression::Constant(count)) if (1..=most).contains(&count) => Ok(count),
        _ => Err(mistake(value, format!("this must be a count from 1 to {most}"))),
    }
}
