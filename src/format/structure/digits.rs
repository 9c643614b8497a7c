//! A word of digits that is one long number, within its bounds.

use rand::RngExt;

use super::{Cell, Dice, Flaw, Options, Structure, Validator, python};
use crate::format::{Case, FieldId, Fill, Format, Int, Long, Rng, long};

#[derive(Debug)]
pub struct Digits {
    pub column: FieldId,
    pub low: Long,
    pub high: Long,
}

impl Digits {
    fn is_legal(&self, word: &[Int]) -> bool {
        let number = Long::of_word(word);
        self.low <= number && number <= self.high && number.word() == word
    }

    /// A number within the bounds that keeps most of these digits, and their count if it can.
    fn bounded(&self, is_negative: bool, mut digits: Vec<u8>, rng: &mut Rng) -> Long {
        if let [first @ 0, _, ..] = &mut digits[..] {
            *first = 1;
        }
        let number = Long::new(is_negative, digits);
        let bound = number.clone().clamp(self.low.clone(), self.high.clone());
        // Of the longest numbers, `10^100` allows only one, and the next longest matter more.
        let shorter =
            Long::new(is_negative, number.digits.iter().copied().take(number.digits.len() - 1));
        let is_shortened =
            bound != number && self.is_legal(&shorter.word()) && rng.random_ratio(3, 4);
        if is_shortened { shorter } else { bound }
    }
}

impl Structure for Digits {
    fn columns(&self) -> &[FieldId] {
        std::slice::from_ref(&self.column)
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let field = &format.fields[self.column];
        let values = field.values(case);
        let row = match field.width {
            None => (!self.is_legal(values)).then_some(0)?,
            Some(_) => format.row_ranges(field, case).enumerate().position(|(row, cells)| {
                format.is_present(field, case, row) && !self.is_legal(&values[cells])
            })?,
        };
        let [low, high] = format.spell_bounds(field);
        let message =
            format!("{} must be an integer from {low} to {high}, with no leading zero", field.name);
        Some(Flaw { row, message })
    }

    fn validator(&self, format: &Format) -> Validator {
        let field = &format.fields[self.column];
        let words =
            if field.width.is_some() { python(field) } else { format!("[{}]", python(field)) };
        let [low, high] = [&self.low, &self.high].map(long::to_python);
        Validator {
            definition: "def are_long_numbers(words, low, high):
    words = [word for word in words if word is not None]
    spelled = all(re.fullmatch('0|-?[1-9][0-9]*', word) for word in words)
    return spelled and all(Decimal(low) <= Decimal(word) <= Decimal(high) for word in words)
",
            call: format!("are_long_numbers({words}, {low}, {high})"),
        }
    }

    fn describe(&self, format: &Format) -> String {
        format!("{} has no leading zero", format.fields[self.column].name)
    }

    /// The sign is the last letter, so a fill that asks for the greatest letter gives nines.
    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let (fill, rng) = (&dice.shape.columns, &mut *dice.rng);
        dice.format.rewrite_rows(self.column, case, |_, word| {
            if word.is_empty() {
                return Vec::new();
            }
            let is_negative = self.low.is_negative && (self.high.is_negative || rng.random());
            let digit = |&letter: &Int| match letter {
                10.. if *fill == Fill::Uniform => rng.random_range(0..10),
                _ => letter.min(9) as u8,
            };
            let digits =
                word.iter().skip(usize::from(is_negative && word.len() > 1)).map(digit).collect();
            self.bounded(is_negative, digits, rng).word()
        });
    }

    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        let length = format.own_length(self.column).and_then(|it| it.values(case).last());
        if cell.place == 0 && length.is_some_and(|&length| length > 1) {
            options.at_least(1);
        }
        if cell.place > 0 || !self.low.is_negative {
            options.at_most(9);
        }
    }

    /// A cut may leave zeroes in front, which go.
    fn mend(&self, format: &Format, case: &mut Case) {
        format.rewrite_rows(self.column, case, |_, word| match word {
            [] => Vec::new(),
            _ => Long::of_word(word).clamp(self.low.clone(), self.high.clone()).word(),
        });
    }
}
