//! Bounds and lengths, which may be expressions over earlier fields.

use toml::{Spanned, Value};

use super::Builder;
use crate::format::{Expression, Int, Span, Table, Variable};
use crate::manifest::keys::{Parsed, Text, mistake};

/// Sums over the longest list of such values still fit in an [`Int`].
pub const MAX_VALUE: Int = Int::pow(10, 30);

impl Builder<'_> {
    pub(super) fn bounds(&self, line: &Text, name: &str) -> Parsed<[Expression; 2]> {
        let missing =
            || mistake(line, format!("{name} has no bounds; add {name} = [LOW, HIGH] to `bounds`"));
        let pair = self.keys.bounds.get(name).ok_or_else(missing)?;
        let wrong = |why: String| {
            let kinds = r#"each an integer within ±10^30 or a text such as "2^63-1" or "n-1""#;
            mistake(pair, format!("the bounds of {name} must be [LOW, HIGH], {kinds}, but {why}"))
        };
        let [low, high] = &pair.get_ref()[..] else { return Err(wrong("they are not two".into())) };
        let [low, high] = [low, high].map(|bound| self.bound(bound).map_err(wrong));
        let bounds = [low?, high?];
        if self.widest(&bounds[0]).start() > self.widest(&bounds[1]).end() {
            return Err(mistake(
                pair,
                format!("the lower bound of {name} is above its upper bound"),
            ));
        }
        Ok(bounds)
    }

    fn bound(&self, value: &Value) -> Result<Expression, String> {
        let bound = self.expression(&spelling(value))?;
        let (low, high) = self.widest(&bound).into_inner();
        // An offset from a field may pass the limit a little.
        let limit = if bound.fields().is_empty() { MAX_VALUE } else { 10 * MAX_VALUE };
        if low < -limit || high > limit { Err("this one can be larger".into()) } else { Ok(bound) }
    }

    /// An expression over the earlier numbers, and over the row of the table that is open.
    pub(super) fn expression(&self, text: &str) -> Result<Expression, String> {
        let table = self.open_table.map(|table| &self.format.tables[table]);
        let resolve = |name: &str| {
            let Some(id) = self.find(name) else {
                return match table {
                    Some(_) if name == "i" => Ok(Variable::Row),
                    _ => Err(format!("{name} is no earlier field")),
                };
            };
            let field = &self.format.fields[id];
            let is_in_the_row = |own: &Table| {
                field.width.is_none() && table.is_some_and(|table| table.rows == own.rows)
            };
            match self.format.table_of(field) {
                _ if field.letters.is_some() => Err(format!("{name} is made of letters")),
                Some(own) if !is_in_the_row(own) => {
                    Err(format!("{name} is a list, and not a value of the same row"))
                }
                _ => Ok(Variable::Field(id)),
            }
        };
        let expression = Expression::parse(text, &resolve)?;
        match expression.undefined(&|variable| self.format.widest_of(variable, table)) {
            Some(why) => Err(why.into()),
            None => Ok(expression),
        }
    }

    pub(super) fn widest(&self, expression: &Expression) -> Span {
        self.format.widest(expression, self.open_table.map(|table| &self.format.tables[table]))
    }
}

/// A number goes through its shortest spelling, so that 1e23 is a power of ten.
fn spelling(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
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
