//! `contains`: a value that a column must hold.

use rand::seq::IndexedMutRandom;

use super::{Cell, Dice, Flaw, Options, Structure, Validator, python};
use crate::format::{Case, FieldId, Format, Int, Span};

#[derive(Debug)]
pub struct Contains {
    pub column: FieldId,
    pub value: Int,
}

impl Structure for Contains {
    fn columns(&self) -> &[FieldId] {
        std::slice::from_ref(&self.column)
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let field = &format.fields[self.column];
        (!field.values(case).contains(&self.value)).then(|| Flaw {
            row: 0,
            message: format!("{} must contain {}", field.name, field.spell(self.value)),
        })
    }

    fn validator(&self, format: &Format) -> Validator {
        let field = &format.fields[self.column];
        let value = match field.letters {
            Some(_) => serde_json::Value::from(field.spell(self.value)).to_string(),
            None => self.value.to_string(),
        };
        let rows =
            if field.width.is_some() { python(field) } else { format!("[{}]", python(field)) };
        Validator {
            definition: "def contains(rows, value):\n    return any(value in row for row in rows if row)\n",
            call: format!("contains({rows}, {value})"),
        }
    }

    fn describe(&self, format: &Format) -> String {
        let field = &format.fields[self.column];
        format!("{} holds {}", field.name, field.spell(self.value))
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let values = dice.format.fields[self.column].values_mut(case);
        if !values.contains(&self.value)
            && let Some(replaced) = values.choose_mut(dice.rng)
        {
            *replaced = self.value;
        }
    }

    /// A large value would otherwise come only after all the lists without it.
    fn narrow<'a>(
        &self,
        _format: &Format,
        _case: &'a Case,
        _cell: Cell,
        options: &mut Options<'a>,
    ) {
        options.first = Some(self.value);
    }

    fn rows_allowed(&self, _format: &Format, _case: &Case) -> Span {
        1..=Int::MAX
    }
}
