//! `brackets`: a balanced bracket string, or a column of them.
//!
//! The letters are pairs, so an opener has an even index, and its closer has the next.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Cell, Dice, Flaw, Options, Structure, Validator, draw, python, row_of};
use crate::format::{Case, Expression, Field, FieldId, Format, Int, Rng, Table, Variable};

#[derive(Debug)]
pub struct Brackets {
    column: FieldId,
}

impl Brackets {
    pub fn new(format: &mut Format, column: FieldId) -> Result<Self, String> {
        let brackets = Self { column };
        let name = format.fields[column].name.clone();
        if !format.fields[column].letters.as_deref().is_some_and(are_pairs) {
            return Err(format!(
                r#"{name} needs `letters` in pairs, each opener first, such as "()" or "()[]{{}}""#
            ));
        }
        let length = brackets.length(format);
        let lengths = format.widest(length, Some(brackets.table(format)));
        if lengths.start() == lengths.end() && lengths.start() % 2 != 0 {
            return Err(format!("the length of {name} must be able to be even"));
        }
        // So that a sum of lengths is not shared out among words of one letter.
        if let Expression::Variable(Variable::Field(size)) = *length
            && format.fields[size].is_column()
        {
            format.fields[size].widest = lengths.start() + lengths.start() % 2..=*lengths.end();
        }
        Ok(brackets)
    }

    fn table<'a>(&self, format: &'a Format) -> &'a Table {
        format.table_of(&format.fields[self.column]).expect("a column")
    }

    fn length<'a>(&self, format: &'a Format) -> &'a Expression {
        format.fields[self.column].width.as_ref().unwrap_or(&self.table(format).rows)
    }

    /// Where each string lies in the column's values.
    fn words(&self, format: &Format, case: &Case) -> Vec<Range<usize>> {
        let field = &format.fields[self.column];
        match field.width {
            Some(_) => format.row_ranges(field, case).collect(),
            None => std::iter::once(0..field.values(case).len()).collect(),
        }
    }

    /// For a row of odd length, a value of `size` next to its own that makes the length even.
    fn evened(&self, format: &Format, case: &Case, size: FieldId, row: usize) -> Option<Int> {
        let is_even =
            |value| evaluate_with(format, self.length(format), case, row, size, value) % 2 == 0;
        let field = &format.fields[size];
        let (own, bounds) = (field.at(case, row), format.span(field, case, row));
        let mut neighbours = [own - 1, own + 1].into_iter().filter(|_| !is_even(own));
        neighbours.find(|&value| bounds.contains(&value) && is_even(value))
    }

    /// Moves the size that gives the words their lengths, unless a table has been built to it.
    fn even_out_words(&self, format: &Format, case: &mut Case) {
        let Some(size) = self.length(format).last_field() else { return };
        let is_counted = |field: &Field| {
            let rows = format.table_of(field).map(|table| &table.rows);
            rows.into_iter().chain(&field.width).any(|length| length.names(size))
        };
        let table = self.table(format);
        if table.rows.names(size) || format.fields[..self.column].iter().any(is_counted) {
            return;
        }
        for row in 0..format.fields[size].values(case).len() {
            if let Some(value) = self.evened(format, case, size, row) {
                format.fields[size].values_mut(case)[row] = value;
            }
        }
    }
}

impl Structure for Brackets {
    fn columns(&self) -> &[FieldId] {
        std::slice::from_ref(&self.column)
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let field = &format.fields[self.column];
        self.words(format, case).into_iter().find_map(|word| {
            let (index, fault) = match owed_closers(&field.values(case)[word.clone()]) {
                Ok(owed) if owed.is_empty() => return None,
                Ok(_) => (word.end - 1, "a bracket is left open".into()),
                Err(place) => (word.start + place, format!("letter {} has no match", place + 1)),
            };
            Some(Flaw {
                row: row_of(format, field, case, index),
                message: format!("{} must be balanced, but {fault}", field.name),
            })
        })
    }

    fn validator(&self, format: &Format) -> Validator {
        let field = &format.fields[self.column];
        let words =
            if field.width.is_some() { python(field) } else { format!("[{}]", python(field)) };
        let letters = serde_json::Value::from(field.letters.as_deref());
        Validator { definition: VALIDATOR, call: format!("are_balanced({words}, {letters})") }
    }

    fn describe(&self, format: &Format) -> String {
        let field = &format.fields[self.column];
        let scope = if field.width.is_some() { " in each row" } else { "" };
        format!("{} is a balanced bracket string{scope}", field.name)
    }

    fn rows_wanted(&self, dice: &mut Dice, case: &Case) -> Option<Int> {
        let format = dice.format;
        let rows = &self.table(format).rows;
        let size = rows.last_field().filter(|_| !format.varies(self.length(format)))?;
        let value = self.evened(format, case, size, 0)?;
        Some(evaluate_with(format, rows, case, 0, size, value))
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let format = dice.format;
        let field = &format.fields[self.column];
        let drawn = field.values(case).to_vec();
        // The pairs follow the letters that were drawn, so a fill may use one kind, or a few.
        let mut openers = drawn.iter().map(|letter| letter - letter % 2).cycle();
        self.even_out_words(format, case);
        let mut letters = Vec::with_capacity(drawn.len());
        for word in self.words(format, case) {
            let form = draw::form(dice, word.len(), &FORMS);
            letters.extend(form.word(word.len(), &mut openers, dice.rng));
        }
        field.set(case, letters);
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        let field = &format.fields[self.column];
        let length = format.evaluate(self.length(format), case, cell.row);
        let before = field.values(case);
        let place = if field.width.is_some() { cell.place } else { before.len() };
        let owed = owed_closers(&before[before.len() - place..]).ok().filter(|_| length % 2 == 0);
        let Some(owed) = owed else { return options.at_most(Int::MIN) };
        match owed.last() {
            None => options.at_most(field.widest.end() - 1),
            Some(&closer) if (place + owed.len()) as Int >= length => {
                options.at_least(closer);
                options.at_most(closer);
            }
            Some(_) => {}
        }
    }

    /// Turns the letters that a cut has left without a match.
    fn mend(&self, format: &Format, case: &mut Case) {
        let field = &format.fields[self.column];
        for word in self.words(format, case) {
            let letters = &mut field.values_mut(case)[word];
            let mut owed = Vec::new();
            for (left, letter) in (1..=letters.len()).rev().zip(letters) {
                let own = (*letter).clamp(0, *field.widest.end());
                let closes = own % 2 == 1 || owed.len() >= left;
                *letter = owed.pop_if(|_| closes).unwrap_or(own - own % 2);
                owed.extend((*letter % 2 == 0).then_some(*letter + 1));
            }
        }
    }
}

/// Any two letters can be a pair, but a real bracket goes with its own partner.
fn are_pairs(letters: &str) -> bool {
    letters.as_bytes().chunks(2).all(|pair| match pair {
        b"()" | b"[]" | b"{}" => true,
        [_, _] => !pair.iter().any(|letter| b"()[]{}".contains(letter)),
        _ => false,
    })
}

/// The closers that must still come, the next one last; or the place of one that has no match.
fn owed_closers(letters: &[Int]) -> Result<Vec<Int>, usize> {
    let mut owed = Vec::new();
    for (place, &letter) in letters.iter().enumerate() {
        if letter % 2 == 0 {
            owed.push(letter + 1);
        } else if owed.pop() != Some(letter) {
            return Err(place);
        }
    }
    Ok(owed)
}

/// A length in a row, if the field `size` held `value`.
fn evaluate_with(
    format: &Format,
    length: &Expression,
    case: &Case,
    row: usize,
    size: FieldId,
    value: Int,
) -> Int {
    length.evaluate(&|variable| match variable {
        Variable::Field(id) if id == size => value,
        _ => format.evaluate(&Expression::Variable(variable), case, row),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Every balanced string equally often.
    Uniform,
    Nested,
    Flat,
    /// Stretches of the other forms.
    Mixed,
}

const FORMS: [Form; 4] = [Form::Uniform, Form::Nested, Form::Flat, Form::Mixed];

impl Form {
    fn word(
        self,
        length: usize,
        openers: &mut impl Iterator<Item = Int>,
        rng: &mut Rng,
    ) -> Vec<Int> {
        let mut word = Vec::with_capacity(length);
        let mut owed = Vec::new();
        let mut stretch = self;
        for left in (1..=length).rev() {
            if self == Self::Mixed && rng.random_range(0..length.isqrt()) == 0 {
                stretch = *FORMS.choose(rng).expect("not empty");
            }
            let depth = owed.len();
            let closes = depth >= left || stretch.closes(depth, left, rng);
            let letter = owed.pop_if(|_| closes).or_else(|| openers.next()).unwrap_or(0);
            owed.extend((letter % 2 == 0).then_some(letter + 1));
            word.push(letter);
        }
        word
    }

    /// Whether the next of `left` letters closes a bracket, where `depth` are open.
    fn closes(self, depth: usize, left: usize, rng: &mut Rng) -> bool {
        match self {
            Self::Nested => false,
            Self::Flat => true,
            // The share of the ways to finish that begin with a closer, by the ballot theorem.
            Self::Uniform | Self::Mixed => {
                rng.random_range(0..2 * left * (depth + 1)) < depth * (left + depth + 2)
            }
        }
    }
}

const VALIDATOR: &str = "def are_balanced(words, letters):
    pairs = {letters[at : at + 2] for at in range(0, len(letters), 2)}
    for word in words:
        rest = []
        for letter in word:
            if rest and rest[-1] + letter in pairs:
                rest.pop()
            else:
                rest.append(letter)
        if rest:
            return False
    return True
";
